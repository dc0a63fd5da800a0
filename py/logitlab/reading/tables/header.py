"""Find the row that names a table's columns, if it has one."""

from logitlab.reading.clues import is_column_name, role_of_name
from logitlab.reading.labels import SURE, label_key, likeness, word_count
from logitlab.reading.result import Choices
from logitlab.reading.tables.columns import Column, is_date_or_number

_MOST_TITLE_ROWS = 30


def first_full_row(rows: list[list[str]]) -> int:
    """The first row with about as many cells as is usual; those above it may be titles."""
    filled = [len(row) - row.count("") for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    return next((place for place, count in enumerate(filled) if count >= max(2, usual / 2)), 0)


def named_header(rows: list[list[str]], choices: Choices) -> int | None:
    """The place of a row that is worded like a header, or that holds the names the user gave."""
    given = {label_key(name) for name in (choices.text_column, choices.label_column) if name}
    given = {name for name in given if not name.removeprefix("column ").isdecimal()}
    first = first_full_row(rows)
    best, most = None, 0
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        names = [
            at
            for at, cell in enumerate(row)
            if is_column_name(cell) or (given and label_key(cell) in given)
        ]
        if len(row) - row.count("") < 2 or (not names and place <= first + 1):
            continue
        roles = {role_of_name(row[at]) for at in names}
        if place <= first and "text" in roles and roles & {"label", "class"}:
            return place
        if _repeats_below(rows, place):
            break  # the data has begun
        is_plain = not any(map(is_date_or_number, row[1:])) or len(names) > 1
        if len(names) > most and is_plain and (len(names) > 1 or _stands_out(rows, place, first)):
            best, most = place, len(names)
            if most > 1:
                break
    return best


def _repeats_below(rows: list[list[str]], place: int) -> bool:
    row = rows[place]
    others = [other for other in rows[place + 1 : place + 100] if other != row]
    repeats = sum(
        any(other[at : at + 1] == [cell] for other in others) for at, cell in enumerate(row) if cell
    )
    return repeats > 0 and repeats >= sum(map(is_column_name, row)) - 1


def _stands_out(rows: list[list[str]], place: int, first: int) -> bool:
    """Whether a row with just one familiar name is a header all the same."""
    row = rows[place]
    if any(": " in cell or cell.endswith(":") for cell in row[:1]):
        return False  # a typed label, not a name
    if any(likeness(label_key(cell)) == SURE for cell in row if not is_column_name(cell)):
        return len(row) > 2  # as in text,spam,ham but not in review,positive
    is_brief = all(word_count(cell) <= 3 or cell.endswith(("?", ":")) for cell in row)
    return (place == first and (is_brief or len(row) > 2)) or (is_brief and place <= first + 3)


def looks_like_header(row: list[str], columns: list[Column], text: Column, label: Column) -> bool:
    """Whether a first row with no familiar name is unlike the rows below it."""
    cells = row + [""] * len(columns)
    name, sentence = cells[label.place], cells[text.place]
    if sentence.isdecimal() and not text.is_numeric:
        return name.isdecimal()  # pandas numbers its columns
    if (
        not name
        or not sentence
        or ": " in cells[0]
        or label_key(name) in (*label.counts, *label.known)
    ):
        return False
    if likeness(label_key(name)) == SURE and not label.is_numeric:
        return False
    words_above_numbers = [
        column
        for column in columns
        if column.is_numeric and column.filled and not is_date_or_number(cells[column.place])
    ]
    if any(column is not label for column in words_above_numbers):
        return True
    is_brief = word_count(sentence) <= 2 and not sentence.endswith((".", "!"))
    if words_above_numbers:
        return len(label.filled) > 1 and (word_count(sentence) <= 4 or sentence.endswith("?"))
    if len(label.counts) > len(label.filled) / 2 or is_date_or_number(name):
        return False
    is_question = name.endswith(("?", ":")) and not label.filled[0].endswith(("?", ":"))
    other_case = name[0].isupper() and all(cell[0].islower() for cell in label.filled)
    numbered = name[-1].isdigit() and name[:-1] == sentence[:-1]  # v1,v2
    return is_question or numbered or (is_brief and (text.words_a_cell > 3 or other_case))
