"""A text column's features: the numbers into which a fixed encoder turns each sentence."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from logitlab.base.work import Work
from logitlab.features.featurizer import Featurizer, Term
from logitlab.features.meaning.encoder import current_encoder
from logitlab.features.meaning.encoders import WIDTH
from logitlab.features.parsed import Parsed
from logitlab.features.words.rules import word_spans
from logitlab.model import Indices, SparseRows, Vector

MAX_LEFT_OUT = 40  # words: each costs one more reading of the whole sentence


class Meaning(Featurizer, frozen=True, eq=False):
    """It learns nothing from the rows. No word has a weight, so each is left out in turn."""

    names: tuple[str, ...] = tuple(f"#{number + 1}" for number in range(WIDTH))

    @property
    def adds_up(self) -> bool:
        return False

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        texts = list(map(parsed.table.texts.__getitem__, rows.tolist()))
        vectors = yield from current_encoder().vectors(texts)
        return SparseRows.from_dense(vectors)

    def prepare_terms(self, parsed: Parsed, rows: Indices) -> Work[None]:
        texts = (parsed.table.texts[row] for row in rows.tolist())
        yield from current_encoder().vectors([rest for t in texts for _, rest in leaving_out(t)])

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        score = float(weights[list(x)] @ np.array(list(x.values())))
        return [
            Term(word, 1, "pending", 0.0)
            if (without := current_encoder().vector_of(rest)) is None
            else Term(word, 1, "known", score - float(weights @ without))
            for word, rest in leaving_out(parsed.table.texts[row])
        ]


def leaving_out(text: str) -> list[tuple[str, str]]:
    """Each word as it was written, and the text without it. Nothing, for one word or very many."""
    spans = word_spans(text, MAX_LEFT_OUT + 1)
    if not 1 < len(spans) <= MAX_LEFT_OUT:
        return []
    return [(text[start:end], _closed_up(text[:start], text[end:])) for start, end in spans]


def _closed_up(before: str, after: str) -> str:
    """No space is left before a comma or a full stop."""
    return before.rstrip() + after if not after[:1].isalnum() else before + after
