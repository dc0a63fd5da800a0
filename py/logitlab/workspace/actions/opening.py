"""Opening links and drafts, and moving through the history."""

from logitlab.workspace.actions import Action


class Start(Action, frozen=True):
    """The page has loaded. `draft` is the one that this tab was last working on."""

    fragment: str
    draft: str = ""
    reloaded: bool = False


class OpenAddress(Action, frozen=True):
    """A lesson was chosen, a link pasted, or Back pressed. `draft` was left at that address."""

    fragment: str
    draft: str = ""


class OpenDraft(Action, frozen=True):
    """Go on with an earlier draft."""

    name: str


class DeleteDrafts(Action, frozen=True):
    """Leave nothing on a shared computer."""


class BackToStart(Action, frozen=True):
    """The lesson as it opened, or the assignment as it was set."""


class Undo(Action, frozen=True):
    """Swap with the earlier workspace, so that a second undo is a redo."""
