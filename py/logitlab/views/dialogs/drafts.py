"""The Drafts dialog, and the line that says when work will not last."""

import time

from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.views.dialogs.classroom.parts import foot, go
from logitlab.views.dialogs.classroom.password import ways_in
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import OpenAssignment, SaveTeachersCopy
from logitlab.workspace.actions.display import CloseDialog
from logitlab.workspace.actions.opening import DeleteDraft, DeleteDrafts, OpenDraft
from logitlab.workspace.drafts.index import Entry, worth_listing


def drafts_dialog(page: Page) -> Work[list[Node]]:
    """Work that this browser has kept, whichever tab it was done in."""
    storage, own = page.drafts.storage, ("", page.workspace.working_on)
    # An earlier format left work with no name unlocked, and listed it with its assignment alone.
    reached = [entry for entry in (yield from storage.within_reach()) if entry.assignment in own]
    locked = [e for e in (yield from storage.entries()) if e.has_work and e not in reached]
    rows = [
        draft_row(
            page,
            entry,
            button(say("Open"), OpenDraft(entry.name), "small"),
            button("×", DeleteDraft(entry.name), "quiet", aria_label=say("Delete this draft")),
        )
        for entry in worth_listing(reached)
        if entry.name != page.drafts.name
    ]
    if any(entry.is_teachers for entry in locked):
        said = say("A teacher's copy, locked")
        rows.append(h("li.stack", h("span", said), (yield from ways_in(page))))
    if any(not entry.is_teachers for entry in locked):
        said = say("Students' work, locked. Open the assignment, then give your name and PIN.")
        rows.append(h("li.row", h("span", said)))
    promise = say(
        "Drafts are in this browser and nowhere else. They go when its data is cleared, when a "
        "private window closes, and in Safari after a week without a visit. Keep a link or a file "
        "of what matters."
    )
    return [
        dialog(
            say("Drafts in this browser"),
            h("ul.drafts", rows) if rows else h("p", say("There are no earlier drafts.")),
            hint(_warning(page) or promise),
            h("div.row", button(say("Delete all drafts"), DeleteDrafts())),
            outcome(page),
        )
    ]


def deleting_dialog(page: Page) -> list[Node]:
    if (waiting := page.workspace.waiting) is None:
        return []
    keep = button(say("Cancel"), CloseDialog(), autofocus=True)
    buttons = foot(keep, button(say("Delete"), waiting.action))
    return [dialog(say("Are you sure?"), h("p", waiting.question), buttons)]


def draft_row(page: Page, entry: Entry, *buttons: Child) -> Element:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.saved))
    about = say("Undone, {when}", when=when) if entry.is_undone else when
    summary = h("span", h("bdi", page.drafts.storage.summary(entry)), " ", h("small", about))
    return h("li.row", summary, h("div.row.fill", *buttons), key=entry.name)


def keeping_line(page: Page) -> list[Node]:
    """It stands for as long as it is true, whatever other notices come and go."""
    workspace = page.workspace
    is_pool = workspace.record.copy and not is_teachers_copy(page.experiment)
    back = button(say("Back to the assignment"), OpenAssignment(workspace.teaching), "small")
    pooled = h("div.notice", h("p", say("This is the class's pooled data.")), back)
    return nodes(pooled if is_pool else None, _unkept(page))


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


def _unkept(page: Page) -> Element | None:
    workspace = page.workspace
    if workspace.lacks_password:
        words = say(
            "This teacher's copy is from an earlier version. Lock it anew to go on with it."
        )
        remedy = go(say("Choose a password"), "password", "small")
    elif words := file_reminder(page):
        if workspace.dialog == "teach" and is_teachers_copy(page.experiment):
            return None  # the dialog says it
        remedy = button(say("Save my teacher's copy"), SaveTeachersCopy(), "small")
    else:
        words, remedy = _warning(page), go(say("Get a link or a file"), "share", "small")
    return h("div.notice.unkept", h("p", words), remedy) if words else None


def _warning(page: Page) -> str:
    if page.drafts.storage.is_refused:
        return say(
            "This browser is not keeping your work: its storage is full or blocked. Take a link "
            "or a file before you leave."
        )
    if page.drafts.storage.may_not_last:
        return say(
            "Inside another site's page, this browser forgets your work when it is closed. Take a "
            "link or a file before you leave."
        )
    return ""
