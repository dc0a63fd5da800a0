"""Sources seen through a filter, which removes what surrounds the data and keeps line numbers."""

import re
from collections.abc import Iterator

from logitlab.base.messages import Message, shorten
from logitlab.reading.collector import too_many_rows
from logitlab.reading.files.decoding import Source
from logitlab.reading.limits import MAX_ROWS
from logitlab.reading.lines.forms import LABEL_FIELD
from logitlab.reading.result import Skipped

_NUMBER = re.compile(r"\s*(\d{1,7})(?:\s*[:,;|]|\s+[-–—]|\s)\s*")
_FENCE = re.compile(r"\s*```\w*\s*")
_BEFORE_FENCE = re.compile(r'(?:[^"\t\n]*\n){0,6}?```\w* *\n')
_COMMENTS_THEN_JSON = re.compile(r'(?:(?:#|//).*\n\s*)+(?:\[\s*)?\{\s*"')
_LABEL_LINE = re.compile(rf"\s*{LABEL_FIELD}")


class _Filtered(Source):
    def __init__(self, source: Source) -> None:
        self._source = source
        self.ends_mid_line = source.ends_mid_line

    def blocks(self) -> Iterator[str]:
        return ("\n".join([*lines, ""]) for lines in self.lines())

    def _unfiltered(self) -> Iterator[list[str]]:
        for lines in self._source.lines():
            self.done = self._source.done
            yield lines


class WithoutNumbers(_Filtered):
    """Lines numbered like "1: ..." or "1, ...", where only the counting shows 1 is no label."""

    @staticmethod
    def suits(head: list[str]) -> bool:
        """Whether these first lines count up from 0 or 1."""
        numbers = [int(match[1]) for line in head[:30] if (match := _NUMBER.match(line))]
        if len(numbers) < max(4, 0.8 * len(head[:30])) or numbers[0] > 1:
            return False
        return numbers == list(range(numbers[0], numbers[0] + len(numbers)))

    def lines(self) -> Iterator[list[str]]:
        """The lines without their numbers."""
        for lines in self._unfiltered():
            yield [line[m.end() :] if (m := _NUMBER.match(line)) else line for line in lines]


class JoinedFields(_Filtered):
    """A sentence on one line, and "Label: ..." on the next."""

    @staticmethod
    def suits(head: list[str]) -> bool:
        """Whether about every other line gives a label, and never two in a row."""
        places = {at for at, line in enumerate(head) if _LABEL_LINE.match(line)}
        is_alternate = 0 not in places and not any(at + 1 in places for at in places)
        return is_alternate and len(places) > max(1, 0.4 * len(head))

    def lines(self) -> Iterator[list[str]]:
        """The lines, with each label moved up beside its sentence."""
        joined: list[str] = []
        for lines in self._unfiltered():
            for line in lines:
                if joined and joined[-1].strip() and _LABEL_LINE.match(line):
                    joined[-1:] = [f"{joined[-1]} {line}", ""]
                else:
                    joined.append(line)
            yield joined[:-1]
            del joined[:-1]
        yield joined


class CodeOnly(_Filtered):
    """The inside of a ``` block, as chatbots write it, or JSON with comments above it."""

    def __init__(self, source: Source, start: str) -> None:
        super().__init__(source)
        self._starts_inside = not _BEFORE_FENCE.match(start)
        self.skipped: dict[int, Skipped] = {}

    @staticmethod
    def suits(start: str) -> bool:
        """Whether a text that starts like this has such a wrapping."""
        if opening := _BEFORE_FENCE.match(start):
            # Labelled lines above a block mean that the block is not where the data is.
            return sum(bool(line.strip()) for line in opening[0].split("\n")) <= 3
        return bool(_COMMENTS_THEN_JSON.match(start))

    def lines(self) -> Iterator[list[str]]:
        """The lines, with those outside left blank and listed in `skipped`."""
        is_inside, number = self._starts_inside, 0
        for lines in self._unfiltered():
            kept = []
            for line in lines:
                number += 1
                is_fence = bool(_FENCE.fullmatch(line))
                is_inside ^= is_fence
                is_comment = self._starts_inside and line.startswith(("#", "//"))
                is_data = is_inside and not is_fence and not is_comment
                kept.append(line if is_data else "")
                if not (is_data or is_fence) and line.strip():
                    self.skipped[number] = Skipped(
                        number, shorten(line), Message("It is outside the data.")
                    )
            if len(self.skipped) > MAX_ROWS:
                raise too_many_rows()
            yield kept
