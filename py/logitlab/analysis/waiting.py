"""The rows that have no label yet, and which of them the model is least sure of."""

import math
from collections.abc import Iterable
from itertools import compress
from operator import not_

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.model import Indices, Matrix, compute_scores, logit, probabilities
from logitlab.model.arrays import lots
from logitlab.reading.table import Table

MAX_RANKED = 10_000  # of more, so many are taken at even steps


class Ranking(Struct, frozen=True, eq=False):
    """Places in the table, least sure first, and their scores."""

    rows: Indices
    scores: Matrix


def waiting_rows(table: Table) -> list[int]:
    """The places of the rows that lack only a label. An empty row waits for nothing."""
    columns = [c.cells for c in table.columns if c.role not in ("label", "carried")]
    unlabelled = compress(range(len(table)), map(not_, table.labels))
    return [row for row in unlabelled if any(cells[row].strip() for cells in columns)]


def next_row(
    study: Study, experiment: Experiment, rows: list[int], memo: Memo
) -> Work[tuple[int, bool]]:
    """Which of `rows` to label, and whether it is a test. `study` may be a few labels behind.

    The rows that it is least sure of teach the most, but only random ones can test it.
    """
    drawn = _in_random_order(experiment, rows)
    tests = max(len(study.data.test), len(experiment.held_out.fixed))
    table = experiment.table
    if tests < _tests_wanted(experiment, len(table) - table.labels.count("")):
        return drawn[0], True
    # Were later tests open to being picked as hard, only the easy ones would be left to test on.
    wanted = set(drawn[max(_tests_wanted(experiment, len(table)) - tests, 0) :] or drawn)
    ranking = yield from least_sure_first(study, memo)
    return next((row for row in ranking.rows.tolist() if row in wanted), drawn[-1]), False


def drawn_row(experiment: Experiment, rows: list[int]) -> int:
    return _in_random_order(experiment, rows)[0]


def _in_random_order(experiment: Experiment, rows: list[int]) -> list[int]:
    """One order for the whole table, whichever rows have been labelled."""
    drawn = lots(len(experiment.table), experiment.held_out.seed)
    ordered: list[int] = np.array(rows)[np.argsort(drawn[rows])].tolist()
    return ordered


def with_tests(experiment: Experiment, ids: Iterable[int]) -> Experiment:
    fixed = tuple(sorted({*experiment.held_out.fixed, *ids}))
    return replace(experiment, held_out=replace(experiment.held_out, fixed=fixed))


def _tests_wanted(experiment: Experiment, labelled: int) -> int:
    """A third of the labels at first, and a tenth of them once there are plenty of tests."""
    table, held_out = experiment.table, experiment.held_out
    if experiment.test or experiment.brief or not held_out.share or len(table) < held_out.from_rows:
        return 0
    return math.ceil(min(labelled / 3, 70 + labelled / 10))


def least_sure_first(study: Study, memo: Memo) -> Work[Ranking]:
    inputs = (study.fit, study.experiment.threshold)
    return memo.run("least sure", inputs, say("Scoring"), lambda: _ranked(study))


def _ranked(study: Study) -> Work[Ranking]:
    parsed, waiting = study.data.train.parsed, waiting_rows(study.experiment.table)
    rows = np.array(waiting[:: math.ceil(len(waiting) / MAX_RANKED) or 1], dtype=np.intp)
    features = yield from study.data.featurizer.transform(parsed, rows)
    scores = yield from compute_scores(study.classifier, features)
    if study.is_binary:
        margins = abs(scores[:, 0] - logit(study.experiment.threshold))
    else:
        shares, each = probabilities(scores), np.arange(len(rows))
        best = shares.argmax(axis=1)
        margins = shares[each, best]
        shares[each, best] = 0
        margins -= shares.max(axis=1)
    order = margins.argsort(kind="stable")
    return Ranking(rows[order], scores[order])
