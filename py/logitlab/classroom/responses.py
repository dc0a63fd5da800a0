"""Finding the class's links in a form's response sheet, or in any other text."""

import re
from collections import Counter
from itertools import takewhile
from urllib.parse import unquote

from msgspec import Struct

from logitlab.base.messages import shorten
from logitlab.reading.clues import PROSE_WORDS

Rows = list[list[str]]

# Mail filters wrap a link in one of their own, spelling "#" as %23 and "=" as %3D.
_FRAGMENT = re.compile(
    r"#(v[0-9]{1,6}(?:\.[a-z-]{1,40}\.[0-9]{1,4})?(?:=[\w-]*)?|lesson=[\w-]+)", re.ASCII
)
_ADDRESS = re.compile(r"https?://\S*|(?<!\S)\S*(?:#|%23)(?:v[0-9]|lesson)\S*")
_REST_OF_LINK = re.compile(r"[>\s]*([\w-]+)[.>)\s]*", re.ASCII)
_NAME = re.compile(r"\b(?:(?:sur|fore|user)?name|student|pupil|nom|nombre|naam)\b", re.IGNORECASE)
_TIME_OR_NUMBER = re.compile(r"[\d\s/:.,+-]*(?:[AP]M)?(?: ?(?:GMT|UTC)\S*)?", re.IGNORECASE)


class Response(Struct, frozen=True):
    """One link, or a response without any.

    `wrapped` are the lines after it that may be its rest, where a mail program broke it up.
    """

    place: str
    sender: str
    fragment: str = ""
    wrapped: tuple[str, ...] = ()


class Responses(Struct, frozen=True):
    """`remark` accounts for the rows that are not among them."""

    found: list[Response]
    remark: str = ""


def find_responses(rows: Rows, site: str) -> Responses:
    """Every link in the rows and, if they are a sheet, every response that lacks one."""
    column = _link_column(rows)
    if column is None:
        return _in_text([" ".join(row) for row in rows], site)
    return _in_sheet(rows, column)


def _fragments(text: str) -> list[str]:
    return list(dict.fromkeys(_FRAGMENT.findall(unquote(text))))


def _link_column(rows: Rows) -> int | None:
    """The column that holds the links, where the rows are a sheet."""
    linked = [row for row in rows if any(map(_fragments, row))]
    columns = Counter(
        place
        for row in linked
        if len(row) > 1
        for place, cell in enumerate(row)
        if _fragments(cell) and len(cell.split()) == 1
    )
    return next((c for c, count in columns.most_common(1) if 2 * count >= len(linked)), None)


def _in_sheet(rows: Rows, column: int) -> Responses:
    above = list(takewhile(lambda row: not any(map(_fragments, row)), rows))
    candidates = (n for n, row in enumerate(above) if _may_be_headings(row, column))
    top = next(candidates, None)
    headings = [] if top is None else rows[top]
    found = []
    for number, row in enumerate(rows):
        is_title = top is not None and number < top and sum(map(bool, row)) <= 1
        if any(row) and row != headings and not is_title:
            place, sender = f"Row {number + 1}", _sender(row, headings, column)
            found += [Response(place, sender, f) for f in _fragments(" ".join(row)) or [""]]
            found[-1] = _with_rest_of_cell(found[-1], row)
    return Responses(found, "" if top is None else f"Row {top + 1} was taken as the headings.")


def _may_be_headings(row: list[str], column: int) -> bool:
    filled = [cell for cell in row if cell]
    has_data = any(_TIME_OR_NUMBER.fullmatch(cell) or _ADDRESS.match(cell) for cell in filled)
    return len(filled) > 1 and any(row[column : column + 1]) and not has_data


def _sender(row: list[str], headings: list[str], column: int) -> str:
    others = {
        place: words
        for place, cell in enumerate(row)
        if place != column and not _TIME_OR_NUMBER.fullmatch(words := _beside_links(cell))
    }
    named = [cell for n, cell in others.items() if n < len(headings) and _NAME.search(headings[n])]
    return shorten(" ".join(dict.fromkeys(named)) or next(iter(others.values()), ""), 60)


def _with_rest_of_cell(response: Response, row: list[str]) -> Response:
    for cell in row if response.fragment else ():
        _, fragment, rest = cell.partition(response.fragment)
        if fragment:
            wrapped = _wrapped(rest.split(), 0)
            return Response(response.place, response.sender, fragment, wrapped)
    return response


def _in_text(rows: list[str], site: str) -> Responses:
    lines = "\n".join(rows).split("\n")
    found, others = [], 0
    for number, line in enumerate(lines, start=1):
        # A link to this site with nothing after its "#" has been cut.
        fragments = _fragments(line) or ([""] if site in line else [])
        others += bool(line.strip()) and not fragments
        for fragment in fragments:
            sender = _name_beside_links(line) if len(fragments) == 1 else ""
            wrapped = _wrapped(lines, number) if fragment == fragments[-1] else ()
            found.append(Response(f"Line {number}", sender, fragment, wrapped))
    lines_without = "1 line" if others == 1 else f"{others:,} lines"
    return Responses(found, f"{lines_without} had no link." if others else "")


def _wrapped(lines: list[str], first: int) -> tuple[str, ...]:
    matches = (_REST_OF_LINK.fullmatch(lines[n]) for n in range(first, len(lines)))
    return tuple(match[1] for match in takewhile(bool, matches) if match)


def _name_beside_links(line: str) -> str:
    """The "Ana" of "Ana: here is mine". Words like "here is mine" alone are nobody's name."""
    for piece in _beside_links(line).split(": "):
        words = piece.split()
        if (len(words) == 1 and piece.istitle()) or PROSE_WORDS.isdisjoint(map(str.lower, words)):
            return shorten(piece, 60)
    return ""


def _beside_links(text: str) -> str:
    return _ADDRESS.sub("", text).strip(" \t\n:,;-–<>()[]\"'.")
