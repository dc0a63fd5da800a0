"""The run on screen again, at the learning rates that were tried before."""

from dataclasses import replace

from logitlab.analysis.study import Stepping, Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.model import Descent, compute_scores, log_losses


def loss_history(descent: Descent, step: int) -> Work[tuple[list[float], list[float]]]:
    """Steps up to `step`, and the mean log loss of the training rows at each."""

    def tracing() -> Work[tuple[list[float], list[float]]]:
        steps, losses = (values.tolist() for values in (yield from descent.loss_curve(step)))
        if steps[-1] == step:
            return steps, losses
        scores = yield from compute_scores((yield from descent.seek(step)), descent.X)
        return [*steps, step], [*losses, float(log_losses(scores, descent.labels).mean())]

    return named(say("Replaying the steps"), tracing())


def earlier_runs(study: Study, stepping: Stepping, memo: Memo) -> dict[float, Descent]:
    """By rate. They differ from the present run in nothing else, so they compare fairly."""
    now = stepping.descent
    start = (now.start.weights.tobytes(), now.start.bias.tobytes())
    alike = (study.data, replace(now.plan, rate=0), start)
    runs: dict[float, Descent] = memo.keep("runs", alike, dict)
    runs[now.plan.rate] = now  # its curve need not be traced again once the rate has moved on
    rates = [rate for rate in study.experiment.display.kept_rates if rate != now.plan.rate]
    for rate in runs.keys() - {now.plan.rate, *rates}:
        del runs[rate]
    for rate in set(rates) - runs.keys():
        plan = replace(now.plan, rate=rate)
        runs[rate] = Descent(now.X, now.labels, now.start, plan, now.sample_weights)
    return {rate: runs[rate] for rate in rates}
