"""Tables in which the labels are the headers of columns, and not the cells of one."""

from logitlab.reading.clues import COMMON_LABELS, role_of_name
from logitlab.reading.labels import FEW_WORDS, SURE, label_key, likeness
from logitlab.reading.tables.columns import Column

_TICKS = frozenset(("1", "x", "✓", "✔", "✅", "yes", "true"))
_BLANKS = frozenset(("0", "-", "no", "false"))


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
        return tuple(column.place for column in lists if role_of_name(column.name) != "other")
    prompts = [c for c in lists if c.words_a_cell >= 2.5 and heading_label(c.name) != c.name]
    if len({heading_label(c.name) for c in prompts}) > 1 and not any(
        role_of_name(column.name) == "label" or column.has_usual_labels for column in columns
    ):
        return tuple(column.place for column in prompts)
    if len(lists) < max(2, len(used)) or min(likes) < FEW_WORDS:
        return ()
    roles = {role_of_name(column.name) for column in lists}
    if roles & {"label", "class", "other"} or (
        "" not in roles and not any(" " in c.name for c in lists)
    ):
        return ()
    are_sentences = all(c.words_a_cell >= 2.5 and c.label_quality < 0.5 for c in lists)
    return tuple(c.place for c in lists) if are_sentences or all(map(_are_items, lists)) else ()


def heading_label(heading: str) -> str:
    """The label that a heading such as "Write a happy sentence" asks for, or else the heading."""
    words = heading.rstrip(".:?!").split()
    usual = [word for word in words if word.lower() in COMMON_LABELS]
    is_prompt = len(usual) == 1 and any(role_of_name(w) in ("text", "maybe text") for w in words)
    return usual[0] if is_prompt and len(words) > 1 else heading


def is_tick(cell: str) -> bool:
    """Whether a cell of a one-hot label says yes."""
    return label_key(cell) in _TICKS


def _are_items(column: Column) -> bool:
    """Whether it lists different short things, as under the heading "fruit"."""
    return 4 <= len(column.filled) == len(column.counts) and not role_of_name(column.name)


def one_hot_columns(columns: list[Column]) -> tuple[int, ...]:
    """The columns of a one-hot label: ticks or ones, exactly one in each row."""
    marked = [c for c in columns if c.name and not _TICKS.isdisjoint(c.counts)]
    ticks = [column for column in marked if column.counts.keys() <= _TICKS | _BLANKS]
    if len(ticks) < 2 or any(role_of_name(c.name) == "label" for c in ticks):
        return ()
    rows = zip(*(column.cells for column in ticks), strict=True)
    is_one_hot = all(sum(map(is_tick, row)) == 1 for row in rows)
    return tuple(column.place for column in ticks) if is_one_hot else ()
