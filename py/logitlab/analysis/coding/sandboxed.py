"""Does a job. Only the sandbox imports this: it runs whatever it is given."""

from __future__ import annotations
import __future__

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import msgspec
import numpy as np

from logitlab.analysis.coding.exchange import (
    MAX_ERROR,
    MAX_PRINTED,
    Answer,
    Call,
    Fault,
    Job,
    Report,
    answer_of,
    numbers_of,
)
from logitlab.model import Classifier, SparseRows, logistic

_FILE = "<your code>"


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


def run(job_json: str) -> str:
    """A `Job` in and a `Report` out, both as JSON."""
    job, report, printed = msgspec.json.decode(job_json, type=Job), Report(), _Printed()
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "Classifier": Classifier}
    names |= {"one_hot": logistic.one_hot, "as_table": logistic.as_table}
    with redirect_stdout(printed), redirect_stderr(printed), np.errstate(all="ignore"):
        try:
            exec(compile(job.code, _FILE, "exec", __future__.annotations.compiler_flag), names)
            report.answers = [_answer(names.get(call.function), call) for call in job.calls]
            if report.answers[-1].kind == "Classifier":
                _train(names, job, report)
        except BaseException as error:  # noqa: BLE001
            report.fault = _fault(error)
    report.printed = _encodable(printed.getvalue())
    return msgspec.json.encode(report).decode()


def _answer(function: Callable[..., object] | None, call: Call) -> Answer:
    if function is None:
        return Answer("missing")
    try:
        return answer_of(call.made_on(function))
    except Exception as error:  # noqa: BLE001
        return Answer(fault=_fault(error))


def _train(names: dict[str, Any], job: Job, report: Report) -> None:
    model = Classifier(np.reshape(job.weights, (-1, len(job.bias))), job.bias)
    shape, samples = model.weights.shape, set(job.samples)
    columns = np.array(job.columns, dtype=np.int32)
    X = SparseRows(np.array(job.starts), columns, np.array(job.values), shape[0])
    for step in range(len(job.order) + 1):
        if step:
            row, counts = job.order[step - 1], np.zeros(X.width)
            counts.put(*X.row(row))
            model = names["logistic_trick"](model, counts, job.labels[row], job.rates[row])
            if not isinstance(model, Classifier) or model.weights.shape != shape:
                return
        if step in samples:
            report.losses.append(_mean_loss(names, model.scores(X), job.labels))
    report.trained = numbers_of(np.append(model.weights, model.bias))


def _mean_loss(names: dict[str, Any], scores: object, labels: list[int]) -> float | None:
    """A loss that is unwritten or broken fails its own check, and need not stop the training."""
    try:
        return numbers_of(np.mean(names["log_losses"](scores, np.array(labels))))[0]
    except Exception:  # noqa: BLE001
        return None


def _fault(error: BaseException) -> Fault:
    """Placed at the last of the student's lines that led to it."""
    line, text, trace = 0, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == _FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        line, text = error.lineno or 0, error.msg
    return Fault(line, _encodable(f"{type(error).__name__}: {text}"[:MAX_ERROR]))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
