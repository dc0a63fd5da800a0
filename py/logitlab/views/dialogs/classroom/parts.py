"""What the classroom dialogs have in common."""

from logitlab.base.messages import say
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Child, Element, h, hint, spaced
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.display import OpenDialog


def go(label: str, dialog: str, kind: str = "", **props: object) -> Element:
    """A button that leads to another dialog."""
    return button(label, OpenDialog(name=dialog), kind, **props)


def line_field(label: Child, action: Action, value: str, **props: object) -> Element:
    """The handler gets the text at every key."""
    control = h("input", type="text", value=value, action=action, dir="auto", **props)
    return h("label.entry", h("span.heading", label), control, key=str(action))


def text_field(label: Child, action: Action, value: str, rows: int, **props: object) -> Element:
    """The same for several lines."""
    control = h("textarea", value=value, action=action, rows=rows, dir="auto", **props)
    return h("label.entry", h("span.heading", label), control, key=str(action))


def step_number(part: int, remark: str = "") -> Element:
    return hint(spaced(say("Step {number} of 3.", number=part), remark))


def foot(*buttons: Child) -> Element:
    """The way on, and the way back."""
    return h("div.row.foot", *buttons, key="foot")
