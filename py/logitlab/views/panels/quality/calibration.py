"""The calibration plot: what the model promised, against what came true."""

from logitlab.analysis.judging.calibration import Calibration, calibration
from logitlab.analysis.judging.metrics import Side, judged_side, labels_and_scores
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Child, Node, h, hint, nodes, rich, spaced, table
from logitlab.views.kit.figure import Key, Layer, Line, Picture, Points, figure, share_axis
from logitlab.views.kit.numbers import exact_percent, percent
from logitlab.views.panels.quality.wording import on_side, out_of, plain_name
from logitlab.views.panels.words.parts import class_picker
from logitlab.views.screen import Screen


def calibration_panel(screen: Screen) -> list[Node]:
    """For softmax, the chosen class against all the others."""
    study, side = screen.study, judged_side(screen.study)
    labels, scores = labels_and_scores(study, side)
    bins = screen.memo.keep(
        "calibration", (study.fit, study.focus), lambda: calibration(scores, labels, study.focus)
    )
    rows: list[list[Child]] = [
        [f"{exact_percent(low)}–{exact_percent(high)}", percent(promised), out_of(hits, size)]
        for (low, high), promised, hits, size in zip(
            bins.edges.tolist(), bins.promised, bins.hits.tolist(), bins.sizes.tolist(), strict=True
        )
    ]
    head = [say("Probability"), say("Mean"), say("Came true")]
    idea = rich(
        "Of the rows that get 70% for {label}, about 7 in 10 should have that label. Points "
        "on the dashed line keep that promise.",
        label=plain_name(study, study.focus),
    )
    shapes = say(
        "A curve that is flatter than the line is too sure, and a steeper one too cautious. A "
        "small point holds few rows, and may stray by luck."
    )
    seen = None if side == "test" else say("It has seen them, so expect less on new ones.")
    words = nodes(
        h("p", idea),
        h("h3", on_side(say("Calibration"), side)),
        table(say("Calibration"), head, rows),
        hint(spaced(seen, shapes)),
    )
    return nodes(
        None if study.is_binary else h("div.row", class_picker(screen, say("Probability of"))),
        h("div.pair.roc", figure(_picture(study, side, bins)), h("div.stack", words)),
    )


def _picture(study: Study, side: Side, bins: Calibration) -> Picture:
    name, ink = (
        shorten(study.classes[study.focus], 24),
        palette.colour(study.marks[study.focus]),
    )
    across, up = bins.promised.tolist(), (bins.hits / bins.sizes).tolist()
    radii = (3 + 5 * (bins.sizes / bins.sizes.max()) ** 0.5).tolist()
    layers: list[Layer] = [
        Line([0.0, 1.0], [0.0, 1.0], "muted", 1, dashed=True),
        Line(across, up, ink),
        *(Points([x], [y], ink, radius=r) for x, y, r in zip(across, up, radii, strict=True)),
    ]
    return Picture(
        on_side(say("Calibration"), side),
        say("how often each probability of “{label}” came true", label=name),
        share_axis(say("Probability of “{label}”", label=name)),
        share_axis(say("Came true")),
        layers,
        [Key(say("this model"), "line", ink), Key(say("perfect"), "dashed", "muted")],
        aspect=1.15,
    )
