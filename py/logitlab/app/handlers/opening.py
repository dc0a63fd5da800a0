"""Opening links, lessons and drafts."""

import msgspec
from msgspec.structs import replace

from logitlab.app.context import Context, handles
from logitlab.app.handlers.leaving import leaving_for, owned_draft
from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message, message_n, say
from logitlab.base.work import Fetch, Work
from logitlab.classroom import changes, link_parts
from logitlab.classroom.assignment import as_received
from logitlab.classroom.locking.locks import Owner
from logitlab.experiment import file, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.views.dialogs.drafts import age
from logitlab.workspace.actions.opening import (
    BackToStart,
    OpenAddress,
    OpenDraft,
    Start,
)
from logitlab.workspace.box import showing
from logitlab.workspace.drafts.index import Entry, digest, locks_in, surplus, worth_listing
from logitlab.workspace.history import History
from logitlab.workspace.state import Notice, Problem, Waiting, Workspace


@handles
def start(context: Context, action: Start) -> Work[Workspace]:
    drafts, storage = context.drafts, context.drafts.storage
    storage.may_not_last = action.may_forget
    owner = msgspec.json.decode(action.owner, type=Owner) if action.owner else None
    drafts.keyring.take(owner)
    entries = yield from storage.entries()
    storage.forget(name for name in surplus(entries) if name != action.draft)
    notice, withheld = None, None
    entry = _named(entries, action.draft)
    if entry and (not drafts.keyring.opens(entry.lock) or (entry.is_private and action.is_return)):
        withheld = entry
    elif entry:
        try:
            draft = yield from owned_draft(context, entry)
            drafts.resumed(entry, draft)
            alone = link.shown_alone(action.fragment)[1]
            return replace(draft, is_stopped=action.is_stopped, alone=alone)
        except InputError as error:
            notice = Notice(str(error), is_error=True)
    opened = yield from _follow(context, action.fragment)
    opened = replace(opened, notice=notice or _about_drafts(entries, opened, withheld))
    if owner and not owner.is_teacher and opened.experiment.hand_in:  # from the address alone
        opened = replace(opened, owner=owner)
    if withheld and withheld.is_teachers and not action.is_return:
        lock = next((lock for lock in locks_in(entries) if lock.name == withheld.lock), None)
        opened = replace(opened, dialog="unlock", waiting=Waiting(OpenDraft(withheld.name), lock))
    return replace(opened, history=History(), is_stopped=action.is_stopped)


@handles
def open_address(context: Context, action: OpenAddress) -> Work[Workspace]:
    entries = yield from context.drafts.storage.entries()
    old, entry = context.workspace, _named(entries, action.draft)
    if entry and not entry.is_private:
        return (yield from _leaving_for(context, (yield from owned_draft(context, entry))))
    opened = yield from _leaving_for(context, (yield from _follow(context, action.fragment)))
    left = _named(entries, context.drafts.name) if old.has_way_in and old.has_work else None
    return replace(opened, notice=_about_drafts(entries, opened, entry or left))


@handles
def open_draft(context: Context, action: OpenDraft) -> Work[Workspace]:
    entries = yield from context.drafts.storage.within_reach()
    entry = _named(entries, action.name)
    if entry is None:
        raise InputError("That draft has been deleted.")
    opened = yield from _leaving_for(context, (yield from owned_draft(context, entry)))
    return replace(opened, notice=Notice(say("Your draft is back.")))


@handles
def back_to_start(context: Context, _: BackToStart) -> Workspace:
    now, experiment = context.workspace, lessons.starting_point(context.experiment)
    if experiment is None:
        return now
    fresh = replace(as_received(experiment), hand_in=now.experiment.hand_in)
    return context.new_piece(showing(now, fresh), say("Back at the start."))


def _named(entries: list[Entry], name: str) -> Entry | None:
    return next((entry for entry in entries if entry.name == name), None)


def _leaving_for(context: Context, opened: Workspace) -> Work[Workspace]:
    return leaving_for(context, opened, OpenAddress.change)


