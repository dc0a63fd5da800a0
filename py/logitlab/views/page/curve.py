"""The log loss as descent goes on."""

from logitlab.analysis.study import Stepping, Study, best_fit
from logitlab.base.memo import Memo
from logitlab.base.work import Work, named
from logitlab.model import log_losses
from logitlab.views.kit.elements import Element, Node, h, nodes
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, axis, figure, round_up
from logitlab.views.kit.numbers import decimal
from logitlab.views.screen import Screen

_LOSS_INK = "#8f6bdc"


def loss_history(study: Study, stepping: Stepping) -> Work[tuple[list[float], list[float]]]:
    """Steps up to the present one, and the mean log loss of the training sentences at each."""
    sampled, losses = yield from named("Drawing", stepping.descent.loss_curve(stepping.step))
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
        legend = [Key(f"best fit: {decimal(best, 3)}", "dashed", "muted")]
    return Picture(
        f"Log loss by step: {decimal(losses[0], 3)} at the start and {decimal(losses[-1], 3)} at "
        f"step {steps[-1]:,}",
        axis("Step", 0, end, whole=True),
        axis("Mean log loss", 0, round_up(1.05 * max(*losses, best or 0))),
        layers,
        legend,
        aspect=2.8,
    )


def loss_curve(screen: Screen, stepping: Stepping) -> Work[list[Node]]:
    """The curve, and what its shape says."""
    study = screen.study
    steps, losses = yield from loss_history(study, stepping)
    best = yield from best_level(study, screen.memo)
    goal = "Descent heads for the best fit, as both penalise large weights alike."
    if best is None:
        goal = (
            "Lower is better. It may end below the best fit's, because the best fit must also "
            "keep its weights small."
        )
    now = h("b", f"Mean log loss {decimal(losses[-1], 3)}. ")
    return nodes(
        figure(loss_picture(steps, losses, best), now, goal), _overshoot(study, stepping, losses)
    )


def _overshoot(study: Study, stepping: Stepping, losses: list[float]) -> Element | None:
    if stepping.descent.has_exploded(study.classifier):
        what = "The weights have blown up, and are being held at a limit."
    elif max(losses) > max(1.25 * losses[0], losses[0] + 0.15):
        what = f"The loss shot up, from {decimal(losses[0])} to {decimal(max(losses))}."
    else:
        return None
    recovery = " It has come down since, but by lucky leaps." if losses[-1] < losses[0] else ""
    return h(
        "p.warning",
        f"{what} The learning rate is too high: a step can jump right over the good weights and "
        f"land somewhere worse.{recovery} Try a lower rate.",
    )
