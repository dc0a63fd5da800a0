"""The rows that have no label yet, and which of them the model is least sure of."""

import math
from itertools import compress
from operator import not_

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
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
