"""A run of gradient descent that can be wound to any step."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Indices, Vector
from .classifier import Classifier, as_labels
from .losses import log_losses
from .plan import Plan, Schedule
from .sparse import Features, as_sparse
from .tricks import logistic_errors, perceptron_errors
from .work import Work

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

LIMIT = 1e12


class Descent:
    def __init__(self, X: Features, labels: ArrayLike, start: Classifier, plan: Plan) -> None:
        self.X = as_sparse(X)
        self.labels = as_labels(labels, len(self.X), start.n_classes)
        self.start, self.plan = start, plan
        self._schedule = Schedule(len(self.X), plan)
        self.steps_per_epoch = self._schedule.steps_per_epoch
        self.total_steps = self._schedule.total_steps
        self._now = (0, start)
        self._losses: dict[int, float] = {}

    def rows_at(self, step: int) -> Indices:
        return self._schedule.rows_at(step)

    def has_exploded(self, classifier: Classifier) -> bool:
        return bool(np.abs(classifier.weights).max(initial=0) >= LIMIT)

    def seek(self, step: int) -> Work[Classifier]:
        plan = self.plan
        at, model = self._now if self._now[0] <= step else (0, self.start)
        keep = 1 - plan.rate / (plan.c * len(self.X)) if plan.c else 1
        for now in range(at, step):
            rows = self.rows_at(now)
            X = self.X.take(rows)
            rule = perceptron_errors if plan.perceptron else logistic_errors
            push = rule(model.scores(X), self.labels[rows]) * plan.rate / len(rows)
            weights = np.clip(model.weights * keep + X.column_sums(push), -LIMIT, LIMIT)
            model = Classifier(weights, model.bias + push.sum(axis=0))
            if now % 100 == 99:
                yield now / step
        self._now = (step, model)
        return model

    def loss_curve(self, step: int) -> Work[tuple[Indices, Vector]]:
        steps = sorted({round(self.total_steps * (i / 199) ** 2) for i in range(200)})
        steps = [at for at in steps if at <= step]
        for at in steps:
            if at not in self._losses:
                model = yield from self.seek(at)
                self._losses[at] = float(log_losses(model.scores(self.X), self.labels).mean())
        return np.array(steps, dtype=np.intp), np.array([self._losses[at] for at in steps])

    def prepare(self) -> Work[None]:
        yield from self.loss_curve(self.total_steps)
