"""The threshold, moving the boundary, the confusion matrix, precision and recall together."""

from msgspec.structs import replace

from logitlab.analysis.judging.metrics import Metrics, judged_side, measure
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.views.kit import palette
from logitlab.views.kit.controls import setting, slider
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, rich, rich_n
from logitlab.views.kit.figure import figure
from logitlab.views.kit.numbers import exact_percent, percent_of
from logitlab.views.panels.quality.confusion import confusion_matrix
from logitlab.views.panels.quality.wording import plain_name
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.screen import Screen


def threshold_panel(screen: Screen) -> Work[list[Node]]:
    """Under a tab the main picture may be out of sight, so it is repeated here."""
    study, threshold = screen.study, screen.experiment.threshold
    side = judged_side(study)
    metrics = yield from measure(study, side, screen.memo)
    shown, name = exact_percent(threshold), plain_name(study, 1)
    if side == "test":
        counted = say_n("Counted on the {n} test row", "Counted on the {n} test rows", len(metrics))
    else:
        counted = say("Counted on the {count} training rows, which it has seen", count=len(metrics))
    controls = nodes(
        slider(say("Threshold"), setting("threshold"), threshold, shown, (0.01, 0.99, 0.01)),
        hint(
            rich(
                "It says {label} when it is at least {threshold} sure of that.",
                label=name,
                threshold=shown,
            )
        ),
        _rates(study, metrics),
        h("h3", counted),
        confusion_matrix(screen, side, metrics),
    )
    if screen.is_beside_picture:
        return controls
    picture = yield from boundary_picture(screen.chart, screen.memo)
    title = say("The line at a threshold of {threshold}", threshold=shown)
    caption = rich(
        "A higher threshold means fewer false alarms, but it misses more of those labelled "
        "{label}. Only the line moves: the weights and probabilities stay the same.",
        label=name,
    )
    return [h("div.pair", h("div.stack", controls), figure(replace(picture, title=title), caption))]


def _rates(study: Study, metrics: Metrics) -> list[Element]:
    name, title = plain_name(study, 1), h("b", say("Precision"))
    (caught, flagged), (_, total) = metrics.precision(1), metrics.recall(1)
    precision = rich_n(
        "{precision}: right {caught} of the {n} time it says {label}.",
        "{precision}: right {caught} of the {n} times it says {label}.",
        flagged,
        precision=title,
        caught=caught,
        label=name,
    )
    if not flagged:
        precision = rich("{precision}: it never says {label}.", precision=title, label=name)
    recall = rich(
        "{recall}: finds {caught} of the {total} labelled {label}.",
        recall=h("b", say("Recall")),
        caught=caught,
        total=total,
        label=name,
    )
    mark = study.marks[1]
    return [_meter(caught, flagged, precision, mark), _meter(caught, total, recall, mark)]


def _meter(some: int, total: int, words: list[Node], mark: int) -> Element:
    bar = h(
        f"div.bar.{palette.mark_classes(mark)}",
        h("span", percent_of(some, total) if total else "–"),
        style={"--share": round(some / max(total, 1), 4)},
    )
    return h("div.meter", h("p", words), bar)
