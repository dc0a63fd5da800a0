"""Parse JSON a piece at a time, so that a large file is never in memory as one text."""

import json
import re
from collections.abc import Iterator

from logitlab.reading.files.decoding import Source
from logitlab.reading.limits import MAX_LINE_CHARS

_SPACE = re.compile(r"[ \t\n]*")
# Numbers stay as they are written: they are labels or identifiers here, never quantities.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


class BrokenJsonError(ValueError):
    """The text stops being JSON at this line."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


class JsonStream:
    """A position in JSON text."""

    def __init__(self, source: Source) -> None:
        self._blocks = source.blocks()
        self._text = ""
        self._at = 0
        self._counted_to = 0
        self._line = 1

    @property
    def line(self) -> int:
        """The number of the present line."""
        self._line += self._text.count("\n", self._counted_to, self._at)
        self._counted_to = self._at
        return self._line

    def peek(self) -> str:
        """The next character after any spaces; "" at the end."""
        while True:
            spaces = _SPACE.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, character: str) -> bool:
        """Step over this character if it is next."""
        found = self.peek() == character
        self._at += found
        return found

    def value(self) -> object:
        """The next whole value."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError):
                if len(self._text) > MAX_LINE_CHARS or not self._read_more():
                    raise BrokenJsonError(self.line) from None
            else:
                # A number at the very end of what has been read may go on in the next block.
                if end + 2 < len(self._text) or not self._read_more():
                    self._at = end
                    return value

    def items(self, closing: str) -> Iterator[None]:
        """Stop before each item of the list or object that starts here."""
        self._at += 1
        while not self.take(closing):
            yield
            if not self.take(",") and self.peek() != closing:
                raise BrokenJsonError(self.line)

    def _read_more(self) -> bool:
        """At least double what is unread, so that a long value is not parsed many times over."""
        more, size = [], 0
        while (
            size <= len(self._text) - self._at and (block := next(self._blocks, None)) is not None
        ):
            more.append(block)
            size += len(block)
        if size:
            self._line = self.line
            self._text = self._text[self._at :] + "".join(more)
            self._at = self._counted_to = 0
        return size > 0


def parse_line(line: str) -> object:
    """The value on one line of JSON Lines, or None if it is broken."""
    try:
        return _DECODER.decode(line.removesuffix(","))
    except (ValueError, RecursionError):
        return None
