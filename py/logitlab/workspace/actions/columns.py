"""Choosing what a table's columns are for, and scoring a row of measurements."""

from logitlab.base.messages import message
from logitlab.reading.table import Role
from logitlab.workspace.actions import Action, Input
from logitlab.workspace.actions.files import Use


class SetRole(Action, frozen=True):
    """Give the table's column at `place` another role."""

    change = message("changing a column's use")

    place: int
    value: Role = "carried"
    use: Use = "train"


class FillIn(Input, frozen=True):
    """A field of the form for one row to score has changed."""

    change = message("typing a row to score")

    column: str
    value: str = ""
