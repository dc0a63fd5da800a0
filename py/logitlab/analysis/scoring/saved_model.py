"""A model apart from the rows that it learned from, and its answers to another program."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.scoring.answers import cut_off
from logitlab.analysis.scoring.scored import why_not_scored
from logitlab.analysis.study import Study
from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.experiment.document import MAX_WEIGHT, Experiment, Trained
from logitlab.experiment.rows.rows_to_score import form_fields
from logitlab.features.combined import require_numbers
from logitlab.features.parsed import parse
from logitlab.model import Matrix, compute_scores, probabilities
from logitlab.reading.table import Column, Table

# A sentence, or a row's values by their columns' names.
Asked: TypeAlias = str | Mapping[str, str | float | None]


def model_of(study: Study) -> Experiment:
    """It is built up from nothing, so that whatever else an experiment holds stays behind."""
    experiment, featurizer, classifier = study.experiment, study.data.featurizer, study.classifier
    trained = Trained(
        featurizer.names,
        tuple(map(tuple, classifier.weights.clip(-MAX_WEIGHT, MAX_WEIGHT).tolist())),
        tuple(classifier.bias.clip(-MAX_WEIGHT, MAX_WEIGHT).tolist()),
        dict(featurizer.statistics),
    )
    return Experiment(
        classes=experiment.classes,
        looks=experiment.looks,
        table=experiment.table.without_carried().take([]),
        words=replace(experiment.words, only=()),
        threshold=experiment.threshold,
        unsure_below=cut_off(study),
        trained=trained,
    )


def scores_for(study: Study, rows: Sequence[Asked]) -> Work[Matrix]:
    """One row of scores for each, even an empty one, so that the caller can pair them up."""
    table = _as_table(rows, study.experiment.table)
    if reason := why_not_scored(study, table):
        raise InputError(reason)
    parsed = yield from parse(table, study.experiment.words.rules)
    require_numbers(parsed)
    features = yield from study.data.featurizer.transform(parsed, np.arange(len(table)))
    return (yield from compute_scores(study.classifier, features))


def by_label(study: Study, scores: Matrix) -> list[dict[str, float]]:
    return [dict(zip(study.classes, row, strict=True)) for row in probabilities(scores).tolist()]


def _as_table(rows: Sequence[Asked], like: Table) -> Table:
    fields = form_fields(like)

    def cell(row: Asked, name: str) -> str:
        if isinstance(row, str) and len(fields) == 1:
            return row.strip()
        if isinstance(row, str) or name not in row:
            raise InputError("Give each row's values by these names: {names}.", names=tuple(fields))
        return "" if row[name] is None else str(row[name]).strip()

    cells = {name: tuple(cell(row, name) for row in rows) for name in fields}
    return Table(tuple(Column(name, fields[name].role, cells[name]) for name in fields))