def _follow(context: Context, fragment: str) -> Work[Workspace]:
    """What a link carries, or why it cannot be shown, and nothing else in its place."""
    fragment, alone = link.shown_alone(fragment)
    fragment = fragment.removesuffix(link.AT_WORK)
    blank = context.new_piece(Workspace(fragment=fragment, origin=digest(fragment), alone=alone))
    try:
        if fragment.startswith(link_parts.OPENINGS):
            whole = yield from _joined(context, fragment)
            if isinstance(whole, Message):
                return replace(blank, problem=Problem("link", whole, awaits_parts=True))
            return (yield from _follow(context, whole))
        if fragment.startswith(changes.OPENINGS):
            about = _about_hand_in(changes.from_fragment(fragment))
            return replace(blank, problem=Problem("link", about, is_question=True))
        experiment = yield from linked(context, fragment)
    except InputError as error:
        return replace(blank, problem=Problem("link", error.message))
    experiment = as_received(experiment)
    return replace(showing(blank, experiment), opened=experiment)


def linked(context: Context, fragment: str) -> Work[Experiment]:
    """What the link itself holds, or one of the site's own lessons."""
    name = link.lesson_name(fragment) if fragment else lessons.EXAMPLE
    own_lesson = context.folder / "lessons" / f"{name}{file.SUFFIX}"
    if name and name not in lessons.current_revisions():
        yield Fetch(f"lessons/{own_lesson.name}")
    if name and own_lesson.exists() and file.is_experiment(own_lesson):
        return file.load(own_lesson)
    return link.from_link(f"lesson={name}" if name else fragment)


def _joined(context: Context, fragment: str) -> Work[str | Message]:
    """The whole link or, until this browser has been given each of its parts, which it lacks."""
    part = link_parts.read_part(fragment)
    known = yield from context.drafts.link_parts(fragment, part.whole)
    others = list(map(link_parts.read_part, known))
    if missing := link_parts.missing(part, others):
        return message_n(
            "This is part {number} of {total}. Now open or scan part {missing} on this device.",
            "This is part {number} of {total}. Now open or scan parts {missing} on this "
            "device, in any order.",
            len(missing),
            number=part.number,
            total=part.count,
            missing=tuple(map(str, missing)),
        )
    return link_parts.joined(part, others)


def _about_hand_in(work: changes.Changes) -> Message:
    return message(
        "This is the work of {name} for “{title}”. It holds only their changes, so it opens with "
        "the teacher's copy: press “Teach”, and give your password or your file. If it is yours, "
        "send this link to your teacher, and use the assignment's own link to go on working.",
        name=work.hand_in.name,
        title=work.title or message("Untitled"),
    )


def _about_drafts(entries: list[Entry], opened: Workspace, withheld: Entry | None) -> Notice | None:
    """A student's page has no Teach button, so a teacher who lands there is told the other way."""
    if opened.alone:  # a slide is no place to offer the presenter's drafts
        return None
    has_copy = any(entry.copy_of == opened.working_on for entry in entries)
    if opened.is_students and (withheld.is_teachers if withheld else has_copy):
        return Notice(
            say(
                "This is the students' page. The teacher's copy is under “Drafts”, at the foot of "
                "the page."
            )
        )
    return _withheld(withheld) if withheld else _offer(entries, opened)


def _withheld(entry: Entry) -> Notice:
    """How its owner gets back what is not shown to whoever comes next."""
    if entry.is_teachers:
        said = say("The teacher's copy is locked. To open it again, press “Teach”.")
    elif entry.lock:
        said = say("To go on with earlier work, open the assignment and give your name and PIN.")
    elif entry.assignment:
        said = say("To go on with earlier work, open the assignment, then “Drafts”.")
    else:
        said = say("The earlier work is under “Drafts”, at the foot of the page.")
    return Notice(said)


def _offer(entries: list[Entry], opened: Workspace) -> Notice | None:
    """The newest draft that began from this link, or that this link was copied from.

    A teacher's or a student's is never offered: this may be the next person at the computer.
    """
    for entry in (
        () if opened.is_students else worth_listing([e for e in entries if not e.is_private])
    ):
        if opened.origin in (entry.origin, entry.address or None):
            said = say(
                "You have a draft, saved {when}: {summary}.",
                when=age(entry.saved),
                summary=entry.summary,
            )
            return Notice(said, ((say("Open my draft"), OpenDraft(entry.name)),))
    return None
