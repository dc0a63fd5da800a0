"""What goes into a reading and what comes out of it."""

from collections.abc import Iterable
from itertools import compress
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, shorten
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
    """What the caller asks for. `known` holds the keys of the labels that it expects."""

    choices: Choices = Choices()
    known: frozenset[str] = frozenset()
    is_scoring: bool = False
    is_file: bool = False


class Layout(Struct, frozen=True):
    """What was understood, for the pickers. A field that does not apply is empty.

    `columns` are the names that `Choices` takes. A question comes with a `preview` of some rows.
    `all_text` are the places of the columns that a workbook held as text, digits or not.
    `text_among_typed` are the cells of its other columns that were text, each after its place.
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
    all_text: tuple[int, ...] = ()
    text_among_typed: tuple[tuple[int, str], ...] = ()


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
        self, problem: Message, layout: Layout | None = None, options: tuple[Option, ...] = ()
    ) -> None:
        super().__init__(problem)
        self.layout = layout
        self.options = options


class NoLabelsError(ReadingError):
    """The input has no labels at all. It can still be read for scoring."""


def shortened(names: Iterable[str]) -> tuple[str, ...]:
    """Labels, names or cells, to be listed in a message."""
    return tuple(shorten(name, 40) for name in names)
