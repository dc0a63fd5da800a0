"""A perceptron trained like the logistic classifier: same start, sentences and order."""

import dataclasses
from bisect import bisect_left

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Fit, Study, prepare_descent, score_parts
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.model import Descent, perceptron_errors

# Nobody has asked for a run while the best fit is shown, so a long one is cut short.
MAX_UNASKED_SENTENCES = 30_000
_ROWS_AT_ONCE = 32


class Race(Struct, frozen=True, eq=False):
    """Both classifiers after `step` steps, of which `changes` moved the perceptron."""

    step: int
    total_steps: int
    logistic: Fit
    perceptron: Fit
    changes: int


class Changes:
    """Replays a perceptron's run, once, to note which steps met a mistake and so moved it."""

    def __init__(self, run: Descent) -> None:
        self._run = run
        self._weights, self._bias = run.start.weights.copy(), run.start.bias.copy()
        self._replayed = 0
        self._steps: list[int] = []

    def before(self, step: int) -> Work[int]:
        """How many of the first `step` steps changed it."""
        while self._replayed < step:
            self._replay_some()
            yield min(self._replayed / step, 1.0)
        return bisect_left(self._steps, step)

    def _replay_some(self) -> None:
        """Most steps change nothing, so several are scored together, and again after a change."""
        run, first = self._run, self._replayed
        count = max(_ROWS_AT_ONCE * run.steps_per_epoch // len(run.X), 1)
        batches = [run.rows_at(step) for step in range(first, min(first + count, run.total_steps))]
        rows = np.concatenate(batches)
        owners = np.arange(len(batches)).repeat([len(batch) for batch in batches])
        features, labels, done = run.X.take(rows), run.labels[rows], -1
        while done < len(batches) - 1:
            errors = perceptron_errors(features @ self._weights + self._bias, labels)
            mistaken = owners[errors.any(axis=1) & (owners > done)]
            if not len(mistaken):
                break
            done = int(mistaken[0])
            pushes = errors[owners == done] * (run.plan.rate / len(batches[done]))
            run.X.take(batches[done]).add_column_sums(pushes, self._weights)
            self._bias += pushes.sum(axis=0)
            self._steps.append(first + done)
        self._replayed += len(batches)


def race(study: Study, memo: Memo) -> Work[Race]:
    """At the step on screen or, while the best fit is shown, at the end of the run."""
    data = study.data
    descent = yield from prepare_descent(study.experiment, data, memo)
    run, changes = memo.keep("perceptron run", (descent,), lambda: _perceptron_run(descent))
    step = study.stepping.step if study.stepping else _last_step(descent)

    def reaching(runner: Descent) -> Work[Fit]:
        return (yield from score_parts((yield from runner.seek(step)), data))

    def racing() -> Work[Race]:
        logistic = study.fit if study.stepping else (yield from reaching(descent))
        perceptron = yield from reaching(run)
        moved = yield from changes.before(step)
        return Race(step, descent.total_steps, logistic, perceptron, moved)

    return (yield from memo.run("race", (descent, step), "Training the perceptron", racing))


def _perceptron_run(descent: Descent) -> tuple[Descent, Changes]:
    plan = dataclasses.replace(descent.plan, perceptron=True, c=None)
    run = Descent(descent.X, descent.labels, descent.start, plan)
    return run, Changes(run)


def _last_step(descent: Descent) -> int:
    affordable = MAX_UNASKED_SENTENCES * descent.steps_per_epoch // len(descent.X)
    return min(descent.total_steps, max(affordable, 1))
