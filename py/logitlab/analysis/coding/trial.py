"""One press of Run: the job for the sandbox, and what came of it."""

import dataclasses
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.coding.checks import calls_for
from logitlab.analysis.coding.exchange import MAX_REPORT, Call, Job, Report
from logitlab.analysis.coding.texts import shown
from logitlab.analysis.data import Data
from logitlab.analysis.study import Study, prepare_descent
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.nesting import require_shallow
from logitlab.base.work import Work
from logitlab.model import Classifier, Descent

MAX_STEPS = 5_000  # and so the most rows, since a run is whole epochs
MAX_WEIGHTS = 50_000
MAX_ENTRIES = 200_000


class Trial(Struct, frozen=True, eq=False):
    """`descent` is the built-in code's run over the same steps."""

    code: str
    data: Data
    descent: Descent
    calls: list[Call]
    job: str
    state: Literal["running", "stopped", "failed", "done"] = "running"
    report: Report = msgspec.field(default_factory=Report)

    def stopped(self) -> "Trial":
        return replace(self, state="stopped", job="")

    @property
    def trained(self) -> Classifier | None:
        """The student's classifier, if training ended with one that can be drawn."""
        numbers = self.report.trained
        if numbers is None or None in numbers:
            return None
        table = np.array(numbers).reshape(-1, len(self.descent.start.bias))
        return Classifier(table[:-1], table[-1])


def begin_trial(study: Study, memo: Memo) -> Work[Trial]:
    """The experiment's descent, but a sentence at a time and with no penalty."""
    run = yield from prepare_descent(study.experiment, study.data, memo)
    X, start = run.X, run.start
    if len(X) > MAX_STEPS or start.weights.size > MAX_WEIGHTS or len(X.values) > MAX_ENTRIES:
        raise InputError(
            "This data is too large for your own code. The limits are {rows} training rows, "
            "{weights} weights and {entries} counts that are not zero.",
            rows=MAX_STEPS,
            weights=MAX_WEIGHTS,
            entries=MAX_ENTRIES,
        )
    epochs = min(run.plan.epochs, MAX_STEPS // len(X))
    plan = dataclasses.replace(run.plan, batch=1, epochs=epochs, c=None, picks=())
    descent = Descent(X, run.labels, start, plan, run.sample_weights)
    order = []
    for step in range(descent.total_steps):
        order.append(descent.rows_at(step).item())
        if step % 500 == 0:
            yield None
    job = Job(
        shown(study.experiment.code),
        calls_for(len(start.bias)),
        X.starts.tolist(),
        X.columns.tolist(),
        X.values.tolist(),
        run.labels.tolist(),
        (plan.rate * run.sample_weights).tolist(),
        start.weights.ravel().tolist(),
        start.bias.tolist(),
        order,
        descent.samples,
    )
    text = msgspec.json.encode(job).decode()
    return Trial(study.experiment.code, study.data, descent, job.calls, text)


def end_trial(trial: Trial, text: str) -> Work[Trial]:
    """Take what the sandbox sent. Anything but a report on this very job is a failure."""
    failed, start = replace(trial, state="failed", job=""), trial.descent.start
    if len(text) > MAX_REPORT:
        return failed
    try:
        yield from require_shallow(text)
        report = msgspec.json.decode(text, type=Report)
    except (InputError, msgspec.DecodeError):
        return failed
    is_checked = len(report.answers) == len(trial.calls) or (report.fault and not report.answers)
    is_whole = report.trained is None or (
        len(report.trained) == start.weights.size + start.bias.size
        and len(report.losses) == len(trial.descent.samples)
    )
    return replace(failed, state="done", report=report) if is_checked and is_whole else failed
