"""The log loss as descent goes on."""

from logitlab.analysis.study import Stepping, Study, best_fit
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work, named
from logitlab.model import Classifier, log_losses
from logitlab.views.kit.elements import Element, Node, h, nodes, spaced
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, axis, figure, round_up
from logitlab.views.kit.numbers import decimal, whole
from logitlab.views.screen import Screen

_LOSS_INK = "#8f6bdc"


def loss_history(study: Study, stepping: Stepping) -> Work[tuple[list[float], list[float]]]:
    """Steps up to the present one, and the mean log loss of the training sentences at each."""
    sampled, losses = yield from named(say("Drawing"), stepping.descent.loss_curve(stepping.step))
    now = float(log_losses(study.fit.train_scores, study.data.train.labels).mean())
    earlier = sampled < stepping.step
    return [*sampled[earlier].tolist(), stepping.step], [*losses[earlier].tolist(), now]


def best_level(study: Study, memo: Memo) -> Work[float | None]:
    """The best fit's log loss, where descent has the same penalty and so the same goal."""
    if not study.experiment.training.penalised:
        return None
    best = yield from best_fit(study.data, study.experiment.c, memo)
    return float(log_losses(best.train_scores, study.data.train.labels).mean())


def loss_picture(steps: list[float], losses: list[float], best: float | None) -> Picture:
    """The curve so far, on an axis that grows with it."""
    end = max(round_up(steps[-1] * 1.04), 10)
    layers: list[Layer] = [
        Line(steps, losses, _LOSS_INK),
        Points(steps[-1:], losses[-1:], _LOSS_INK, radius=4),
    ]
    legend = []
    if best is not None:
        layers.insert(0, Line([0.0, end], [best, best], "muted", 1.2, dashed=True))
        legend = [Key(say("best fit: {loss}", loss=decimal(best, 3)), "dashed", "muted")]
    return Picture(
        say("Log loss by step"),
        say(
            "{first} at the start and {last} at step {step}",
            first=decimal(losses[0], 3),
            last=decimal(losses[-1], 3),
            step=whole(steps[-1]),
        ),
        axis(say("Steps"), 0, end, whole=True),
        axis(say("Mean log loss"), 0, round_up(1.05 * max(*losses, best or 0))),
        layers,
        legend,
        aspect=2.8,
    )


def loss_curve(screen: Screen, stepping: Stepping) -> Work[list[Node]]:
    """The curve, and what its shape says."""
    study = screen.study
    steps, losses = yield from loss_history(study, stepping)
    best = yield from best_level(study, screen.memo)
    goal = say("Descent heads for the best fit, as both penalise large weights alike.")
    if best is None:
        goal = say("Lower is better.")
    now = h("b", say("Mean log loss {loss}.", loss=decimal(losses[-1], 3)))
    warning = yield from _overshoot(study, stepping, steps, losses)
    return nodes(figure(loss_picture(steps, losses, best), spaced(now, goal)), warning)


def _overshoot(
    study: Study, stepping: Stepping, steps: list[float], losses: list[float]
) -> Work[Element | None]:
    """Judged by what descent minimises. With the penalty, the log loss alone may rightly rise."""
    peak = losses.index(max(losses))
    objectives = []
    for place in (0, peak, -1):
        classifier = yield from named(say("Drawing"), stepping.descent.seek(int(steps[place])))
        objectives.append(losses[place] + _penalty(study, classifier))
    first, highest = objectives[0], max(objectives)
    if stepping.descent.has_exploded(study.classifier):
        what = say("The weights have blown up, and are being held at a limit.")
    elif highest > max(1.25 * first, first + 0.15):
        what = say(
            "The loss shot up, from {first} to {highest}.",
            first=decimal(first),
            highest=decimal(highest),
        )
    else:
        return None
    cause = say(
        "The learning rate is too high: a step can jump right over the good weights and land "
        "somewhere worse."
    )
    recovery = (
        say("It has come down since, but by lucky leaps.") if objectives[-1] < first else None
    )
    return h("p.warning", spaced(what, cause, recovery, say("Try a lower rate.")))


def _penalty(study: Study, classifier: Classifier) -> float:
    if not study.experiment.training.penalised:
        return 0.0
    return float((classifier.weights**2).sum()) / (2 * study.experiment.c * len(study.data.train))
