"""A perceptron trained like the logistic classifier: same start, sentences and order."""

import dataclasses

from msgspec import Struct

from logitlab.analysis.study import Fit, Study, prepare_descent, score_parts
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.model import Descent

# Nobody has asked for a run while the best fit is shown, so a long one is cut short.
MAX_UNASKED_SENTENCES = 30_000


class Race(Struct, frozen=True, eq=False):
    """Both classifiers after `step` steps, of which `changes` moved the perceptron."""

    step: int
    total_steps: int
    logistic: Fit
    perceptron: Fit
    changes: int


def race(study: Study, memo: Memo) -> Work[Race]:
    """At the step on screen or, while the best fit is shown, at the end of the run."""
    data = study.data
    descent = yield from prepare_descent(study.experiment, data, memo)
    run = memo.keep("perceptron run", (descent,), lambda: _perceptron_run(descent))
    step = study.stepping.step if study.stepping else _last_step(descent)

    def reaching(runner: Descent) -> Work[Fit]:
        return (yield from score_parts((yield from runner.seek(step)), data))

    def racing() -> Work[Race]:
        logistic = study.fit if study.stepping else (yield from reaching(descent))
        perceptron = yield from reaching(run)
        moved = yield from run.corrections(step)
        return Race(step, descent.total_steps, logistic, perceptron, moved)

    return (yield from memo.run("race", (descent, step), say("Training the perceptron"), racing))


def _perceptron_run(descent: Descent) -> Descent:
    plan = dataclasses.replace(descent.plan, perceptron=True, c=None)
    return Descent(descent.X, descent.labels, descent.start, plan, descent.sample_weights)


def _last_step(descent: Descent) -> int:
    affordable = MAX_UNASKED_SENTENCES * descent.steps_per_epoch // len(descent.X)
    return min(descent.total_steps, max(affordable, 1))
