"""A teacher's password and recovery phrase, and the ways back to their assignments."""

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.dialogs.classroom.parts import foot
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import (
    ChoosePassword,
    OpenTeachersCopy,
    SeenPhrase,
    Unlock,
)
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.opening import OpenDraft


def password_dialog(page: Page) -> Work[list[Node]]:
    """It is shown as it is typed, so that no slip becomes the password."""
    workspace, entries = page.workspace, (yield from page.drafts.storage.entries())
    why = say(
        "It locks your assignments, with their tests, notes and tables, here and in your "
        "teacher's file. The next person at this computer cannot see them."
    )
    advice = say("Use at least 8 characters, and a password that you use nowhere else.")
    if not workspace.has_way_in and any(entry.ways and entry.is_teachers for entry in entries):
        advice = say("If you have one in this browser already, type that.")
    box, submit = _password_box(
        say("Password"), say("Use this password"), ChoosePassword(), is_new=True
    )
    return [
        dialog(
            say("Choose a password"), h("p", why), box, hint(advice), outcome(page), foot(submit)
        )
    ]


def phrase_dialog(page: Page) -> list[Node]:
    why = say(
        "If you forget your password, type these words in its place. Write them down or "
        "photograph them now: they are not shown again, and nobody can reset a password for you."
    )
    words = h("p.phrase", page.workspace.phrase, translate="no")
    done = button(say("I have kept it"), SeenPhrase(), "primary")
    return [
        dialog(say("Your recovery phrase"), h("p", why), words, foot(done), closing=SeenPhrase())
    ]


def unlock_dialog(page: Page) -> list[Node]:
    waiting = page.workspace.waiting
    why = say("Your work is kept, and locked. Give your password to go on.")
    if waiting and isinstance(waiting.action, OpenDialog):
        why = say("Give your present password first.")
    elif waiting and not isinstance(waiting.action, OpenDraft):
        why = say("This is a teacher's file. Give the password that it was saved with.")
    return [dialog(say("Unlock"), h("p", why), _by_password(autofocus=True), outcome(page))]


def ways_in(page: Page) -> Work[list[Node]]:
    """The password, if this browser has a teacher's work that is locked, and the file."""
    entries, keyring = (yield from page.drafts.storage.entries()), page.drafts.keyring
    is_locked = any(entry.is_teachers and not keyring.opens(entry.lock) for entry in entries)
    by_file = h("div.row", file_button(say("Open my teacher's copy"), OpenTeachersCopy()))
    return nodes(_by_password() if is_locked else None, by_file)


def _by_password(*, autofocus: bool = False) -> Element:
    label = say("Password or recovery phrase")
    box = _password_box(label, say("Unlock"), Unlock(), is_new=False, autofocus=autofocus)
    return h("div.row.fill.password", box)


def _password_box(
    label: str, doing: str, action: Action, *, is_new: bool, autofocus: bool = True
) -> list[Element]:
    """The box, which the browser must not fill in for the next person, and its button."""
    box = h(
        "input",
        type="text" if is_new else "password",
        id="password",
        name="password",
        required=True,
        autofocus=autofocus,
        autocomplete="off" if is_new else "new-password",
        autocapitalize="off",
        autocorrect="off",
        spellcheck="false",
        data_enter="password-button",
    )
    press = button(
        doing, action, "primary" * autofocus, id="password-button", data_takes="password"
    )
    return [h("label.entry", h("span.heading", label), box), press]
