"""Adding a sentence without typing its label."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import fixed_labels, usable_labels
from logitlab.experiment.looks import Classes
from logitlab.views.kit.controls import button, fold
from logitlab.views.kit.elements import Element, Node, h, nodes
from logitlab.views.labelling.buttons import label_box, label_list, label_name
from logitlab.views.screen import Page
from logitlab.workspace.actions.labelling import AddSentence

_ROOM = 100  # about three lines of buttons, in characters
_PADDING = 6
_BOX = "new-sentence"


def add_sentence(page: Page) -> list[Node]:
    """It is folded away, but for an assignment's students."""
    experiment, labels = page.experiment, usable_labels(page.experiment)
    if page.workspace.is_students:
        content = _box_and_buttons(experiment, labels)
    else:
        is_open = "adding" in experiment.display.unfolded
        inside = _box_and_buttons(experiment, labels) if is_open else None
        content = [fold("adding", say("Add a sentence"), inside, is_open=is_open)]
    is_useless = page.workspace.problem or (
        experiment.table and not experiment.table.column("text")
    )
    # By its key, what one person left typed there does not pass to the next.
    return nodes(
        h("div.stack.adding", content, hidden=bool(is_useless), key=page.workspace.lock),
        label_list(labels),
    )


def _box_and_buttons(experiment: Experiment, labels: tuple[str, ...]) -> list[Element]:
    """What is typed there outlasts every redrawing."""
    box = h(
        "input",
        type="text",
        id=_BOX,
        name="text",
        aria_label=say("Add a sentence"),
        placeholder=say("Add a sentence, then press its label"),
        required=True,
        dir="auto",
        autocomplete="off",
        data_enter="",
    )
    classes = Classes.of(experiment)
    buttons = [
        button(label_name(classes, label), AddSentence(label=label), "small", data_takes=_BOX)
        for label in labels
    ]
    is_crowded = sum(len(label) + _PADDING for label in labels) > _ROOM
    other = h(
        "details.other-label",
        h("summary.button.small", say("Choose a label") if is_crowded else say("New label…")),
        label_box("new-label", AddSentence(), say("Type a label"), say("Add"), takes=_BOX),
        h("div.row.labels", buttons) if is_crowded else None,
        key="other",
        open=not experiment.table and not labels,
    )
    choices = h(
        "div.row.labels",
        None if is_crowded else buttons,
        other if is_crowded or not fixed_labels(experiment) else None,
        role="group",
        aria_label=say("Add it with this label"),
    )
    return [box, choices]
