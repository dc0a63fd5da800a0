"""The user's own table, with the model's answers beside it."""

from collections.abc import Iterator

import numpy as np

from logitlab.analysis.scoring.scored import Scored, deciding_words, why_no_deciding_words
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.export.sheet import Cell, Sheet, sheet_of
from logitlab.model import Indices, probabilities
from logitlab.reading import Layout
from logitlab.reading.table import Table


def answers_sheet(study: Study, scored: Scored, origin: Layout | None = None) -> Work[Sheet]:
    """Every row in its place and every column as it was read. An empty row has no answer."""
    table, has_words = scored.table, why_no_deciding_words(study, scored) is None
    if has_words:
        yield from study.data.featurizer.prepare_terms(scored.parsed, scored.rows)
    own = sheet_of(table, origin)
    names = _own_headings(table)
    added = _unlike(
        names,
        [
            say("model says"),
            say("unsure"),
            *([say("deciding words")] if has_words else []),
            *(say("probability of {label}", label=label) for label in study.classes),
        ],
    )
    is_unsure, mark = scored.answers.is_unsure(study.experiment.unsure_below), say("unsure")
    no_answer = [""] * len(added)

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
        for row, cells in zip(stretch, own.rows(stretch), strict=True):
            yield [*cells, *answers.get(row, no_answer)]

    return Sheet([*names, *added], len(table), rows)


def _own_headings(table: Table) -> list[str]:
    if any(column.name for column in table.columns):
        return [column.name for column in table.columns]
    names = {"text": say("sentence"), "label": say("label")}
    return [
        names.get(column.role) or say("column {number}", number=number)
        for number, column in enumerate(table.columns, 1)
    ]


def _unlike(taken: list[str], names: list[str]) -> list[str]:
    """A table that was scored before keeps its old answers, and the new ones are numbered."""
    fresh, turn = names, 1
    while not set(taken).isdisjoint(fresh):
        turn += 1
        fresh = [f"{name} ({turn})" for name in names]
    return fresh
