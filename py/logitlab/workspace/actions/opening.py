"""Opening links and drafts, and moving through the history."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action


class Start(Action, frozen=True):
    """The page has loaded. `draft` is the one that this tab was last working on."""

    can_be_cancelled = False

    fragment: str
    draft: str = ""
    is_stopped: bool = False  # training it has crashed Python before
    may_forget: bool = False  # the browser drops its storage when it is closed
    owner: str = ""  # see `Kept`
    is_return: bool = False  # by Back or a reopened tab, so perhaps somebody else


class OpenAddress(Action, frozen=True):
    """A lesson was chosen, a link pasted, or Back pressed. `draft` was left at that address."""

    change = message("opening a lesson, a link or a draft")

    fragment: str
    draft: str = ""


class OpenDraft(Action, frozen=True):
    """Go on with an earlier draft."""

    name: str


class DeleteDrafts(Action, frozen=True):
    """All that are not part of an assignment."""

    is_sure: bool = False


class DeleteDraft(Action, frozen=True):
    name: str
    is_sure: bool = False


class BackToStart(Action, frozen=True):
    """The lesson as it opened, or the assignment as it was set."""

    change = message("going back to the start")


class Undo(Action, frozen=True):
    pass


class Redo(Action, frozen=True):
    pass
