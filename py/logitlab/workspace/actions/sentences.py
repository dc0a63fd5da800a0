"""Typing labelled sentences, and correcting one."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, Typing


class TypeSentences(Typing, frozen=True):
    """The box has changed. Columns that were picked hold for as long as its first line does."""


class Relabel(Action, frozen=True):
    """Give the sentence at this place in the table another label."""

    change = message("relabelling a sentence")
    can_be_cancelled = False

    row: int
    label: str = ""
