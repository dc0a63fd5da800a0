"""Measurements along a run of descent."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named, part
from logitlab.model import Classifier, Descent, Matrix, compute_scores, log_losses

T = TypeVar("T")

_MOST_WEIGHTS_COPIED = 4_000_000  # every stop costs a copy of the weights
_FEWEST_STOPS = 24


def stops(descent: Descent, most: int) -> list[int]:
    """About `most` steps from the run's first to its last, closer together at the start."""
    affordable = max(_MOST_WEIGHTS_COPIED // max(descent.start.weights.size, 1), _FEWEST_STOPS)
    stride = -(-len(descent.samples) // min(most, affordable))
    return sorted({*descent.samples[::stride], descent.total_steps})


def measured_at(
    descent: Descent,
    steps: list[int],
    measure: Callable[[Classifier], Work[T]],
    known: dict[int, T],
) -> Work[list[T]]:
    """A measurement of the classifier at each step. `known` keeps them from call to call."""

    def measuring() -> Work[None]:
        missing = [step for step in steps if step not in known]
        for done, step in enumerate(missing):
            span = (done / len(missing), (done + 1) / len(missing))
            classifier = yield from part(descent.seek(step), *span)
            known[step] = yield from part(measure(classifier), span[1], span[1])

    yield from named(say("Replaying the steps"), measuring())
    return [known[step] for step in steps]


def penalty(classifier: Classifier, c: float | None, size: int) -> float:
    """The charge for large weights, for each of `size` rows."""
    return 0.0 if c is None else float((classifier.weights**2).sum()) / (2 * c * size)


def mean_objective(descent: Descent, classifier: Classifier, scores: Matrix) -> float:
    """What this descent makes smaller: the weighted mean log loss, and any penalty."""
    losses = log_losses(scores, descent.labels) * descent.sample_weights
    return float(np.mean(losses)) + penalty(classifier, descent.plan.c, len(losses))


def objectives_at(descent: Descent, steps: list[int], memo: Memo) -> Work[list[float]]:
    """`mean_objective` at each of the steps."""

    def measure(classifier: Classifier) -> Work[float]:
        scores = yield from compute_scores(classifier, descent.X)
        return mean_objective(descent, classifier, scores)

    return measured_at(descent, steps, measure, memo.keep("objectives", (descent,), dict))
