"""Rows to be scored, which need no labels."""

from itertools import zip_longest
from pathlib import Path

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.reading.clues import is_column_name
from logitlab.reading.files.cells import read_cells
from logitlab.reading.result import Choices, Layout, Reading
from logitlab.reading.table import Column, Table
from logitlab.reading.tables.columns import column_number
from logitlab.reading.tables.delimited import Dialect, rows


def read_to_score(source: str | Path, choices: Choices) -> Work[Reading]:
    """Every row in its place, with the longest column as the text."""
    if isinstance(source, Path):
        found = yield from read_cells(source)
    else:
        found = [cells for _, cells, _ in rows(source.splitlines(), Dialect("\t"))]
    is_named = bool(found) and any(map(is_column_name, found[0]))
    is_named = is_named and (isinstance(source, Path) or len(found[0]) > 1)
    has_header = choices.header == "yes" if choices.header else is_named
    cells = list(zip_longest(*found, fillvalue=""))
    names = tuple(c[0] if has_header else f"Column {n}" for n, c in enumerate(cells, 1))
    text = column_number(choices.text_column, names) if choices.text_column else None
    if text is None:
        text = max(range(len(cells)), key=lambda at: sum(map(len, set(cells[at]))), default=0)
    columns = tuple(
        Column(c[0] * has_header, "text" if at == text else "carried", c[has_header:])
        for at, c in enumerate(cells)
    )
    layout = Layout(say("Each row is scored."), names, names[text] if names else "")
    return Reading(Table(columns), tuple(range(1 + has_header, len(found) + 1)), (), (), layout)
