"""Whose work is on screen, and how one student makes way for the next."""

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import HandIn
from logitlab.views.dialogs.classroom.parts import foot, go, line_field
from logitlab.views.dialogs.drafts import draft_row
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, h, hint, rich
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import DeleteMyWork, GiveName, StartAfresh, TypeHandIn
from logitlab.workspace.actions.display import CloseDialog
from logitlab.workspace.actions.opening import OpenDraft

_MOST_DRAFTS = 5
_SUBMIT = "give-name"


def student_bar(page: Page) -> list[Node]:
    """It stands above the work for as long as that is a student's."""
    workspace, given = page.workspace, page.experiment.hand_in or HandIn()
    if not workspace.is_students:
        return []
    if given.student:
        leaving = go(say("Leave nothing behind"), "leaving", "quiet")
        who = h("p", rich("Working as {name}", name=h("b", h("bdi", given.name))))
        return [h("div.row.student", who, not_you(), leaving, key="named")]
    if workspace.dialog == "hand-in":  # which asks for the name itself
        return []
    return [
        h(
            "div.row.student.unnamed",
            name_field(given, _SUBMIT),
            button(say("That's me"), GiveName(), "small", id=_SUBMIT),
            hint(say("Your work is kept on this device under your name. Type it to go on later.")),
            key="unnamed",
        )
    ]


def name_field(given: HandIn, submit: str, **props: object) -> Element:
    """Enter presses the button whose id is `submit`."""
    return line_field(
        say("Your name"),
        TypeHandIn(field="name"),
        given.name,
        maxlength=200,
        autocomplete="off",
        autocapitalize="words",
        enterkeyhint="done",
        data_enter=submit,
        **props,
    )


def not_you() -> Element:
    return button(say("Not you? Start afresh"), StartAfresh(), "quiet")


def returning_dialog(page: Page) -> Work[list[Node]]:
    """It is offered and never opened unasked, because two students may share a name."""
    earlier = (yield from page.drafts.earlier_work(page.workspace))[:_MOST_DRAFTS]
    entries = [
        draft_row(
            entry.name,
            entry.summary,
            entry.saved,
            button(say("Go on with it"), OpenDraft(entry.name), "small" if place else "primary"),
        )
        for place, entry in enumerate(earlier)
    ]
    name = h("b", h("bdi", (page.experiment.hand_in or HandIn()).name))
    return [
        dialog(
            say("Is this your work?"),
            h("p", rich("This device has earlier work under the name {name}.", name=name)),
            h("ul.drafts", entries),
            outcome(page),
            foot(button(say("No, keep what is on screen"), CloseDialog(), "quiet")),
        )
    ]


def leaving_dialog(_: Page) -> list[Node]:
    warning = say(
        "This deletes your name and your work from this device, and cannot be undone. Send your "
        "link or file to your teacher first."
    )
    return [
        dialog(
            say("Leave nothing behind"),
            h("p", warning),
            foot(
                go(say("Hand in first"), "hand-in", "quiet"),
                button(say("Delete my work"), DeleteMyWork()),
            ),
        )
    ]
