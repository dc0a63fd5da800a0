"""What a user can do: one type for each action.

A view puts an action on a control, the page sends it back with the control's `value` or `files`
filled in, and the handler that takes this type returns the next workspace.
"""

import re

from msgspec import Struct


def _tag(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Action(Struct, frozen=True, tag=_tag, tag_field="do"):
    """`SetField` is spelled `{"do": "set_field", ...}`."""


class OpenedFile(Struct, frozen=True):
    """A file that the user chose or dropped."""

    name: str
    path: str
