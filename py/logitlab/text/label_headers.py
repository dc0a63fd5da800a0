"""Tables in which the labels are the headers of columns, and not the cells of one."""

from logitlab.text.clues import role_of_name
from logitlab.text.columns import Column
from logitlab.text.labels import FEW_WORDS, SURE, label_key, likeness


def columns_per_label(columns: list[Column]) -> tuple[int, ...]:
    """The places of the columns, if each lists the sentences of the label at its top."""
    used = [column for column in columns if column.filled and not column.is_numeric]
    lists = [
        c
        for c in used
        if c.name and (len(c.counts) >= 0.7 * len(c.filled) or c.words_a_cell >= 2.5)
    ]
    likes = [likeness(label_key(column.name), column.known) for column in lists]
    if likes.count(SURE) > 1:
        return tuple(column.place for column in lists)
    if len(lists) < max(2, len(used)) or min(likes) < FEW_WORDS:
        return ()
    roles = {role_of_name(column.name) for column in lists}
    if roles & {"label", "class", "other"} or (
        "" not in roles and not any(" " in c.name for c in lists)
    ):
        return ()
    are_sentences = all(c.words_a_cell >= 2.5 and c.label_quality < 0.5 for c in lists)
    return tuple(c.place for c in lists) if are_sentences or all(map(_are_items, lists)) else ()


def _are_items(column: Column) -> bool:
    """Whether it lists different short things, as under the heading "fruit"."""
    return 4 <= len(column.filled) == len(column.counts) and not role_of_name(column.name)


def one_hot_columns(columns: list[Column]) -> tuple[int, ...]:
    """The columns of a one-hot label: noughts and ones, with exactly one 1 in each row."""
    ticks = [c for c in columns if c.name and "1" in c.counts and c.counts.keys() <= {"0", "1"}]
    if len(ticks) < 2 or any(role_of_name(c.name) == "label" for c in ticks):
        return ()
    rows = zip(*(column.cells for column in ticks), strict=True)
    is_one_hot = all(list(map(label_key, row)).count("1") == 1 for row in rows)
    return tuple(column.place for column in ticks) if is_one_hot else ()
