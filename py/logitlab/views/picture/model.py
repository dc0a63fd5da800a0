"""The middle column: which model this is, and its picture."""

from msgspec.structs import replace

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import usable_labels
from logitlab.views.kit.controls import button, choice, fold, setting
from logitlab.views.kit.elements import Element, Node, h, nodes, rich, spaced
from logitlab.views.kit.figure import figure
from logitlab.views.kit.palette import class_name
from logitlab.views.page.alone import PICTURE, alone_button
from logitlab.views.page.reader import encoder_failure
from logitlab.views.picture.boundary import boundary_picture, caption, line_handles
from logitlab.views.picture.chart import chart_study
from logitlab.views.picture.pointer import points_table, selected_spot
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.settings import SwapClasses


def picture(screen: Screen) -> Work[list[Node]]:
    """The main picture, which answers to the pointer and the arrow keys."""
    chart, grip = screen.chart, screen.workspace.grip
    handles = [grip.pivot, grip.pointer] if grip and grip.pivot else line_handles(chart)
    drawing = yield from boundary_picture(
        chart, screen.memo, handles, is_playing=screen.workspace.playing
    )
    return [
        figure(
            drawing,
            caption(chart),
            h("span.unseen", " ", say("Arrow keys go through the points; Enter picks one.")),
            over=[h("div", region="tooltip", aria_live="polite"), selected_spot(screen)],
            can_save=False,  # Export saves this one
            tabindex=0,
            data_pointer="drag" if handles else "point",
        )
    ]


def picture_so_far(study: Study) -> Work[list[Node]]:
    """A fit that is still going on. It answers to nothing, and gives no figures."""
    memo = Memo()
    drawing = yield from boundary_picture((yield from chart_study(study, memo)), memo)
    said = say("Still learning. This is the model so far, on a sample of the rows.")
    drawing = replace(drawing, summary=said)
    return [h("div.so-far", figure(drawing, h("b", said), can_save=False))]


def no_picture(page: Page) -> list[Node]:
    """In place of the picture, so that no earlier one poses as current."""
    problem = page.workspace.problem
    if page.is_encoder_error:
        return [
            h("div.empty", h("div.stack.failure-here", encoder_failure(page.error)), key="empty")
        ]
    words = say("No model yet. The message under “Your sentences” says what it needs.")
    if problem and problem.about == "link" and problem.is_question:
        words = say("The link is whole. The teacher's table shows the work in it.")
    elif problem and problem.about == "link":
        words = say("Nothing to show, because the link could not be opened.")
    elif page.workspace.is_blank_task and page.workspace.editor == "cards":
        words = _next_step(page.experiment)
    elif page.experiment.reads_meaning and not (problem or page.error or page.workspace.is_stopped):
        words = say("The picture comes as soon as Meaning has loaded.")
    return [h("div.empty", h("p", words), key="empty")]


def _next_step(experiment: Experiment) -> str:
    if len(usable_labels(experiment)) < 2:
        return say("Name two labels, and give each a sentence. The picture then appears here.")
    return say("Type a sentence on each card. The picture then appears here.")


def model_kind(screen: Screen) -> list[Node]:
    """Sigmoid or softmax, and which class the numbers are about."""
    study, alone = screen.study, alone_button(PICTURE, say("Decision boundary"))
    if study.is_binary:
        swap = button(say("Swap"), SwapClasses(), "quiet", aria_label=say("Swap the two labels"))
        kind = rich("Sigmoid: the probability of {label}", label=class_name(study.classes, 1))
        return [h("p.kind", spaced(kind, swap, alone))]
    softmax = say_n("Softmax over {n} label", "Softmax over {n} labels", len(study.classes))
    return nodes(h("p.kind", spaced(softmax, alone)), _focus_choice(screen))


def _focus_choice(screen: Screen) -> Element | None:
    study = screen.study
    if screen.chart.view.kind != "duel":
        return None
    options = [(label, label) for label in study.classes]
    return choice(say("Show"), setting("display.focus"), study.classes[study.focus], options)


def picture_as_table(screen: Screen) -> list[Node]:
    """The picture's text equivalent, folded away: under it, or in the first tab."""
    is_open = "points" in screen.experiment.display.unfolded and not screen.workspace.playing
    content = points_table(screen.chart) if is_open else None
    return [fold("points", say("The picture as a table"), content, is_open=is_open)]
