"""The top of the page: the Lessons menu, the notice, progress, and the list of drafts."""

import time

from logitlab.base.work import Progress
from logitlab.experiment import lessons
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Node, h, hint
from logitlab.views.kit.numbers import plural
from logitlab.views.page.brief import lesson_names
from logitlab.views.screen import Page
from logitlab.workspace.actions.display import Cancel, DismissNotice
from logitlab.workspace.actions.opening import DeleteDrafts, OpenDraft
from logitlab.workspace.state import Notice


def lessons_menu() -> list[Node]:
    """Links, so that they work before Python is up."""
    found = [(name, lessons.load_lesson(name)) for name in lesson_names()]
    entries = [
        h("li", h("a", lesson.brief.title, href=f"#lesson={name}"))
        for name, lesson in found
        if lesson and lesson.brief
    ]
    example = h("a", "The opening example", href=f"#lesson={lessons.EXAMPLE}")
    return [h("ol", entries), h("p", example)]


def notice_line(notice: Notice | None) -> list[Node]:
    """What just happened, and the way back."""
    if notice is None:
        return []
    return [
        h(
            "div.notice.alert" if notice.is_error else "div.notice",
            h("p", notice.text, role="alert" if notice.is_error else None),
            [button(label, action, "small") for label, action in notice.buttons],
            button("×", DismissNotice(), "quiet", aria_label="Dismiss this message"),
            key=notice.text,
        )
    ]


def progress_line(progress: Progress) -> list[Node]:
    """Long work, with a way to stop it."""
    bar = h("progress", value=round(progress.fraction, 2), max=1, aria_label=progress.doing)
    cancel = button("Cancel", Cancel(), "small")
    return [h("div.progress", h("span", f"{progress.doing}…"), bar, cancel)]


def drafts_dialog(page: Page) -> list[Node]:
    """Work that this browser has kept."""
    entries = [
        h(
            "li.row",
            h("span", h("bdi", entry.summary), h("small", f" {age(entry.saved)}")),
            button("Open", OpenDraft(name=entry.name), "small"),
        )
        for entry in page.drafts
        if entry.has_work and entry.name != page.workspace.draft
    ]
    return [
        dialog(
            "Drafts in this browser",
            h("ul.drafts", entries) if entries else h("p", "There are no earlier drafts."),
            hint(
                "Your work is kept on this device as you go, and nowhere else. On a shared "
                "computer, delete the drafts before you leave."
            ),
            h("div.row", button("Delete all drafts", DeleteDrafts())),
            h("p.done", page.workspace.dialog_message, role="status"),
        )
    ]


def age(saved: float) -> str:
    """How long ago, roughly."""
    seconds = time.time() - saved
    for length, unit in ((86_400, "day"), (3_600, "hour"), (60, "minute")):
        if seconds >= length:
            return f"{plural(int(seconds // length), unit)} ago"
    return "just now"
