"""A run of gradient descent that can be wound to any step, like a film."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from logitlab.base.work import Work, finish, paced
from logitlab.model.arrays import Indices, Vector
from logitlab.model.checks import as_labels, as_sample_weights
from logitlab.model.logistic import Classifier, log_losses

from .layout import as_array
from .plan import Plan, Schedule
from .sparse import Features, as_sparse
from .updates import WEIGHT_LIMIT, State, choose_update

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

CHECKPOINT_BYTES = 24_000_000  # States evenly spaced along the run.
RECENT_BYTES = 12_000_000  # States at and just before the latest seeks.
MAX_CHECKPOINTS = 256
MAX_RECENT = 48
ROWS_BETWEEN_PAUSES = 64  # A pause after each would cost a tenth of the time.
MAX_SAMPLES = 200
MIN_SAMPLES = 30
CURVE_PRODUCTS = 10**7  # A short run's curve has fewer samples where they would take more.
PLAIN_LOSS_PRODUCTS = 2 * 10**6  # Up to this, the loss uses X laid out, which saves up to a fifth.
PREPARE_SECONDS = 10


class Descent:
    """Step 0 is the start; step n is the classifier after n updates.

    A state is stored only when complete and is never changed afterwards, so any of the generators
    here may be interleaved with the others, or dropped at any pause.
    """

    def __init__(
        self,
        X: Features,
        labels: ArrayLike,
        start: Classifier,
        plan: Plan,
        sample_weights: ArrayLike | None = None,
    ) -> None:
        self.X = as_sparse(X)
        self.labels = as_labels(labels, len(self.X), start.n_classes)
        self.sample_weights = as_sample_weights(sample_weights, len(self.X))
        self.start, self.plan = start, plan
        if len(start.weights) != self.X.width:
            raise ValueError(
                f"Expected weights for {self.X.width} words, not {len(start.weights)}."
            )
        n_scores = len(start.bias)
        self._schedule = Schedule(len(self.X), plan)
        self._update = choose_update(self.X, self.labels, self.sample_weights, n_scores, plan)
        self.steps_per_epoch = self._schedule.steps_per_epoch
        self.total_steps = self._schedule.total_steps

        state_bytes = start.weights.nbytes + start.bias.nbytes
        n_checkpoints = min(CHECKPOINT_BYTES // state_bytes, MAX_CHECKPOINTS)
        self._spacing = self.total_steps // max(n_checkpoints, 1) + 1
        self._n_recent = min(max(RECENT_BYTES // state_bytes, 2), MAX_RECENT)
        self._curve_end = State(0, np.ascontiguousarray(start.weights), 1.0, start.bias.tolist())
        self._checkpoints = {0: self._curve_end}
        self._recent: dict[int, State] = {}

        self._loss_products = (n_scores + 2) * (len(self.X.values) + 5 * len(self.X))
        affordable = max(CURVE_PRODUCTS // self._loss_products, plan.epochs // 2)
        n_samples = min(max(affordable, MIN_SAMPLES), MAX_SAMPLES)
        # The steps at which `loss_curve` measures.
        self.samples = _sample_steps(self.total_steps, n_samples)
        self._losses: dict[int, float] = {}
        self._prepare_until = 0.0

    def rows_at(self, step: int) -> Indices:
        """The rows of the update from `step` to `step + 1`."""
        return self._schedule.rows_at(self._checked(step))

    def seek(self, step: int) -> Work[Classifier]:
        """The classifier at a step: the same to the last bit, however one came to it."""
        step = self._checked(step)
        return paced(self._seeking(step), self._nearest(step).step, step)

    def corrections(self, step: int) -> Work[int]:
        """How many steps before this one met an error. A perceptron moves at no others."""
        yield from self.seek(step)
        return finish(self._reaching(step)).corrections

    def loss_curve(self, step: int) -> Work[tuple[Indices, Vector]]:
        """The run's sample steps up to `step`, and the mean log loss at each."""
        step = self._checked(step)
        samples = [sample for sample in self.samples if sample <= step]
        return paced(self._tracing(samples), 0, step)

    def prepare(self) -> Work[None]:
        """Make later seeks and curves quick: for all of a run, or ten seconds' worth of it."""
        self._prepare_until = self._prepare_until or time.monotonic() + PREPARE_SECONDS
        for pause in self.loss_curve(self.total_steps):
            if time.monotonic() > self._prepare_until:
                return
            yield pause

    @staticmethod
    def has_exploded(classifier: Classifier) -> bool:
        """Whether a weight has blown up, and is being held at the limit."""
        return bool(np.abs(classifier.weights).max(initial=0.0) >= WEIGHT_LIMIT)

    def _checked(self, step: int) -> int:
        if not 0 <= step <= self.total_steps:
            raise ValueError(f"The step must be from 0 to {self.total_steps}, not {step}.")
        return int(step)

    def _nearest(self, step: int) -> State:
        """The latest stored state that is not past the step."""
        # A run is only ever played forward from a stored state, so checkpoints have no gaps.
        checkpoint = self._checkpoints[min(step // self._spacing, len(self._checkpoints) - 1)]
        stored = {checkpoint.step: checkpoint, self._curve_end.step: self._curve_end} | self._recent
        return stored[max([at for at in stored if at <= step])]

    def _reaching(self, step: int) -> Work[State]:
        state = self._nearest(step)
        while state.step < step:
            number = state.step // self._spacing + 1
            state = yield from self._advancing(state, min(number * self._spacing, step))
            if state.step == number * self._spacing:
                self._checkpoints[number] = state
        return state

    def _advancing(self, origin: State, target: int) -> Work[State]:
        """The state at a later step. The origin is left as it was."""
        state = replace(origin, unscaled=origin.unscaled.copy())
        schedule, update = self._schedule, self._update
        while state.step < target:
            order = yield from schedule.shuffling(state.step)
            left_in_epoch = schedule.steps_per_epoch - state.step % schedule.steps_per_epoch
            end = min(state.step + left_in_epoch, target)
            if schedule.batch == 1:
                end = min(end, state.step + ROWS_BETWEEN_PAUSES)
                update.learn_rows(state, schedule.single_rows(order, state.step, end))
            else:
                for step in range(state.step, end):
                    rows = schedule.rows_in(order, step)
                    if len(rows) == 1:
                        update.learn_rows(state, rows.tolist())
                    else:
                        yield from update.learning_batch(state, rows)
            state.step = end
            yield end
        return state

    def _seeking(self, step: int) -> Work[Classifier]:
        # Leave states 1, 4, 16... steps short of the goal, so that going a little back is cheap.
        origin = self._nearest(step).step
        stops = [step - 4**power for power in range(6, -1, -1) if step - 4**power > origin]
        for stop in [*stops, step]:
            state = yield from self._reaching(stop)
            self._recent.pop(stop, None)
            self._recent[stop] = state
            if len(self._recent) > self._n_recent:
                del self._recent[next(iter(self._recent))]
        yield from self._schedule.shuffling(step)  # So that rows_at(step) need not wait for it.
        return state.classifier()

    def _tracing(self, samples: list[int]) -> Work[tuple[Indices, Vector]]:
        for sample in samples:
            if sample not in self._losses:
                self._curve_end = state = yield from self._reaching(sample)
                self._losses[sample] = yield from self._mean_loss(state.classifier())
        return np.array(samples, dtype=np.intp), np.array([self._losses[at] for at in samples])

    def _mean_loss(self, classifier: Classifier) -> Work[float]:
        if self._loss_products <= PLAIN_LOSS_PRODUCTS:
            scores = classifier.scores(as_array((yield from self._update.laying_out())))
            return float(log_losses(scores, self.labels).sum()) / len(self.X)
        total = 0.0
        for rows, block in self.X.blocks(len(classifier.bias)):
            total += float(log_losses(classifier.scores(block), self.labels[rows]).sum())
            yield None
        return total / len(self.X)


def _sample_steps(total: int, count: int) -> list[int]:
    """From 0 to the total: every step at first, then further and further apart."""
    last = min(count - 1, total)
    return [i + (total - last) * i**3 // max(last, 1) ** 3 for i in range(last + 1)]
