"""Opening links, lessons and drafts."""

from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.work import Fetch, Work
from logitlab.experiment import file, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.views.dialogs.drafts import age
from logitlab.workspace.actions.opening import (
    BackToStart,
    DeleteDrafts,
    OpenAddress,
    OpenDraft,
    Start,
)
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.index import Entry, digest, worth_listing
from logitlab.workspace.history import Change, History
from logitlab.workspace.state import Notice, Problem, Workspace


@handles
def start(context: Context, action: Start) -> Work[Workspace]:
    drafts = context.drafts
    drafts.may_not_last = action.may_forget
    entries = yield from drafts.entries()
    drafts.forget_surplus(entries, but=action.draft)
    notice = None
    if entry := _named(entries, action.draft):
        try:
            return replace((yield from drafts.resume(entry)), is_stopped=action.is_stopped)
        except InputError as error:
            notice = Notice(str(error), is_error=True)
    opened = yield from _follow(context, action.fragment)
    notice = notice or _offer(entries, opened)
    return replace(opened, history=History(), notice=notice, is_stopped=action.is_stopped)


@handles
def open_address(context: Context, action: OpenAddress) -> Work[Workspace]:
    entries = yield from context.drafts.entries()
    if entry := _named(entries, action.draft):
        return (yield from _leaving_for(context, (yield from context.drafts.open(entry))))
    opened = yield from _leaving_for(context, (yield from _follow(context, action.fragment)))
    return replace(opened, notice=_offer(entries, opened))


@handles
def open_draft(context: Context, action: OpenDraft) -> Work[Workspace]:
    entry = _named((yield from context.drafts.entries()), action.name)
    if entry is None:
        raise InputError("That draft has been deleted.")
    opened = yield from _leaving_for(context, (yield from context.drafts.open(entry)))
    return replace(opened, notice=Notice(say("Your draft is back.")))


@handles
def delete_drafts(context: Context, _: DeleteDrafts) -> Workspace:
    context.drafts.forget_all()
    said = say("Deleted. The work on screen gets a new draft if you change it.")
    return replace(context.workspace, history=History(), notice=None, dialog_message=said)


@handles
def back_to_start(context: Context, _: BackToStart) -> Workspace:
    now, experiment = context.workspace, lessons.starting_point(context.experiment)
    if experiment is None:
        return now
    return context.new_piece(showing(now, as_received(experiment)), say("Back at the start."))


def as_received(experiment: Experiment) -> Experiment:
    """A student's copy of an assignment remembers how it was set."""
    is_assignment = experiment.brief is not None and experiment.brief.kind == "assignment"
    if is_assignment and experiment.start is None and experiment.private is None:
        return replace(experiment, start=experiment)
    return experiment


def _named(entries: list[Entry], name: str) -> Entry | None:
    return next((entry for entry in entries if entry.name == name), None)


def _leaving_for(context: Context, opened: Workspace) -> Work[Workspace]:
    """Undo leads back to the user's own work, however many lessons were looked at since."""
    old, history = context.workspace, context.workspace.history
    if history.future:
        yield from context.drafts.set_aside(old)
    if old.has_work and old.settled != opened.settled:
        history = history.after(
            Change(OpenAddress.change, (yield from context.drafts.snapshot(old)))
        )
    return replace(opened, history=history.joining(opened.history))


def _follow(context: Context, fragment: str) -> Work[Workspace]:
    """What a link carries, or why it cannot be shown, and nothing else in its place."""
    blank = context.new_piece(Workspace(fragment=fragment, origin=digest(fragment)))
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
        return replace(blank, problem=Problem("link", error.message))
    experiment = as_received(experiment)
    return replace(showing(blank, experiment), opened=experiment)


def _offer(entries: list[Entry], opened: Workspace) -> Notice | None:
    """The newest draft that began from this link, or that this link was copied from."""
    for entry in worth_listing(entries):
        if entry.is_private and opened.fragment:
            continue  # a student may be opening the class's link at the teacher's computer
        if opened.origin in (entry.origin, entry.address or None):
            said = say(
                "You have a draft, saved {when}: {summary}.",
                when=age(entry.saved),
                summary=entry.summary,
            )
            return Notice(said, ((say("Open my draft"), OpenDraft(entry.name)),))
    return None
