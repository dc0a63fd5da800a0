"""Find the rows that name a table's columns, if it has any."""

from itertools import zip_longest

from logitlab.reading.clues import MOODS, is_column_name
from logitlab.reading.labels import label_key, word_count
from logitlab.reading.result import Request
from logitlab.reading.tables.grid import trimmed
from logitlab.reading.tables.numbers import MISSING
from logitlab.reading.tables.profile import Profile, is_date_or_number

ORANGE_TYPES = frozenset(("c", "d", "s", "t", "continuous", "discrete", "string", "time", "text"))


def find_header(head: list[list[str]], request: Request, may_be_prose: bool = False) -> range:
    """The places of the header's rows among these first rows, none of which is empty.

    It is the row before the data that is least like the rows below it.
    """
    rows = [[cell[:200] for cell in trimmed(row)[:200]] for row in head]
    filled, choices = [len(row) - row.count("") for row in rows], request.choices
    if choices.header == "no" or not rows:
        return range(0)
    given = (choices.text_column, choices.label_column, *dict(request.expected))
    known = {label_key(name) for name in given if name and not name.isdecimal()}
    if max(filled) <= 1:
        top = rows[0][-1]
        is_named = label_key(top) in known or (request.is_file and is_column_name(top))
        return range(is_named or choices.header == "yes")
    is_wary = may_be_prose or (request.is_scoring and not request.is_file)
    least = max(2, sorted(filled)[len(rows) // 2] / 2)  # a title has fewer cells
    wide = [place for place, count in enumerate(filled) if count >= least]
    best, most = wide[0], 1
    for place in wide[: 3 if may_be_prose else 12]:
        row, below = rows[place], [other for other in rows[place + 1 :] if other != rows[place]]
        if all(is_column_name(cell) or label_key(cell) in known for cell in row if cell):
            best, most = place, 2
            break
        signs = _signs(row, below, known, is_wary or place > wide[0] + 2 or len(below) < 2)
        is_after_title = most > 1 and len(rows[best]) == 2 and not rows[best][0].isalnum()
        if signs + is_after_title > most and (place == wide[0] or len(below) > 1):
            best, most = place, signs
        elif _recurs(row, below):
            break  # the data has begun
    if most < 2:
        return range(best, best + (choices.header == "yes"))
    return range(best, best + 1 + _further_rows(rows[best + 1 :]))


def _signs(row: list[str], below: list[list[str]], known: set[str], is_wary: bool) -> int:
    """How many things mark a row as a header. Where that is unlikely, weak signs do not count."""
    cells, signs = list(filter(None, row)), 0
    if cells == list(map(str, range(len(cells)))):  # as pandas writes no names
        return 2 * any(column.is_sentences for column in _profiles(below))
    if any(map(is_date_or_number, cells)):  # as a table of years has, among its other names
        return sum(map(is_column_name, cells)) * (len(cells) > 3) - 1
    for cell, column in zip(row, _profiles(below), strict=False):
        if not (cell and column.filled):
            continue
        if is_column_name(cell) or label_key(cell) in known:
            is_label = label_key(cell) in column.counts
            signs += -1 if is_label else (1 + (column.words >= 3)) * (2 - is_wary)
        elif label_key(cell) in column.counts or (cell in MOODS and column.words < 2):
            signs -= 1
        elif not column.is_words:
            signs += cell.casefold() not in MISSING
        elif not is_wary:  # above sentences it is brief or asks, and above labels it is new
            is_brief = cell[-1] in "?:" or (word_count(cell) <= 2 and cell[-1] not in ".!")
            signs += is_brief or not column.is_varied
    return signs


def _profiles(rows: list[list[str]]) -> list[Profile]:
    return [Profile(at, "", cells) for at, cells in enumerate(zip_longest(*rows, fillvalue=""))]


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    return any(a and a == b for other in below for a, b in zip(row, other, strict=False))


def _further_rows(rows: list[list[str]]) -> int:
    """Survey tools put questions and codes under the names, and Orange puts types and flags."""
    if len(rows) > 2 and len(rows[0]) > 1 and ORANGE_TYPES.issuperset(rows[0]):
        return 1 + (not _recurs(rows[1], rows[2:]))
    for count, row in enumerate(rows[:2]):
        columns = () if _recurs(row, rows[2:]) else zip(row, _profiles(rows[2:]), strict=False)
        cells = [cell for cell, column in columns if not column.is_words and all(column.cells)]
        if len(cells) < 2 or any(map(is_date_or_number, cells)):
            return count
    return len(rows[:2])
