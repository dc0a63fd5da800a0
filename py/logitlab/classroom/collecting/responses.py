"""Finding the class's links in a form's response sheet, or in any other text."""

import re
from collections import Counter
from itertools import takewhile
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.reading.clues import PROSE_WORDS

Rows = list[list[str]]

# Mail filters wrap a link in one of their own, spelling "#" as %23 and "=" as %3D.
_FRAGMENT = re.compile(
    r"#(v[0-9]{1,6}(?:\.[a-z0-9-]{1,40}){0,6}(?:=[\w-]*)?|lesson=[\w-]+)", re.ASCII
)
_ADDRESS = re.compile(r"https?://\S*|(?<!\S)\S*(?:#|%23)(?:v[0-9]|lesson)\S*")
_REST_OF_LINK = re.compile(r"[>\s]*([\w-]+)(?:&[\w=&-]*)?[.>)\s]*", re.ASCII)
_NAME = re.compile(r"\b(?:(?:sur|fore|user)?name|student|pupil|nom|nombre|naam)\b", re.IGNORECASE)
_HEADING = re.compile(r"(?:(?:your|the) )?(?:link|url|work|e-?mail(?: address)?)\W*", re.IGNORECASE)
_EMAIL = re.compile(r"[^\s@]{1,64}@[^\s@]{1,100}")
_TIME_OR_NUMBER = re.compile(r"[\d\s/:.,+-]*(?:[AP]M)?(?: ?(?:GMT|UTC)\S*)?", re.IGNORECASE)


class Response(Struct, frozen=True):
    """One link, or a response without any.

    `wrapped` are the lines after it that may be its rest, where a mail program broke it up.
    """

    place: Message
    sender: str
    fragment: str = ""
    wrapped: tuple[str, ...] = ()
    email: str = ""


class Responses(Struct, frozen=True):
    """`remark` accounts for the rows that are not among them."""

    found: list[Response]
    remark: Message | None
    is_sheet: bool


def find_responses(rows: Rows, site: str) -> Responses:
    """Every link in the rows and, if they are a sheet, every response that lacks one."""
    column = _link_column(rows)
    if column is None:
        return _in_text([" ".join(row) for row in rows], site)
    return _in_sheet(rows, column)


def fragments(text: str) -> list[str]:
    return list(dict.fromkeys(_FRAGMENT.findall(unquote(text))))


def _link_column(rows: Rows) -> int | None:
    """The column that holds the links, where the rows are a sheet."""
    linked = [row for row in rows if any(map(fragments, row))]
    columns = Counter(
        place
        for row in linked
        if len(row) > 1
        for place, cell in enumerate(row)
        if fragments(cell) and len(cell.split()) == 1
    )
    return next((c for c, count in columns.most_common(1) if 2 * count >= len(linked)), None)


def _in_sheet(rows: Rows, column: int) -> Responses:
    above = list(takewhile(lambda row: not any(map(fragments, row)), rows))
    candidates = (n for n, row in enumerate(above) if _is_headings(row, rows[len(above) :], column))
    top = next(candidates, None)
    headings = [] if top is None else rows[top]
    found = []
    for number, row in enumerate(rows):
        is_title = top is not None and number < top and sum(map(bool, row)) <= 1
        if any(row) and row != headings and not is_title:
            email = next((cell.lower() for cell in row if _EMAIL.fullmatch(cell)), "")
            place = message("Row {number}", number=number + 1)
            blank = Response(place, _sender(row, headings, column), email=email)
            links = fragments(" ".join(row)) or [""]
            found += [_with_rest_of_cell(replace(blank, fragment=f), row) for f in links]
    remark = message("Row {number} was taken as the headings.", number=(top or 0) + 1)
    return Responses(found, None if top is None else remark, is_sheet=True)


def _is_headings(row: list[str], responses: Rows, column: int) -> bool:
    """Only on evidence: it may as well be a student who sent no link, and must then get a row."""
    filled = [cell for cell in row if cell]
    if len(filled) < 2 or not any(row[column : column + 1]) or any(map(_is_datum, filled)):
        return False
    for place, cell in enumerate(row):
        below = [other[place] for other in responses if any(other[place : place + 1])]
        if _HEADING.fullmatch(cell):
            return True
        if cell and below and place != column:
            is_named = _NAME.search(cell) and not any(map(_NAME.search, below))
            if is_named or all(map(_is_datum, below)):
                return True
    return False


def _is_datum(cell: str) -> bool:
    return any(kind.fullmatch(cell) for kind in (_TIME_OR_NUMBER, _ADDRESS, _EMAIL))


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
            return replace(response, wrapped=_wrapped(rest.split(), 0))
    return response


def _in_text(rows: list[str], site: str) -> Responses:
    lines = "\n".join(rows).split("\n")
    found, others = [], 0
    for number, line in enumerate(lines, start=1):
        # A link to this site with nothing after its "#" has been cut.
        links = fragments(line) or ([""] if site in line else [])
        others += bool(line.strip()) and not links
        place = message("Line {number}", number=number)
        for fragment in links:
            wrapped = _wrapped(lines, number) if fragment == links[-1] else ()
            sender = _name_beside_links(line) if len(links) == 1 else ""
            found.append(Response(place, sender, fragment, wrapped))
    remark = message_n("{n} line had no link.", "{n} lines had no link.", others)
    return Responses(found, remark if others else None, is_sheet=False)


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
