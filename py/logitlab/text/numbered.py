"""Lines numbered like "1: ..." or "1, ...", where only the counting shows that 1 is no label."""

import re
from collections.abc import Iterator

from logitlab.text.decoding import Source

_NUMBER = re.compile(r"\s*(\d{1,7})(?:\s*[:,;|]|\s+[-–—]|\s)\s*")


def is_numbered(lines: list[str]) -> bool:
    """Whether these first lines count up from 0 or 1."""
    numbers = [int(match[1]) for line in lines[:30] if (match := _NUMBER.match(line))]
    if len(numbers) < max(4, 0.8 * len(lines[:30])) or numbers[0] > 1:
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


class WithoutNumbers(Source):
    """Another source, less the number at the start of each line."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.ends_mid_line = source.ends_mid_line

    def lines(self) -> Iterator[list[str]]:
        """The lines, some at a time."""
        for lines in self._source.lines():
            self.done = self._source.done
            yield [
                line[match.end() :] if (match := _NUMBER.match(line)) else line for line in lines
            ]
