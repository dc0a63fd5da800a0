"""The top of the page: the Lessons menu, Undo and Redo, the notice and progress."""

from logitlab.base.messages import say
from logitlab.base.work import Progress, Wait
from logitlab.experiment import lessons
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h
from logitlab.views.page.brief import lesson_names
from logitlab.workspace.actions.display import Cancel, DismissNotice
from logitlab.workspace.actions.opening import Redo, Undo
from logitlab.workspace.state import Notice, Workspace


def lessons_menu() -> list[Node]:
    """Links, so that they work before Python is up."""

    def entry(name: str) -> Element:
        return h("a", lessons.lesson_title(name), href=f"#lesson={name}")

    entries = [h("li", entry(name)) for name in lesson_names()]
    return [h("ol", entries), h("p", entry(lessons.EXAMPLE))]


def notice_line(notice: Notice | None) -> list[Node]:
    """What just happened, and the way back."""
    if notice is None:
        return []
    return [
        h(
            "div.notice.alert" if notice.is_error else "div.notice",
            h("p", notice.text, role="alert" if notice.is_error else None),
            [button(label, action, "small") for label, action in notice.buttons],
            button("×", DismissNotice(), "quiet", aria_label=say("Dismiss this message")),
            key=notice.text,
        )
    ]


def progress_line(progress: Progress | Wait) -> list[Node]:
    """Long work, with a way to stop it."""
    bar = h("progress", value=round(progress.fraction, 2), max=1, aria_label=progress.doing)
    cancel = button(say("Cancel"), Cancel(), "small")
    return [h("div.progress", h("span", say("{doing}…", doing=progress.doing)), bar, cancel)]


def history_buttons(workspace: Workspace) -> list[Node]:
    """Each says what it would undo or redo."""
    history = workspace.history
    names = [*(step.name for step in history.past), *(way.change for way in workspace.ways_back)]
    undoes = [say("Undo: {change}", change=name) for name in names[-1:]]
    redoes = [say("Redo: {change}", change=change.name) for change in history.future[-1:]]
    return [
        button(
            label,
            action,
            kind,
            title=next(iter(about), None),
            aria_disabled=None if about else "true",
        )
        for label, action, kind, about in (
            (say("Undo"), Undo(), "undo", undoes),
            (say("Redo"), Redo(), "redo", redoes),
        )
    ]
