"""The log loss as descent goes on."""

from logitlab.analysis.descent.runs import earlier_runs, loss_history
from logitlab.analysis.descent.walk import mean_objective, objectives_at
from logitlab.analysis.study import Stepping, Study, best_fit
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.model import log_losses
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Element, Node, h, nodes, spaced
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, axis, figure, round_up
from logitlab.views.kit.numbers import decimal, general, whole
from logitlab.views.screen import Screen

LOSS_INK = "#8f6bdc"
_EARLIER_INKS = ("#1ba2b8", "#d4503a", "#8a8460", "#c9679f")
_ROWS_FOR_UNASKED_FIT = 2_000
_MOST_HEADROOM = 3

History = tuple[list[float], list[float]]  # steps, and the mean log loss at each


def loss_curve(screen: Screen, stepping: Stepping) -> Work[list[Node]]:
    """The curve beside those of earlier rates, and what its shape says."""
    study, training = screen.study, screen.experiment.training
    steps, losses = yield from loss_history(stepping.descent, stepping.step)
    earlier = {}
    for rate, run in earlier_runs(study, stepping, screen.memo).items():
        earlier[rate] = yield from loss_history(run, stepping.step)
    best = yield from best_level(study, screen.memo)
    goal = None
    if training.penalised:
        goal = say("Descent heads for the best fit, as both penalise large weights alike.")
    elif best is not None and round(losses[-1], 3) < round(best, 3):
        goal = say("That is below the best fit's, which must also keep its weights small.")
    size = len(study.data.train)
    caption = spaced(
        h("b", say("Mean log loss {loss}.", loss=decimal(losses[-1], 3))),
        goal,
        say(
            "The total is {total} for {count} rows.",
            total=decimal(losses[-1] * size, 3),
            count=size,
        ),
    )
    picture = loss_picture((steps, losses), best if goal else None, training.rate, earlier)
    forget = button(say("Forget the other rates"), setting("display.kept_rates", value=[]), "quiet")
    return nodes(
        figure(picture, spaced(caption, forget if earlier else None)),
        (yield from _overshoot(screen, stepping, steps, losses)),
    )


def best_level(study: Study, memo: Memo) -> Work[float | None]:
    """The best fit's mean log loss, unless it is slow to find and not what descent heads for."""
    if len(study.data.train) > _ROWS_FOR_UNASKED_FIT and not study.experiment.training.penalised:
        return None
    best = yield from best_fit(study.data, study.experiment.c, memo)
    return float(log_losses(best.train_scores, study.data.train.labels).mean())


def loss_picture(
    run: History, best: float | None, rate: float, earlier: dict[float, History]
) -> Picture:
    """The curve so far, on an axis that grows with it."""
    steps, losses = run
    end = max(round_up(steps[-1] * 1.04), 10)
    runs = {
        other: (earlier[other], ink) for other, ink in zip(earlier, _EARLIER_INKS, strict=False)
    }
    runs[rate] = (run, LOSS_INK)
    layers: list[Layer] = [
        Line(*line, ink, 2 if line is run else 1.4) for line, ink in runs.values()
    ]
    layers.append(Points(steps[-1:], losses[-1:], LOSS_INK, radius=4))
    legend = [
        Key(
            say("rate {rate}: {loss}", rate=general(other), loss=decimal(line[1][-1], 3)),
            "line",
            ink,
        )
        for other, (line, ink) in sorted(runs.items())
        if earlier
    ]
    if best is not None:
        layers.insert(0, Line([0.0, end], [best, best], "muted", 1.2, dashed=True))
        legend.append(Key(say("best fit: {loss}", loss=decimal(best, 3)), "dashed", "muted"))
    peaks = [max(line[1]) for line, _ in runs.values()]
    # A wild run leaves by the top, so that it does not flatten the calm ones beside it.
    highest = max(best or 0, min(max(peaks), _MOST_HEADROOM * min(peaks)))
    summary = say(
        "{first} at the start and {last} at step {step}",
        first=decimal(losses[0], 3),
        last=decimal(losses[-1], 3),
        step=whole(steps[-1]),
    )
    x = axis(say("Steps"), 0, end, whole=True)
    y = axis(say("Mean log loss"), 0, round_up(1.05 * highest))
    return Picture(say("Log loss by step"), summary, x, y, layers, legend, aspect=2.8)


def _overshoot(
    screen: Screen, stepping: Stepping, steps: list[float], losses: list[float]
) -> Work[Element | None]:
    """Judged by what descent minimises: with a penalty or balance, log loss may rightly rise."""
    study, descent = screen.study, stepping.descent
    peak = int(steps[losses.index(max(losses))])
    now = mean_objective(descent, study.classifier, study.fit.train_scores)
    passed = yield from objectives_at(
        descent, [0, peak] if peak < stepping.step else [0], screen.memo
    )
    first, highest = passed[0], max(*passed, now)
    if descent.has_exploded(study.classifier):
        what = say("The weights have blown up, and are being held at a limit.")
    elif highest <= max(1.25 * first, first + 0.15):
        return None
    elif screen.experiment.training.penalised:
        what = say(
            "With its penalty, the mean loss shot up from {first} to {highest}.",
            first=decimal(first),
            highest=decimal(highest),
        )
    else:
        what = say(
            "The mean loss shot up, from {first} to {highest}.",
            first=decimal(first),
            highest=decimal(highest),
        )
    cause = say(
        "The learning rate is too high: a step can jump right over the good weights and land "
        "somewhere worse."
    )
    recovery = say("It has come down since, but by lucky leaps.") if now < first else None
    return h("p.warning", spaced(what, cause, recovery, say("Try a lower rate.")))
