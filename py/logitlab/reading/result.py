"""What goes into a reading and what comes out of it."""

from collections.abc import Iterable
from itertools import compress
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, Slot, shorten
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Role, Table

Purpose: TypeAlias = Literal["train", "score"]


class Choices(Struct, frozen=True):
    """What the user picked; None leaves it to the reader.

    A column is a header name in any case, or a number from 1. `header` is "yes" or "no".
    """

    text_column: str | None = None
    label_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: str | None = None
    roles: tuple[tuple[str, Role], ...] = ()


class Request(Struct, frozen=True):
    """`known` holds the keys of the labels that are `expected`, with the open model's columns."""

    choices: Choices = Choices()
    known: frozenset[str] = frozenset()
    is_scoring: bool = False
    is_file: bool = False
    expected: tuple[tuple[str, Role], ...] = ()
    open_line: int = 0  # someone may still be typing it


class Layout(Struct, frozen=True):
    """What was understood, for the pickers. A field that does not apply is empty.

    `columns` are the names that `Choices` takes, and the `preview` is the first rows' cells.
    """

    description: Message = Message("")
    columns: tuple[str, ...] = ()
    text_column: str = ""
    label_column: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""
    header: str = ""
    separator: str = ""
    roles: tuple[Role, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()
    workbook: bool = False

    def with_roles(self, roles: tuple[Role, ...]) -> "Layout":
        names = dict(zip(roles, self.columns, strict=False))
        text, label = names.get("text", ""), names.get("label", "")
        return replace(self, roles=roles, text_column=text, label_column=label)


class Skipped(Struct, frozen=True):
    """A line that is not learned from, shortened for display.

    An `unlabelled` one is in the table and lacks only its label. The others could not be used.
    """

    line: int
    text: str
    reason: Message
    unlabelled: bool = False


class Reading(Struct, frozen=True):
    """The rows, the line on which each starts, and an account of those not learned from."""

    table: Table
    lines: tuple[int, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[Message, ...]
    layout: Layout
    sheet: Sheet | None = None  # where the table has a row for each of its rows

    @property
    def texts(self) -> tuple[str, ...]:
        """Of the labelled rows only."""
        return tuple(compress(self.table.texts, self.table.labels))

    @property
    def labels(self) -> tuple[str, ...]:
        """Of the labelled rows only."""
        return tuple(filter(None, self.table.labels))

    def also_skipping(self, more: Iterable[Skipped]) -> "Reading":
        return replace(self, skipped=tuple(sorted([*self.skipped, *more], key=lambda s: s.line)))


class Option(Struct, frozen=True):
    """One answer to a question that the reader asks."""

    description: Message
    choices: Choices


class ReadingError(InputError):
    """A refusal that comes with what was understood, or with other ways to read the input."""

    def __init__(
        self,
        text: str | Message,
        layout: Layout | None = None,
        options: tuple[Option, ...] = (),
        /,
        **slots: Slot,
    ) -> None:
        super().__init__(text, **slots)
        self.layout, self.options = layout, options


class QuestionError(ReadingError):
    """Any of the columns with these `names` could have this `role`. The layout has a guess."""

    def __init__(self, question: Message, layout: Layout, role: Role, names: list[str]) -> None:
        super().__init__(question, layout)
        self.role, self.names = role, names


class NoLabelsError(ReadingError):
    """The input has no labels at all. It can still be read for scoring."""


def by_place(roles: Iterable[Role]) -> tuple[tuple[str, Role], ...]:
    """A role for each column in turn, as `Choices` takes them."""
    return tuple((f"Column {number}", role) for number, role in enumerate(roles, 1))


def shortened(names: Iterable[str]) -> tuple[str, ...]:
    """Labels, names or cells, to be listed in a message."""
    return tuple(shorten(name, 40) for name in names)
