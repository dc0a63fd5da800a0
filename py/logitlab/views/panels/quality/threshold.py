"""The threshold, moving the boundary, the confusion matrix, precision and recall together."""

from msgspec.structs import replace

from logitlab.analysis.judging.metrics import Metrics, judged_side, measure
from logitlab.analysis.study import Study
from logitlab.base.work import Work
from logitlab.views.kit import palette
from logitlab.views.kit.controls import setting, slider
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.kit.figure import figure
from logitlab.views.panels.quality.confusion import confusion_matrix
from logitlab.views.panels.quality.wording import plain_name, rate
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.screen import Screen


def threshold_panel(screen: Screen) -> Work[list[Node]]:
    """Under a tab the main picture may be out of sight, so it is repeated here."""
    study, threshold = screen.study, screen.experiment.threshold
    side = judged_side(study)
    metrics = yield from measure(study, side, screen.memo)
    shown = f"{100 * threshold:.3g}%"
    counted = f"Counted on the {len(metrics):,} {side} sentences"
    controls = nodes(
        slider("Threshold", setting("threshold"), threshold, shown, (0.01, 0.99, 0.01)),
        hint("It says ", plain_name(study, 1), f" when it is at least {shown} sure of that."),
        _rates(study, metrics),
        h("h3", counted if side == "test" else f"{counted}, which it has seen"),
        confusion_matrix(screen, side, metrics),
    )
    if screen.is_beside_picture:
        return controls
    picture = yield from boundary_picture(screen.chart, screen.memo)
    name = f"The line at this threshold: at {shown},{picture.name.partition(':')[2]}"
    caption = nodes(
        "A higher threshold means fewer false alarms, but it misses more of those labelled ",
        plain_name(study, 1),
        ". Only the line moves: the weights and probabilities stay the same.",
    )
    return [h("div.pair", h("div.stack", controls), figure(replace(picture, name=name), caption))]


def _rates(study: Study, metrics: Metrics) -> list[Element]:
    name = plain_name(study, 1)
    (caught, flagged), (_, total) = metrics.precision(1), metrics.recall(1)
    precision = nodes(f"right {caught:,} of the {flagged:,} times it says ", name, ".")
    recall = nodes(f"finds {caught:,} of the {total:,} labelled ", name, ".")
    return [
        _meter(
            "Precision", caught, flagged, precision if flagged else ["it never says ", name, "."]
        ),
        _meter("Recall", caught, total, recall),
    ]


def _meter(title: str, some: int, total: int, words: list[Node]) -> Element:
    bar = h(
        f"div.bar.{palette.mark_classes(1)}",
        h("span", rate(some, total) if total else "–"),
        style={"--share": round(some / max(total, 1), 4)},
    )
    return h("div.meter", h("p", h("b", f"{title}: "), words), bar)
