"""Whose work is on screen, and how one student makes way for the next."""

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import HandIn
from logitlab.views.dialogs.classroom.parts import foot, go, line_field
from logitlab.views.dialogs.drafts import draft_row
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Element, Node, h, hint, rich
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import (
    CorrectName,
    DeleteMyWork,
    GiveName,
    OpenHandIn,
    StartAfresh,
    TypeName,
)
from logitlab.workspace.actions.display import CloseDialog
from logitlab.workspace.actions.files import OpenFiles
from logitlab.workspace.actions.opening import OpenDraft

_MOST_DRAFTS = 5


def student_bar(page: Page) -> list[Node]:
    """It stands above the work for as long as that is a named student's."""
    workspace, given = page.workspace, page.experiment.hand_in or HandIn()
    if not (workspace.is_students and given.name):
        return []
    if not workspace.has_way_in:  # from a file, a link or an earlier format
        why = hint(say("To keep this work on this device, choose a PIN."))
        return [h("div.student.signing", why, signing(page, "bar"), key="unlocked")]
    leaving = go(say("Leave nothing behind"), "leaving", "quiet")
    who = h("p", rich("Working as {name}", name=h("b", h("bdi", given.name))))
    return [h("div.row.student", who, not_you(), leaving, key="named")]


def signing_card(page: Page) -> list[Node]:
    """It stands in the place of the sentences, so that no work is done that has no owner."""
    workspace, given = page.workspace, page.experiment.hand_in or HandIn()
    if not workspace.is_students or given.name:
        return []
    why = say(
        "Choose a PIN of 4 or more digits. Next time, the same name and PIN bring your work back "
        "on this device."
    )
    return [
        h(
            "div.signing",
            h("h2", say("Who is working?")),
            hint(why),
            signing(page, "card"),
            key=workspace.lock,
        )
    ]


def signing(page: Page, place: str, action: Action | None = None, doing: str = "") -> Element:
    """The name, the PIN and their button. `place` keeps their ids apart from another form's."""
    pin, submit = f"pin-{place}", f"sign-{place}"
    name = line_field(
        say("Your name"),
        TypeName(),
        page.workspace.name_in_box,
        maxlength=200,
        autocomplete="off",
        autocapitalize="words",
        enterkeyhint="next",
        data_enter=pin,
        autofocus=place == "dialog",
    )
    press = button(
        doing or say("That's me"), action or GiveName(), "primary", id=submit, data_takes=pin
    )
    return h("div.row.name-and-pin", name, _pin_field(pin, submit), press)


def _pin_field(box: str, submit: str, **props: object) -> Element:
    """As text: a browser would offer to remember a password for the next student."""
    control = h(
        "input",
        type="text",
        id=box,
        name="pin",
        inputmode="numeric",
        required=True,
        maxlength=12,
        autocomplete="off",
        data_enter=submit,
        **props,
    )
    return h("label.entry.pin", h("span.heading", say("PIN")), control)


def not_you() -> Element:
    return button(say("Not you? Start afresh"), StartAfresh(), "quiet", uncopy=True)


def name_dialog(page: Page) -> list[Node]:
    why = say("Your teacher's table keeps one row for you. Give your PIN to show that it is you.")
    form = signing(page, "dialog", CorrectName(), say("Correct it"))
    return [dialog(say("Correct the name"), h("p", why), form, outcome(page), foot(not_you()))]


def other_pin_dialog(page: Page) -> list[Node]:
    name = h("b", h("bdi", page.workspace.name_in_box.strip()))
    again = h(
        "div.row.name-and-pin",
        _pin_field("pin-again", "sign-again", autofocus=True),
        button(say("Try again"), GiveName(), "primary", id="sign-again", data_takes="pin-again"),
        button(say("Start new work"), GiveName(is_new=True), data_takes="pin-again"),
    )
    box = h(
        "input",
        type="text",
        id="own-link",
        name="link",
        required=True,
        autocomplete="off",
        data_enter="open-own",
    )
    forgotten = h(
        "section",
        h("h3", say("Forgotten your PIN?")),
        hint(say("What you handed in brings your work back, as it was then.")),
        h(
            "div.row.fill.password",
            h("label.entry", h("span.heading", say("Link to your work")), box),
            button(say("Open"), OpenHandIn(), id="open-own", data_takes="own-link"),
        ),
        h("div.row", file_button(say("Open a file"), OpenFiles())),
    )
    said = rich("This device has work under the name {name}, with another PIN.", name=name)
    other = hint(say("If that work is someone else's, type a PIN of your own and start new work."))
    content = (h("p", said), other, again, outcome(page), forgotten)
    return [dialog(say("That PIN does not fit"), *content)]


def returning_dialog(page: Page) -> Work[list[Node]]:
    """For where the screen has work of its own, or the teacher has changed the assignment."""
    earlier = (yield from page.drafts.earlier_work(page.workspace))[:_MOST_DRAFTS]
    entries = [
        draft_row(
            page,
            entry,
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
                button(say("Delete my work"), DeleteMyWork(), uncopy=True),
            ),
        )
    ]
