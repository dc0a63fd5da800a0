"""The rows to score, and the table of their answers."""

from typing import Literal, TypeAlias

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Input, Typing

Order: TypeAlias = Literal["row", "text", "answer", "sureness"]


class TypeToScore(Typing, frozen=True):
    """The sentences to score have changed."""

    change = message("typing a sentence to score")


class ClearToScore(Action, frozen=True):
    change = message("removing the rows to score")


class ShowAnswers(Action, frozen=True):
    """Keep the table to one label's rows, or to the unsure ones, or both."""

    label: str = ""
    only_unsure: bool = False


class SearchAnswers(Input, frozen=True):
    value: str = ""


class SortAnswers(Action, frozen=True):
    order: Order
    is_reversed: bool


class TurnPage(Action, frozen=True):
    first: int


class OpenAnswer(Action, frozen=True):
    """Show one row's card, or none."""

    row: int | None


class OpenLabel(Action, frozen=True):
    """Show the labels under one row, or under none."""

    row_id: int | None
