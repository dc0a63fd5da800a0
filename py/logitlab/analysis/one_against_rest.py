"""A sigmoid for each class, trained alone to tell that class from all the others."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Data
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, part
from logitlab.model import Matrix, Vector, compute_scores, fitting, sigmoid


class SeparateSigmoids(Struct, frozen=True, eq=False):
    """Their probabilities for the training sentences (N x C), and each sentence's total."""

    probabilities: Matrix
    totals: Vector


def separate_sigmoids(data: Data, c: float, memo: Memo) -> Work[SeparateSigmoids]:
    return memo.run(
        "separate sigmoids",
        (data, c),
        say("Training a sigmoid a label"),
        lambda: _training(data, c),
    )


def _training(data: Data, c: float) -> Work[SeparateSigmoids]:
    train, count = data.train, len(data.classes)
    table = np.empty((len(train), count))
    for number in range(count):
        work = fitting(
            train.features, (train.labels == number).astype(np.intp), 2, c, train.sample_weights
        )
        classifier = yield from part(work, number / count, (number + 1) / count)
        table[:, number] = sigmoid((yield from compute_scores(classifier, train.features))[:, 0])
        yield (number + 1) / count
    return SeparateSigmoids(table, table.sum(axis=1))
