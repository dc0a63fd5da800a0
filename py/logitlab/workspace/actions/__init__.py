"""What a user can do: one type for each action.

A view puts an action on a control, the page sends it back with the control's `value` or `files`
filled in, and the next workspace is made. A plain edit does that itself, in `applied`. An action
that needs a model, a file or the browser has a handler in app/handlers. All that the lab and the
history need to know of an action is said here, by its type.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from logitlab.base.messages import Message, message
from logitlab.workspace.typed_text import loses_much

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace

Timing = Literal[
    "in turn",
    "aside",  # about what is on screen, so it neither waits for other work nor disturbs it
    "frame",  # of Play
    "interrupting",  # drops the waiting actions that can be cancelled
]


def _tag(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=_tag, tag_field="do"):
    """`SetField` is spelled `{"do": "set_field", ...}`."""

    # Translators: this and its like name a change, after "Undo:" or "Undone:".
    change: ClassVar[Message] = message("the last change")
    timing: ClassVar[Timing] = "in turn"
    can_be_cancelled: ClassVar[bool] = True
    is_once: ClassVar[bool] = False  # a double click on its button is one press

    resent: int = 0  # the number that it had before a reload, which it may or may not have outlived

    def applied(self, workspace: Workspace) -> Workspace:
        raise NotImplementedError

    @property
    def aim(self) -> object:
        """Changes in a row with the same aim, other than None, are undone together."""
        return None

    @property
    def ends_burst(self) -> bool:
        return False

    @property
    def is_slight(self) -> bool:
        """Whether making this change again is less trouble than finding it among the drafts."""
        return False

    def absorbing(self, earlier: Action) -> Action | None:
        """One action in place of `earlier` and then this one, if that comes to the same."""
        return None


class Input(Action, frozen=True, kw_only=True):
    """Takes a control's `value` at each key or move. The last of them, or a paste, is final."""

    is_final: bool = True

    @property
    def aim(self) -> object:
        moving = ("value", "before", "is_final", "resent")
        return type(self), [value for name, value in asdict(self).items() if name not in moving]

    @property
    def ends_burst(self) -> bool:
        return self.is_final

    @property
    def text(self) -> str:
        return str(getattr(self, "value", ""))

    @property
    def is_slight(self) -> bool:
        return not loses_much(self.text, "")

    def absorbing(self, earlier: Action) -> Action | None:
        if not isinstance(earlier, Input) or earlier.aim != self.aim:
            return None
        return None if loses_much(earlier.text, self.text) else self


class Typing(Input, frozen=True, kw_only=True):
    """A text box went from `before` to `value`."""

    change = message("typing")
    can_be_cancelled = False

    value: str = ""
    before: str | None = None

    @property
    def is_slight(self) -> bool:
        return False

    def absorbing(self, earlier: Action) -> Action | None:
        if not isinstance(earlier, Typing) or self.before not in (None, earlier.value):
            return None
        joined = self if self.before is None else replace(self, before=earlier.before)
        return joined if super().absorbing(earlier) else None


class OpenedFile(Struct, frozen=True):
    """A file that the user chose or dropped."""

    name: str
    path: str
