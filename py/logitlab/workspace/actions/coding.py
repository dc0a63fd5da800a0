"""Writing and running one's own code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Typing

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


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

    def applied(self, workspace: Workspace) -> Workspace:
        trial = workspace.trial
        if not trial or trial.state != "running":
            return workspace
        return replace(workspace, trial=trial.stopped())


class FinishCode(Action, frozen=True):
    """The sandbox has answered. `value` is untrusted."""

    value: str = ""
