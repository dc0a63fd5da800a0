"""The loss over two of the weights, while all the others stay as they are."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.descent.walk import measured_at, penalty, stops
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.model import Classifier, Matrix, Vector, compute_scores, log_losses, log_odds

_PATH_STOPS = 200
_CELLS_A_TURN = 200_000


class Slice(Struct, frozen=True):
    """Two weights of score `score`, each by its column of X. None is the bias."""

    columns: tuple[int | None, int | None]
    score: int

    def place(self, classifier: Classifier) -> tuple[float, float]:
        """Where a classifier stands."""
        across, up = (
            classifier.bias.item(self.score)
            if column is None
            else classifier.weights.item(column, self.score)
            for column in self.columns
        )
        return across, up

    def inputs(self, study: Study) -> Work[Matrix]:
        """N x 2: what each of the two weights is multiplied by."""
        features = study.data.train.features
        picker = Classifier(np.zeros((features.width, 2)), [c is None for c in self.columns])
        for axis, column in enumerate(self.columns):
            if column is not None:
                picker.weights[column, axis] = 1
        return compute_scores(picker, features)


def penalty_c(study: Study) -> float | None:
    """The C of the penalty that the training on screen pays, if it pays one."""
    is_penalised = study.stepping is None or study.experiment.training.penalised
    return study.experiment.c if is_penalised else None


def heights(study: Study, cut: Slice, across: Vector, up: Vector) -> Work[Matrix]:
    """What training minimises, for each row: a row for each of `up`, a column for each `across`."""
    train, scores = study.data.train, study.fit.train_scores
    number, here = 1 if study.is_binary else cut.score, cut.place(study.classifier)
    inputs = yield from cut.inputs(study)
    # With one score changing, a row's loss is that of a sigmoid on its log odds, plus a constant.
    moving = np.flatnonzero(inputs.any(axis=1))
    signs = np.where(train.labels[moving] == number, -1.0, 1.0)
    against, slopes = signs * log_odds(scores[moving], number), signs[:, None] * inputs[moving]
    shares = train.sample_weights
    fixed = shares @ log_losses(scores, train.labels) - shares[moving] @ np.logaddexp(0, against)

    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    shifts, totals = grid - here, np.full(len(grid), fixed)
    size = _CELLS_A_TURN // len(grid) + 1
    for first in range(0, len(moving), size):
        rows = slice(first, first + size)
        changed = against[rows] + shifts[:, :1] * slopes[rows, 0] + shifts[:, 1:] * slopes[rows, 1]
        totals += (np.logaddexp(0, changed) * shares[moving[rows]]).sum(axis=1)
        yield first / len(moving)
    if (c := penalty_c(study)) is not None:
        charged = [column is not None for column in cut.columns]
        totals += (grid**2 - np.square(here))[:, charged].sum(axis=1) / (2 * c)
        totals += penalty(study.classifier, c, 1)
    return np.asarray(totals / len(train)).reshape(len(up), len(across))


def path(study: Study, cut: Slice, memo: Memo) -> Work[list[tuple[float, float]]]:
    """The places that descent has passed, and the present one."""
    here = cut.place(study.classifier)
    if (stepping := study.stepping) is None:
        return [here]

    def measure(classifier: Classifier) -> Work[tuple[float, float]]:
        yield None
        return cut.place(classifier)

    steps = [step for step in stops(stepping.descent, _PATH_STOPS) if step < stepping.step]
    known: dict[int, tuple[float, float]] = memo.keep("path", (stepping.descent, cut), dict)
    return [*(yield from measured_at(stepping.descent, steps, measure, known)), here]
