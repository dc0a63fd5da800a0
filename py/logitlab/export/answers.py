"""The user's own table, with the model's answers beside it."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from logitlab.analysis.scoring.answers import cut_off
from logitlab.analysis.scoring.scored import Scored, deciding_words, why_no_deciding_words
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.export.sheet import Cell, Rows
from logitlab.model import Indices, probabilities

_CELLS_A_BATCH = 3_000


def answer_columns(study: Study, scored: Scored, *, is_own: bool = False) -> Work[Rows]:
    """A row for each of the table's. An empty one has no answer, and a faulty one its reason.

    The user's own rows begin with the finished result: their label, or else the model's.
    """
    table, has_words = scored.table, why_no_deciding_words(study, scored) is None
    if has_words:
        yield from study.data.featurizer.prepare_terms(scored.parsed, scored.rows)
    names = [column.name for column in table.columns]
    added = _unlike(
        names,
        [
            *([say("label or answer")] if is_own else []),
            say("model says"),
            say("unsure"),
            *([say("deciding words")] if has_words else []),
            *(say("probability of {label}", label=label) for label in study.classes),
        ],
    )
    is_unsure, mark = scored.answers.is_unsure(cut_off(study)), say("unsure")
    no_answer, labels = [""] * (len(added) - is_own), table.labels

    def reasons(places: Indices) -> list[list[str]]:
        if not has_words:
            return [[]] * len(places)
        found, blind = deciding_words(study, scored, places), say("no known word")
        return [
            [f"({blind})" if is_blind else ", ".join(words)]
            for words, is_blind in zip(found, scored.answers.is_blind[places].tolist(), strict=True)
        ]

    def rows(stretch: range) -> Iterator[list[Cell]]:
        places = np.arange(*scored.rows.searchsorted([stretch.start, stretch.stop]))
        answers = {
            row: [study.classes[given], mark * unsure, *words, *shares]
            for row, given, unsure, words, shares in zip(
                scored.rows[places].tolist(),
                scored.answers.given[places].tolist(),
                is_unsure[places].tolist(),
                reasons(places),
                probabilities(scored.scores[places]).tolist(),
                strict=True,
            )
        }
        for row in stretch:
            cells = answers.get(row) or ["", str(scored.faults.get(row, "")), *no_answer[2:]]
            yield [labels[row] or cells[0], *cells] if is_own else cells

    entries = len(scored.features.values) // max(len(scored), 1)  # that a row has to rank
    size = max(_CELLS_A_BATCH // (len(added) + entries // 10), 1)
    stretches = (range(at, min(at + size, len(table))) for at in range(0, len(table), size))
    return Rows(added, len(table), chain.from_iterable(map(rows, stretches)))


def _unlike(taken: list[str], names: list[str]) -> list[str]:
    """A table that was scored before keeps its old answers, and the new ones are numbered."""
    fresh, turn = names, 1
    while not set(taken).isdisjoint(fresh):
        turn += 1
        fresh = [f"{name} ({turn})" for name in names]
    return fresh
