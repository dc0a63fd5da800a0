"""An experiment's data and settings, spelled as Python literals."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator

import numpy as np

from logitlab.analysis.data import is_standardised
from logitlab.analysis.study import Study, descent_plan
from logitlab.base.work import Work
from logitlab.features.columns import Categories, Measure, Products
from logitlab.features.combined import can_curve, parts_of, sources_of
from logitlab.features.featurizer import Featurizer
from logitlab.features.meaning.encoder import current_encoder
from logitlab.features.meaning.network import Floats
from logitlab.features.parsed import Parsed, describe, parse
from logitlab.features.words import STOP_WORDS
from logitlab.features.words.unicode_ranges import LETTERS, MARKS
from logitlab.model import compute_scores, probabilities
from logitlab.views.kit.palette import COLOURS

_CHECKED = 10  # sentences whose probabilities the notebook compares with the page's
_TRIED = 20  # of the rows to score, as in its last section but one
_CHARACTERS_A_BATCH = 200_000
_WORDS_A_LINE = 10


def literals(study: Study) -> Work[dict[str, str]]:
    """What each `{{name}}` of the cells stands for."""
    experiment, data = study.experiment, study.data
    words, training, by_hand = experiment.words, experiment.training, experiment.by_hand
    step = study.stepping.step if study.stepping else 0
    stop_words = sorted(STOP_WORDS[words.stop_list])
    plain = {
        "classes": list(study.classes),
        "pairs": words.pairs,
        "presence": words.presence,
        "tfidf": words.tfidf,
        "balanced": experiment.balanced,
        "min_count": words.min_count,
        "max_words": words.max_words or None,
        "only": list(words.only),
        "columns": list(sources_of(experiment.table)),
        "standardise": is_standardised(experiment, data.train.parsed),
        "curved": experiment.curved and can_curve(experiment.table),
        "c": experiment.c,
        "threshold": experiment.threshold,
        "focus": study.focus,
        "steps": step,
        "batch": training.batch,
        "rate": training.rate,
        "penalised": training.penalised,
        "order_seed": training.order_seed,
        "start_seed": training.start_seed,
        "picks": {at: row for at, row in descent_plan(experiment, data).picks if at < step},
        "hand_bias": by_hand.bias if by_hand else None,
        "colours": list(COLOURS),
    }
    values = {name: repr(value) for name, value in plain.items()}
    values["letters"], values["marks"] = f'"""{LETTERS}"""', f'"""{MARKS}"""'
    values["stop_words"] = _wrapped(stop_words)
    new = yield from parse(experiment.to_score, words.rules)
    filled = [row for row in range(len(new.table)) if describe(new.table, row).strip(" ;?")]
    values["to_score"] = yield from _listed((yield from _rows(new, filled, study)))
    values["hand_weights"] = yield from _listed(by_hand.words.items() if by_hand else ())
    for name, part in (("train", data.train), ("test", data.test)):
        labels = map(study.classes.__getitem__, part.labels.tolist())
        cells = yield from _rows(part.parsed, part.rows.tolist(), study)
        values[name] = yield from _listed(zip(labels, cells, strict=True))
    if experiment.reads_meaning:
        rows = [(part.parsed, part.rows.tolist()) for part in (data.train, data.test)]
        values["vectors"] = yield from _vectors([*rows, (new, filled[:_TRIED])])
    values["on_the_page"] = yield from _page_probabilities(study, new, filled[:_CHECKED])
    return values


def _vectors(tables: list[tuple[Parsed, list[int]]]) -> Work[str]:
    found: dict[str, Floats] = {}
    for parsed, rows in tables:
        texts = [parsed.table.texts[row] for row in rows]
        found.update(zip(texts, (yield from current_encoder().vectors(texts)), strict=True))
    return (yield from _listed((text, b64encode(row.tobytes())) for text, row in found.items()))


def _rows(parsed: Parsed, rows: list[int], study: Study) -> Work[Iterator[object]]:
    """Sentences, or else tuples of the values in the columns that the model reads."""
    parts = [part for part in parts_of(study.data.featurizer) if not isinstance(part, Products)]
    columns = []
    for part in parts:
        columns.append(_values(parsed, rows, part))
        yield None
    return columns[0] if study.data.is_sentences else zip(*columns, strict=True)


def _values(parsed: Parsed, rows: list[int], part: Featurizer) -> Iterator[object]:
    if isinstance(part, Measure):
        numbers = parsed.numbers(part.column).values[rows].tolist()
        return (None if math.isnan(number) else number for number in numbers)
    if isinstance(part, Categories):
        cells, choices = parsed.cells(part.column), (*part.choices, None)
        return (choices[part.place_of(cells[row])] for row in rows)
    return map(parsed.table.texts.__getitem__, rows)


def _page_probabilities(study: Study, new: Parsed, new_rows: list[int]) -> Work[str]:
    train, checked = study.data.train, list[object]()
    spread = train.rows[:: max(len(train) // _CHECKED, 1)][: _CHECKED - len(new_rows)].tolist()
    for parsed, rows in ((new, new_rows), (train.parsed, spread)):
        features = yield from study.data.featurizer.transform(parsed, np.array(rows, np.intp))
        shares = probabilities((yield from compute_scores(study.classifier, features)))
        cells = yield from _rows(parsed, rows, study)
        checked += zip(cells, shares.round(9).tolist(), strict=True)
    return (yield from _listed(checked))


def _listed(items: Iterable[object]) -> Work[str]:
    """A list with an item a line. `repr` escapes quotes, line breaks and invisible characters."""
    lines, characters = [], 0
    for item in items:
        lines.append(f"    {item!r},\n")
        characters += len(lines[-1]) + 100
        if characters > _CHARACTERS_A_BATCH:
            characters = 0
            yield 0.5
    return f"[\n{''.join(lines)}]" if lines else "[]"


def _wrapped(words: list[str]) -> str:
    rows = (words[first : first + _WORDS_A_LINE] for first in range(0, len(words), _WORDS_A_LINE))
    lines = "".join(f"    {', '.join(map(repr, row))},\n" for row in rows)
    return f"{{\n{lines}}}" if words else "set()"
