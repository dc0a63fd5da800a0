"""A button for each label, and a box for one that has no button.

A button with `data_takes` sends what those boxes hold, each under its `name`, and empties them.
Enter in a box presses the button that its `data_enter` names. See `static/controls/labelling.js`.
"""

from msgspec.structs import replace

from logitlab.base.messages import say, shorten
from logitlab.experiment.labelling import fixed_labels, usable_labels
from logitlab.experiment.looks import Classes
from logitlab.reading import MAX_LABEL_CHARS
from logitlab.reading.table import Table
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, alert, h, nodes
from logitlab.views.kit.palette import class_name
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.labelling import Teach
from logitlab.workspace.actions.sentences import Relabel


def label_name(classes: Classes, label: str) -> Element:
    """With its marker, unless it is a fixed label that no sentence has yet."""
    if label not in classes:
        return h("bdi", shorten(label, 60))
    return class_name(classes, classes.index(label))


def label_box(
    place: str, action: Action, name: str, doing: str, *, is_opened: bool = False
) -> Element:
    """`place` is its id. It suggests the labels in `label_list`."""
    box = h(
        "input",
        type="text",
        id=place,
        name="label",
        list="labels-in-use",
        aria_label=name,
        placeholder=name,
        maxlength=MAX_LABEL_CHARS,
        required=True,
        dir="auto",
        autocomplete="off",
        autocapitalize="off",
        data_enter=f"{place}-button",
        takes_focus=is_opened,
    )
    press = button(doing, action, id=f"{place}-button", data_takes=place)
    return h("div.row.fill.label-box", box, press, key=place)


def label_list(page: Page) -> list[Node]:
    options = [h("option", value=label) for label in usable_labels(page.experiment)]
    return [h("datalist", options, id="labels-in-use")]


def refusal(page: Page) -> Element | None:
    """A dialog hides the page's own line of messages."""
    notice = page.workspace.notice
    return alert(notice.text) if notice and notice.is_error else None


def taught_label(table: Table, text: str) -> str:
    """The label that the table already gives this sentence, if any."""
    return table.labels[table.texts.index(text)] if text in table.texts else ""


def teach_button(text: str, label: str, name: Element, *, is_taught: bool) -> Element:
    """For a scored sentence. The label that it was taught shows as pressed."""
    return button(
        name,
        Teach(text, label),
        "teach",
        aria_pressed=str(is_taught).lower(),
        aria_label=label,
        title=teaching(text),
    )


def teaching(text: str) -> str:
    return say("Teach it “{sentence}”", sentence=shorten(text, 40))


def choose_dialog(page: Page) -> list[Node]:
    """Every label, for one sentence."""
    experiment, choosing = page.experiment, page.workspace.choosing
    if choosing is None:
        return []
    then = choosing.then
    if isinstance(then, Teach):
        text = then.text
    else:
        table = experiment.table if isinstance(then, Relabel) else experiment.test
        text = "".join(table.texts[then.row : then.row + 1])
    classes = Classes.of(experiment)
    buttons = [
        button(label_name(classes, label), replace(then, label=label))
        for label in usable_labels(experiment)
    ]
    box = label_box("chosen-label", then, say("Type a label"), say("Label it"))
    content = nodes(
        h("p.offered", h("bdi", shorten(text, 400))),
        None if fixed_labels(experiment) else box,
        refusal(page),
        h("div.row.labels", buttons),
    )
    return [dialog(say("Choose a label"), *content)]
