"""The Drafts dialog, and the warning for when drafts will not last."""

import time

from logitlab.base.messages import Message, say, say_n
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Element, Node, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.classroom import (
    OpenTeachersCopy,
    OpenUnlocked,
    SaveTeachersCopy,
    Unlock,
)
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.opening import DeleteDrafts, OpenDraft
from logitlab.workspace.drafts.index import Entry, worth_listing
from logitlab.workspace.drafts.sealing import salt_of


def drafts_dialog(page: Page) -> Work[list[Node]]:
    """Work that this browser has kept, whichever tab it was done in."""
    drafts = worth_listing((yield from page.drafts.entries()))
    # Work with no name has no key, so it is only kept from those who lack its assignment.
    own = ("", page.workspace.working_on)
    locked = [e for e in drafts if page.drafts.is_locked(e) or e.assignment not in own]
    entries = [
        draft_row(
            entry.name,
            entry.summary,
            entry.saved,
            button(say("Open"), OpenDraft(entry.name), "small"),
        )
        for entry in drafts
        if entry.name != page.drafts.name and entry not in locked
    ]
    if any(entry.is_teachers for entry in locked):
        said = say("A teacher's copy, locked")
        entries.append(h("li.stack", h("span", said), ways_in(page, locked)))
    if any(not entry.is_teachers for entry in locked):
        said = say("Students' work. Open the assignment, then type your name or look here again.")
        entries.append(h("li.row", h("span", said)))
    promise = say(
        "Your work is kept on this device as you go, and nowhere else. On a shared computer, "
        "delete the drafts before you leave."
    )
    return [
        dialog(
            say("Drafts in this browser"),
            h("ul.drafts", entries) if entries else h("p", say("There are no earlier drafts.")),
            hint(_warning(page) or promise),
            h("div.row", button(say("Delete all drafts"), DeleteDrafts())),
            outcome(page),
        )
    ]


def draft_row(name: str, about: Message, saved: float, opening: Element) -> Element:
    summary = h("span", h("bdi", str(about)), " ", h("small", age(saved)))
    return h("li.row", summary, opening, key=name)


def ways_in(page: Page, drafts: list[Entry]) -> list[Element]:
    """To a teacher's copy: its password, if this browser has one that takes any, and its file."""
    by_file = h("div.row", file_button(say("Open my teacher's copy"), OpenTeachersCopy()))
    if unlocked := page.workspace.unlocked:  # one password may be that of several assignments
        rows = [
            draft_row(key, about, saved, button(say("Open"), OpenUnlocked(key), "small"))
            for key, about, saved in unlocked
        ]
        return [h("ul.drafts", rows), by_file]
    if not any(salt_of(entry.lock) for entry in drafts):
        return [by_file]
    by_password = h("div.row.fill.password", password_box(say("Unlock"), Unlock(), is_new=False))
    return [by_password, by_file]


def password_box(doing: str, action: Action, *, is_new: bool) -> list[Element]:
    """The box, which the browser must not fill in for the next person, and its button."""
    box = h(
        "input",
        type="text" if is_new else "password",
        id="password",
        name="password",
        required=True,
        autofocus=is_new,
        autocomplete="off" if is_new else "new-password",
        autocapitalize="off",
        spellcheck="false",
        data_enter="password-button",
    )
    press = button(doing, action, "primary" * is_new, id="password-button", data_takes="password")
    return [h("label.entry", h("span.heading", say("Password")), box), press]


def keeping_line(page: Page) -> list[Node]:
    """It stands for as long as it is true, whatever other notices come and go."""
    if reminder := file_reminder(page):
        if page.workspace.dialog == "teach" and is_teachers_copy(page.experiment):
            return []  # the dialog says it
        save = button(say("Save my teacher's copy"), SaveTeachersCopy(), "small")
        return [h("div.notice.unkept", h("p", reminder), save)]
    warning = _warning(page)
    if not (warning and page.workspace.has_work):
        return []
    keep = button(say("Get a link or a file"), OpenDialog("share"), "small")
    return [h("div.notice.unkept", h("p", warning), keep)]


def file_reminder(page: Page) -> str:
    if not page.workspace.lacks_file:
        return ""
    return say(
        "Save your teacher's copy before you leave. So far, only this browser has your test, notes "
        "and table."
    )


def age(saved: float) -> str:
    """How long ago, roughly."""
    minutes = max(int(time.time() - saved), 0) // 60
    if days := minutes // 1440:
        return say_n("{n} day ago", "{n} days ago", days)
    if hours := minutes // 60:
        return say_n("{n} hour ago", "{n} hours ago", hours)
    return say_n("{n} minute ago", "{n} minutes ago", minutes) if minutes else say("just now")


def _warning(page: Page) -> str:
    if page.drafts.is_refused:
        return say(
            "This browser is not keeping your work: its storage is full or blocked. Take a link "
            "or a file before you leave."
        )
    if page.drafts.may_not_last:
        return say(
            "Inside another site's page, this browser forgets your work when it is closed. Take a "
            "link or a file before you leave."
        )
    return ""
