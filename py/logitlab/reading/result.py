"""What goes into a reading and what comes out of it."""

from msgspec import Struct

from logitlab.base.errors import InputError
from logitlab.base.messages import shorten


class Choices(Struct, frozen=True):
    """What the user picked; None leaves it to the reader.

    A column is a header name in any case, or a number from 1. `header` is "yes" or "no".
    """

    text_column: str | None = None
    label_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: str | None = None


class Layout(Struct, frozen=True):
    """What was understood, for the preview. A field that does not apply is empty."""

    description: str = ""
    columns: tuple[str, ...] = ()
    text_column: str = ""
    label_column: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""
    header: str = ""


class Skipped(Struct, frozen=True):
    """A line that could not be used, shortened for display."""

    line: int
    text: str
    reason: str


class Reading(Struct, frozen=True):
    """Sentences with their labels, and an account of every line that is not among them."""

    texts: tuple[str, ...]
    labels: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    layout: Layout


class Option(Struct, frozen=True):
    """One answer to a question that the reader asks."""

    description: str
    choices: Choices


class ReadingError(InputError):
    """A refusal that comes with what was understood, or with other ways to read the input."""

    def __init__(
        self, message: str, layout: Layout | None = None, options: tuple[Option, ...] = ()
    ) -> None:
        super().__init__(message)
        self.layout = layout
        self.options = options


def listed(names: list[str] | tuple[str, ...], last: str = "and", most: int = 8) -> str:
    """Names as they stand in a message: "a", "b" and "c"."""
    shown = [f'"{shorten(name, 40)}"' for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
