"""Labelled sentences as lines for the text box, which `read_text` gives back exactly."""

import json
import re
from collections.abc import Sequence

from logitlab.base.work import finish
from logitlab.reading.reader import read_text
from logitlab.reading.result import ReadingError

# What a text box would change or hide.
_HIDDEN = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_USUAL_LABEL = re.compile(r"(?:[-+]?\w|[^\0-\xff\s\ufeff])(?:[^\0-\x1f\x7f-\x9f:,;|]*[^\s.])?")
_QUOTES = ('"', "“", "'", "‘", "«")


def write_lines(texts: Sequence[str], labels: Sequence[str]) -> str:
    """`label: sentence` lines. A label that could be misread is put in square brackets."""
    rows = list(zip(texts, labels, strict=True))
    bracketed = {label for label in set(labels) if not _USUAL_LABEL.fullmatch(label)}
    for _ in range(2):
        written = _lines(rows, bracketed)
        misread = _misread(written, rows)
        if not misread:
            return written
        bracketed |= misread
    return _lines(rows, set(labels))


def _misread(written: str, rows: list[tuple[str, str]]) -> set[str]:
    """The labels of the rows that do not come back, now or when someone adds a line."""
    for added in ("", "extra: one more line\n", "one more line, extra\n") if rows else ():
        try:
            reading = finish(read_text(written + added))
        except ReadingError:
            return {label for _, label in rows}
        found = list(zip(reading.texts, reading.labels, strict=True))
        if found != rows + [("one more line", "extra")] * bool(added):
            return {label for _, label in set(rows) - set(found) or rows}
    return set()


def _lines(rows: list[tuple[str, str]], bracketed: set[str]) -> str:
    starts = {label: _in_brackets(label) for label in bracketed}
    return "".join(
        f"{starts.get(label, label)}: {text if _is_plain(text) else _quoted(text)}\n"
        for text, label in rows
    )


def _in_brackets(label: str) -> str:
    is_simple = _is_plain(label) and set(label).isdisjoint('[]"')
    return f"[{label if is_simple else _quoted(label)}]"


def _is_plain(text: str) -> bool:
    is_in_quotes = text.startswith(_QUOTES) and not text[-1].isalnum() and text[-1] not in ".!?"
    return bool(text) and text == text.strip() and not is_in_quotes and not _HIDDEN.search(text)


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _HIDDEN.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)
