"""What goes after the `#`, in a shared link and in the address bar."""

from msgspec.structs import replace

from logitlab.classroom.assignment import given_out, is_teachers_copy
from logitlab.experiment import lessons, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import for_sharing
from logitlab.workspace.state import Workspace

# People copy the address bar, so it follows edits for as long as that stays quick.
MAX_ADDRESS_CHARS = 64_000


def to_share(experiment: Experiment) -> Experiment:
    """What Share gives. Only Hand in signs a student's work."""
    if is_teachers_copy(experiment):
        return given_out(experiment)
    return replace(for_sharing(experiment), hand_in=None)


def link_fragment(workspace: Workspace, limit: int = link.MAX_LINK_CHARS) -> str | None:
    """The experiment's link, or None where it is too large for one."""
    name = link.lesson_name(workspace.fragment)
    # A site's own lesson may be of any size, and is short only by name. A built-in one is
    # spelled out like any other experiment, so that its link outlives the lesson's next revision.
    if (
        name
        and name not in lessons.current_revisions()
        and workspace.experiment == workspace.opened
    ):
        return workspace.fragment
    return link.to_fragment(to_share(workspace.experiment), limit)


def address_fragment(workspace: Workspace, *, has_draft: bool = True) -> str:
    """The address bar holds what is on screen, or nothing.

    The browser's history keeps addresses, so a student's holds the assignment without their work,
    unless there is no draft to hold that.
    A teacher's or a student's is marked, so that entering the class's link is never a mere reload.
    """
    if workspace.is_untouched and not workspace.is_teachers:
        return workspace.fragment
    if workspace.is_students and has_draft:
        is_signed = workspace.opened is None or workspace.opened.hand_in
        return ("" if is_signed else workspace.fragment) + link.AT_WORK
    if workspace.is_teachers and not is_teachers_copy(workspace.experiment):
        return link.AT_WORK
    if workspace.owner:  # a teacher's names no edition, as these pass without being kept
        return (link.to_fragment(workspace.experiment, MAX_ADDRESS_CHARS) or "") + link.AT_WORK
    if workspace.problem or workspace.playing or workspace.grip:
        return ""
    return link_fragment(workspace, MAX_ADDRESS_CHARS) or ""
