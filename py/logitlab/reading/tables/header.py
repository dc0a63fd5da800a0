"""Find the rows that name a table's columns, if it has any."""

from itertools import zip_longest

from logitlab.reading.clues import hint_in, is_column_name, label_asked_for
from logitlab.reading.labels import Likeness, label_key, likeness, word_count
from logitlab.reading.result import Request
from logitlab.reading.tables.delimited import usual_width
from logitlab.reading.tables.grid import trimmed
from logitlab.reading.tables.numbers import MISSING
from logitlab.reading.tables.profile import Profile, is_date_or_number

HEAD_ROWS = 120
_ORANGE_TYPES = frozenset(("c", "d", "s", "t", "continuous", "discrete", "string", "time", "text"))


def find_header(head: list[list[str]], request: Request, may_be_prose: bool) -> range:
    """The places of the header's rows among these first rows, none of which is empty."""
    rows = [[cell[:200] for cell in trimmed(row)[:200]] for row in head[:HEAD_ROWS]]
    filled = [len(row) - row.count("") for row in rows]
    if request.choices.header == "no" or not rows:
        return range(0)
    if max(filled) <= 1:
        is_named = request.is_file and is_column_name(rows[0][-1])
        return range(is_named or request.choices.header == "yes")
    # Rows with few cells may be titles. A title may have two cells too, so look further down.
    enough = max(2, sorted(filled)[len(rows) // 2] / 2)
    first = next(place for place, count in enumerate(filled) if count >= enough)
    guess, last_brief = None, 0 if may_be_prose else first + 2
    for place, row in enumerate(rows[:30]):
        below = [other for other in rows[place + 1 :] if other != row]
        is_typed = ": " in row[0] and not row[0].startswith("Unnamed: ")  # which pandas writes
        is_deep = place > last_brief + 2 and (may_be_prose or len(below) < place)
        # Names are brief, unless they are the questions of a form.
        is_wordy = any(word_count(cell) > 5 for cell in row) and (may_be_prose or place > first)
        if filled[place] < 2 or is_typed or is_deep or is_wordy:
            continue
        recurs = _recurs(row, below)
        if _is_named(row, below, request, recurs, place <= last_brief):
            guess = place
            break
        if recurs:
            break  # the data has begun
        is_settled = guess is not None and not _is_title(rows[guess])
        if first <= place <= last_brief and not is_settled and (place == first or len(below) > 3):
            guess = place if _stands_out(row, below, request, may_be_prose) else guess
    if guess is None:
        return range(first, first + (request.choices.header == "yes"))
    return range(guess, guess + 1 + _further_rows(rows[guess + 1 :]))


def _profiles(rows: list[list[str]]) -> list[Profile]:
    width = usual_width(rows)[0]
    columns = zip_longest(*(row for row in rows if len(row) <= width), fillvalue="")
    return [Profile(place, "", cells) for place, cells in enumerate(columns)]


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    return any(a and a == b for other in below for a, b in zip(row, other, strict=False))


def _is_title(row: list[str]) -> bool:
    """Such as "Our survey, week 2" or "By:, 7b", which stand out from the data as a header does."""
    return len(row) == 2 and (row[0].endswith(":") or " " in row[0])


def _is_named(
    row: list[str], below: list[list[str]], request: Request, recurs: bool, is_at_top: bool
) -> bool:
    """Whether a row is worded like a header, or holds the names that the user gave."""
    choices = request.choices
    given = {label_key(name) for name in (choices.text_column, choices.label_column) if name}
    names = [c for c in row if is_column_name(c) or (label_key(c) in given and not c.isdecimal())]
    hints = set(map(hint_in, names))
    is_pair = "text" in hints and not hints.isdisjoint(("label", "class"))
    if is_pair or len(names) > (3 if _recurs(row, below[1:]) else 1):
        return True
    is_numbered = list(filter(None, row)) == list(map(str, range(len(row) - row.count(""))))
    if not is_at_top or not (names or is_numbered):
        return False
    # One word that names a column, or pandas's number for it, is no sentence.
    for profile in _profiles(below):
        cell = "".join(row[profile.place : profile.place + 1])
        is_name = is_numbered or (cell in names and hint_in(cell) == "text" and " " not in cell)
        if is_name and profile.is_words and profile.words >= 3:
            return True
    others = [cell for cell in row if cell and cell not in names]
    if recurs or not names or row[0].endswith(":") or any(map(is_date_or_number, others)):
        return False
    return (len(row) > 2 and len(row) <= usual_width(below)[0]) or all(
        likeness(label_key(cell), request.known) < Likeness.USUAL
        and (word_count(cell) <= 3 or cell.endswith(("?", ":")))
        for cell in others
    )


def _stands_out(row: list[str], below: list[list[str]], request: Request, is_prose: bool) -> bool:
    """Whether a row with no familiar name is unlike the rows below it."""
    tops = {p: cell for p, cell in zip(_profiles(below), row, strict=False) if p.filled and cell}
    is_measured = request.is_scoring and sum(not p.is_words for p in tops) > 1  # one row will do
    if len(tops) < 2 or (len(below) < 2 and not is_measured) or any(map(is_date_or_number, row)):
        return False
    if any(not p.is_words and cell.casefold() not in MISSING for p, cell in tops.items()):
        return len(tops) > 2 or all(
            word_count(cell) <= 4 or cell[-1] == "?" for cell in row if cell
        )
    likes = [likeness(label_key(label_asked_for(cell)), request.known) for cell in tops.values()]
    if likes.count(Likeness.USUAL) > 1 and not any(p.is_among() for p in tops):
        return True  # the labels, above their sentences
    if is_prose or (request.is_scoring and not request.is_file):
        return False
    if len({cell.rstrip("0123456789") for cell in tops.values()}) == 1:
        return True  # v1,v2
    is_brief = all(word_count(cell) <= 2 and cell[-1] not in ".!" for cell in tops.values())
    labels = {p: cell for p, cell in tops.items() if not p.is_varied or p.is_among()}
    if not labels:
        return is_brief and all(p.words >= word_count(cell) + 1 for p, cell in tops.items())
    is_unlike = any(
        cell[0].isupper() and (word_count(cell) > p.words or all(map(str.islower, p.filled)))
        for p, cell in labels.items()
    )
    asks = [p for p, cell in tops.items() if cell.endswith(("?", ":"))]
    is_short = is_brief and (len(labels) == len(tops) or any(p.words > 3 for p in tops))
    is_header = is_short or bool(labels.keys() & asks) or (is_unlike and (is_brief or bool(asks)))
    return is_header and Likeness.USUAL not in likes


def _further_rows(rows: list[list[str]]) -> int:
    """Survey tools put questions and codes under the names, and Orange puts types and flags."""
    if len(rows) > 2 and len(rows[0]) > 1 and _ORANGE_TYPES.issuperset(rows[0]):
        return 1 + (not _recurs(rows[1], rows[2:]))
    if not rows or _recurs(rows[0], rows[2:]):
        return 0  # the data has begun
    numeric = [p.place for p in _profiles(rows[2:]) if not p.is_words and all(p.cells)]
    for count, row in enumerate(rows[:2]):
        cells = ["".join(row[place : place + 1]) for place in numeric]
        if len(cells) < 2 or any(map(is_date_or_number, cells)) or _recurs(row, rows[2:]):
            return count
    return len(rows[:2])
