"""The rows that have no label yet, and which of them the model is least sure of."""

import math
import random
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
    if _wants_test(experiment, len(study.data.test)):
        return drawn_row(experiment, rows), True
    wanted, ranking = set(rows), (yield from least_sure_first(study, memo))
    return next((row for row in ranking.rows.tolist() if row in wanted), rows[0]), False


def drawn_row(experiment: Experiment, rows: list[int]) -> int:
    return random.Random(f"{experiment.held_out.seed} {len(rows)}").choice(rows)


def with_tests(experiment: Experiment, ids: Iterable[int]) -> Experiment:
    fixed = tuple(sorted({*experiment.held_out.fixed, *ids}))
    return replace(experiment, held_out=replace(experiment.held_out, fixed=fixed))


def _wants_test(experiment: Experiment, held: int) -> bool:
    """A third of the labels at first, and a tenth of them once there are plenty of tests."""
    table, held_out = experiment.table, experiment.held_out
    if experiment.test or experiment.brief or not held_out.share or len(table) < held_out.from_rows:
        return False
    labelled, tests = len(table) - table.labels.count(""), max(held, len(held_out.fixed))
    return tests < min(labelled / 3, 70 + labelled / 10)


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
