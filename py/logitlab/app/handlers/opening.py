"""Opening links, lessons and drafts."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.undo import replacing
from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work
from logitlab.experiment import file, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.views.page.header import age
from logitlab.workspace.actions.opening import (
    BackToStart,
    DeleteDrafts,
    OpenAddress,
    OpenDraft,
    Start,
)
from logitlab.workspace.box import showing
from logitlab.workspace.drafts import Entry, digest
from logitlab.workspace.state import Notice, Problem, Workspace


@handles
def start(context: Context, action: Start) -> Work[Workspace]:
    context.forgotten += context.drafts.drop_surplus()
    entry = _left_at(context, action.fragment, action.draft)
    if entry is None:
        return _offering_draft(context, (yield from _follow(context, action.fragment)))
    try:
        workspace = yield from context.drafts.read(entry)
    except InputError as error:
        opened = yield from _follow(context, action.fragment)
        return replace(opened, notice=Notice(str(error), is_error=True))
    # A duplicated tab knows the same draft, and must not write over it.
    return workspace if action.reloaded else replace(workspace, draft=context.drafts.new_name())


@handles
def open_address(context: Context, action: OpenAddress) -> Work[Workspace]:
    if _left_at(context, action.fragment, action.draft):
        return (yield from open_draft(context, OpenDraft(action.draft)))
    opened = yield from _follow(context, action.fragment)
    old = context.workspace
    if old.is_untouched and old.earlier is None:
        return _offering_draft(context, opened)
    return _offering_draft(context, replacing(context, opened, "This replaced your work."))


@handles
def open_draft(context: Context, action: OpenDraft) -> Work[Workspace]:
    if action.name not in context.drafts.entries:
        return context.workspace
    workspace = yield from context.drafts.read(context.drafts.entries[action.name])
    return replacing(context, workspace, "Your draft is back.")


@handles
def delete_drafts(context: Context, _: DeleteDrafts) -> Workspace:
    context.forgotten += context.drafts.entries
    context.drafts.entries.clear()
    message = "Deleted. The work on screen gets a new draft if you change it."
    return replace(context.workspace, earlier=None, notice=None, dialog_message=message)


@handles
def back_to_start(context: Context, _: BackToStart) -> Workspace:
    now, experiment = context.workspace, lessons.starting_point(context.experiment)
    if experiment is None:
        return now
    return replacing(context, showing(now, as_received(experiment)), "Back at the start.")


def as_received(experiment: Experiment) -> Experiment:
    """A student's copy of an assignment remembers how it was set."""
    is_assignment = experiment.brief is not None and experiment.brief.kind == "assignment"
    if is_assignment and experiment.start is None and experiment.private is None:
        return replace(experiment, start=experiment)
    return experiment


def _left_at(context: Context, fragment: str, draft: str) -> Entry | None:
    """The draft, unless the address has since been given another link."""
    entry = context.drafts.entries.get(draft)
    return entry if entry and digest(fragment) in ("", entry.address) else None


def _follow(context: Context, fragment: str) -> Work[Workspace]:
    """What a link carries, or why it cannot be shown, and nothing else in its place."""
    blank = Workspace(fragment=fragment, origin=digest(fragment), draft=context.drafts.new_name())
    name = link.lesson_name(fragment) if fragment else lessons.EXAMPLE
    own_lesson = context.folder / "lessons" / f"{name}{file.SUFFIX}"
    if name and name not in lessons.current_revisions():
        yield Fetch(f"lessons/{own_lesson.name}")
    try:
        if name and own_lesson.exists() and file.is_experiment(own_lesson):
            experiment = file.load(own_lesson)
        else:
            experiment = link.from_link(f"lesson={name}" if name else fragment)
    except InputError as error:
        return replace(blank, opened=blank.experiment, problem=Problem("link", str(error)))
    experiment = as_received(experiment)
    return replace(showing(blank, experiment), opened=experiment)


def _offering_draft(context: Context, workspace: Workspace) -> Workspace:
    """Mention the newest draft that began from this link, or that this link was copied from."""
    for entry in context.drafts.newest_first():
        if entry.is_private and workspace.fragment:
            continue  # a student may be opening the class's link at the teacher's computer
        if entry.has_work and workspace.origin in (entry.origin, entry.address or None):
            offer = ("Open my draft", OpenDraft(name=entry.name))
            others = workspace.notice.buttons if workspace.notice else ()
            text = f"You have a draft from {age(entry.saved)}: {entry.summary}."
            return replace(workspace, notice=Notice(text, (offer, *others)))
    return workspace
