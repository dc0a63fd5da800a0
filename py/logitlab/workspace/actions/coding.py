"""Writing and running one's own code."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Typing


class TypeCode(Typing, frozen=True):
    """The editor has changed."""

    change = message("typing code")


class ReplaceCode(Action, frozen=True):
    """Start from empty functions, or from the built-in ones."""

    change = message("replacing the code")

    from_scratch: bool = False


class RunCode(Action, frozen=True):
    """`value` is what the editor held when Run was pressed."""

    value: str = ""


class StopCode(Action, frozen=True):
    """Throw the sandbox away."""


class FinishCode(Action, frozen=True):
    """The sandbox has answered. `value` is untrusted."""

    value: str = ""
