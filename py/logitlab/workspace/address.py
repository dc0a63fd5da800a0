"""What goes after the `#`, in a shared link and in the address bar."""

from logitlab.experiment import lessons, link
from logitlab.workspace.state import Workspace

# People copy the address bar, so it follows edits for as long as that stays quick.
MAX_ADDRESS_CHARS = 64_000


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
    return link.to_fragment(workspace.experiment, limit)


def address_fragment(workspace: Workspace) -> str:
    """The address bar holds what is on screen, or nothing."""
    if workspace.is_untouched:
        return workspace.fragment
    if workspace.problem or workspace.playing or workspace.grip:
        return ""
    return link_fragment(workspace, MAX_ADDRESS_CHARS) or ""
