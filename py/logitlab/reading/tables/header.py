"""Find the rows that name a table's columns, if it has any."""

from itertools import zip_longest

from logitlab.reading.clues import is_column_name
from logitlab.reading.labels import label_key, word_count
from logitlab.reading.result import Request
from logitlab.reading.tables.grid import trimmed
from logitlab.reading.tables.numbers import MISSING
from logitlab.reading.tables.profile import Profile, is_date_or_number

HEAD_ROWS = 120
ORANGE_TYPES = frozenset(("c", "d", "s", "t", "continuous", "discrete", "string", "time", "text"))


def find_header(head: list[list[str]], request: Request, may_be_prose: bool) -> range:
    """The places of the header's rows among these first rows, none of which is empty.

    It is the row before the data that is least like the rows below it.
    """
    rows = [[cell[:200] for cell in trimmed(row)[:200]] for row in head[:HEAD_ROWS]]
    filled, choices = [len(row) - row.count("") for row in rows], request.choices
    if choices.header == "no" or not rows:
        return range(0)
    given = (choices.text_column, choices.label_column, *dict(request.expected))
    names = {label_key(name) for name in given if name and not name.isdecimal()}
    if max(filled) <= 1:
        is_named = label_key(rows[0][-1]) in names or (
            request.is_file and is_column_name(rows[0][-1])
        )
        return range(is_named or choices.header == "yes")
    is_wary = may_be_prose or (request.is_scoring and not request.is_file)
    wide = [
        place
        for place, count in enumerate(filled)
        if count >= max(2, sorted(filled)[len(rows) // 2] / 2)
    ]
    best, most = wide[0], 0
    for place in wide[: 3 if may_be_prose else 12]:
        row, below = rows[place], [other for other in rows[place + 1 :] if other != rows[place]]
        signs = _signs(row, below, names, is_wary=is_wary or place > wide[0] + 2)
        is_after_title = len(rows[best]) == 2 and (
            " " in rows[best][0] or rows[best][0][-1:] == ":"
        )
        if signs + is_after_title > most and signs > 1 and (place == wide[0] or len(below) > 1):
            best, most = place, signs
        elif _recurs(row, below) or most > 3:
            break  # the data has begun
    if not most:
        return range(best, best + (choices.header == "yes"))
    return range(best, best + 1 + _further_rows(rows[best + 1 :]))


def _signs(row: list[str], below: list[list[str]], names: set[str], *, is_wary: bool) -> int:
    """How many things mark a row as a header. Where that is unlikely, weak signs do not count."""
    cells = list(filter(None, row))
    is_numbered = cells == list(map(str, range(len(cells))))  # as pandas writes no names
    if (
        not is_numbered
        and any(is_date_or_number(cell) for cell in cells)
        and len(names & set(map(label_key, cells))) < 2
    ):
        return -1 + sum(map(is_column_name, cells)) * (len(cells) > 3)
    signs = 0
    for cell, column in zip(row, _profiles(below), strict=False) if below else ():
        is_brief = (word_count(cell) <= 2 and cell[-1:] not in ".!") or cell[-1:] in "?:"
        if not cell or not column.filled:
            continue
        if label_key(cell) in column.counts and not is_numbered:
            signs -= 1
        elif is_column_name(cell) or label_key(cell) in names:
            signs += 1 + (not is_wary) + (column.words >= 3) * (2 - is_wary)
        elif not column.is_words:
            signs += cell.casefold() not in MISSING and not is_numbered
        elif (column.is_varied and column.words >= word_count(cell.rstrip("?:")) + 1) or cell[
            -1
        ] in "?:":
            signs += is_brief and (is_numbered or not is_wary)
        else:
            signs += not (is_wary or (column.is_varied and not is_brief)) and word_count(cell) <= 8
    return signs if below else 2 * sum(map(is_column_name, cells)) * all(map(is_column_name, cells))


def _profiles(rows: list[list[str]]) -> list[Profile]:
    return [Profile(at, "", cells) for at, cells in enumerate(zip_longest(*rows, fillvalue=""))]


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    return any(a and a == b for other in below for a, b in zip(row, other, strict=False))


def _further_rows(rows: list[list[str]]) -> int:
    """Survey tools put questions and codes under the names, and Orange puts types and flags."""
    if len(rows) > 2 and len(rows[0]) > 1 and ORANGE_TYPES.issuperset(rows[0]):
        return 1 + (not _recurs(rows[1], rows[2:]))
    numeric = [p.place for p in _profiles(rows[2:]) if not p.is_words and all(p.cells)]
    for count, row in enumerate(rows[:2]):
        cells = ["".join(row[place : place + 1]) for place in numeric]
        if len(cells) < 2 or any(map(is_date_or_number, cells)) or _recurs(row, rows[2:]):
            return count
    return len(rows[:2])
