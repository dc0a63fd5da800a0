"""Telling which rows of a freshly read table are rows that we already had.

Here the fresh rows are called lines. The sheet's own rows have the first claim on them, so that
nothing which was half typed on the way can part a sentence from its row.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from itertools import count, filterfalse, takewhile
from operator import eq
from typing import TypeAlias

from logitlab.reading.table import Column, Table

_Row: TypeAlias = tuple[tuple[str, ...], str]  # the cells in use, and the label
_Rows: TypeAlias = dict[int, _Row]  # by id, in order

_ALIKE = 0.5  # with this share of its letters in common, a line is an edit of a row
_MOST_PAIRS = 5_000  # more are too slow to compare at a key
_NO_ROWS = Table()


def keeping_rows(old: Table, fresh: Table) -> Table:
    """`fresh`, with the ids of the rows that are the same, moved or edited."""
    if not old or not fresh:
        return fresh
    found = _origins(fresh, _rows(old), {})
    return fresh.with_ids(_ids(old.row_ids, found))


def is_shown_by(table: Table, typed: Table) -> bool:
    """Whether `typed` has the table's columns in use and no others, as the box shows a sheet."""
    ours, theirs = (feature_columns(each) for each in (table, typed))
    is_plain = typed.column("carried") is None
    return bool(ours) and is_plain and [c.role for c in ours] == [c.role for c in theirs]


def keeping_columns(old: Table, typed: Table, given: Table = _NO_ROWS) -> Table:
    """`typed`, with all that the box does not show: headings, carried cells and empty rows.

    `given` are the rows of the user's sheet, some of which `old` may have lost or changed.
    """
    shown = _rows(without_empty_rows(old))
    found = _origins(typed, shown, _rows(without_empty_rows(given)))
    not_hidden = {*shown, *found}
    hidden = [row for row in old.row_ids if row not in not_hidden]
    ids = _ids([*old.row_ids, *given.row_ids], found) + hidden
    features, blanks = iter(feature_columns(typed)), ("",) * len(hidden)
    labels = typed.column("label") or Column("", "label", typed.labels)
    carried = (column.cells for column in given.columns if column.role == "carried")

    def now(column: Column) -> Column:
        if column.role == "carried":
            cells = dict(zip(given.row_ids, next(carried, ()), strict=False))
            cells.update(zip(old.row_ids, column.cells, strict=True))
            return Column(column.name, "carried", tuple([cells.get(row, "") for row in ids]))
        new = labels if column.role == "label" else next(features)
        return Column(new.name or column.name, column.role, new.cells + blanks)

    table = Table(tuple(map(now, old.columns)))
    table = table.with_cells("label", labels.cells + blanks) if typed.column("label") else table
    return table.with_ids(ids)


def feature_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if column.role not in ("label", "carried")]


def without_empty_rows(table: Table) -> Table:
    columns = [column.cells for column in table.columns if column.role != "carried"]
    if any(all(map(str.strip, cells)) for cells in columns):  # the usual case, found faster
        return table
    rows = [row for row, cells in enumerate(zip(*columns, strict=True)) if "".join(cells).strip()]
    return table if len(rows) == len(table) else table.take(rows)


def _rows(table: Table) -> _Rows:
    columns = [column.cells for column in feature_columns(table)] or [table.texts]
    rows = zip(zip(*columns, strict=True), table.labels, strict=True)
    return dict(zip(table.row_ids, rows, strict=True))


def _origins(typed: Table, old: _Rows, given: _Rows) -> list[int | None]:
    """The id of each line's row, if it has one. The surest evidence goes first."""
    lines = [*_rows(typed).values()]
    unchanged, pairs = _Pairs(lines), _Pairs(lines)
    unchanged.at_the_ends(old)
    unchanged.equal(old)
    if not given:
        unchanged.in_gaps(old)
        return unchanged.ids()
    kept = {line: row for line, row in unchanged.found.items() if row in given}
    # A line gives up its row only if the row's own sentence is back, and it is no edit of that.
    back = {lines[line][0] for line in pairs.single.keys() - kept}
    pairs.add(
        (line, row)
        for line, row in kept.items()
        if given[row][0] not in back or _share(_runs(lines[line]), _runs(given[row])) >= _ALIKE
    )
    free = pairs.free(given)
    if not back.isdisjoint(cells for cells, _ in free.values()):  # seldom, so most keys skip this
        pairs.in_gaps(given, least=1)
        pairs.equal(free)
    pairs.equal({row: old[row] for row in free if row in old})  # a copy outlives its original
    pairs.in_gaps(given, _ALIKE)
    pairs.add((line, unchanged.found[line]) for line in pairs.single.keys() & unchanged.found)
    pairs.in_gaps(old)
    pairs.likest([*pairs.single], pairs.free(given), _ALIKE)  # edited, and then moved
    pairs.in_gaps(given)
    return pairs.ids()


class _Pairs:
    """Lines, by their places, with the ids of their rows. A pair is never parted."""

    def __init__(self, lines: list[_Row]) -> None:
        self._lines, self._taken = lines, set[int]()
        self.found: dict[int, int] = {}
        self.single = dict.fromkeys(range(len(lines)))

    def ids(self) -> list[int | None]:
        return [*map(self.found.get, range(len(self._lines)))]

    def free(self, rows: _Rows) -> _Rows:
        return {row: rows[row] for row in filterfalse(self._taken.__contains__, rows)}

    def add(self, pairs: Iterable[tuple[int, int]]) -> None:
        found, single, taken = self.found, self.single, self._taken
        for line, row in pairs:
            if line in single and row not in taken:
                found[line] = row
                taken.add(row)
                del single[line]

    def at_the_ends(self, rows: _Rows) -> None:
        """So that, of several equal rows, the right one counts as edited."""
        for step in (1, -1):
            are_equal = map(eq, self._lines[::step], [*rows.values()][::step])
            lines = range(len(self._lines))[::step][: sum(takewhile(bool, are_equal))]
            self.add(zip(lines, [*rows][::step], strict=False))

    def equal(self, rows: _Rows) -> None:
        """In order: with the same label, and then with any."""
        for width in (2, 1):
            waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
            for row, content in self.free(rows).items():
                waiting[content[:width]].append(row)
            for line in [*self.single] if waiting else ():
                if equals := waiting.get(self._lines[line][:width]):
                    self.add([(line, equals.popleft())])

    def in_gaps(self, rows: _Rows, least: float = 0) -> None:
        """Lines that stand where rows have gone are those rows, edited."""
        if not self.single or self._taken.issuperset(rows):
            return
        ids, gaps = [*rows], defaultdict[int | None, list[int]](list)
        above = None
        for line, row in enumerate(self.ids()):
            if row is None:
                gaps[above].append(line)
            elif row in rows:
                above = row
        places = dict(zip(ids, count(1)))
        for above, lines in gaps.items():
            below = range(0 if above is None else places[above], len(ids))
            gone = [*takewhile(lambda row: row not in self._taken, map(ids.__getitem__, below))]
            if least or len(lines) != len(gone):
                self.likest(lines, {row: rows[row] for row in gone}, least)
            if not least:
                self.add(zip(lines, gone, strict=False))

    def likest(self, lines: list[int], rows: _Rows, least: float) -> None:
        if 0 < len(lines) * len(rows) <= _MOST_PAIRS:
            ours = [(line, _runs(self._lines[line])) for line in lines]
            theirs = [(row, _runs(content)) for row, content in rows.items()]
            shares = {(n, r): _share(a, b) for n, a in ours for r, b in theirs}
            best = sorted(shares, key=shares.__getitem__, reverse=True)
            self.add(pair for pair in best if shares[pair] >= least)


def _share(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / len(ours | theirs)


def _runs(row: _Row) -> set[str]:
    """Of three letters."""
    text = "  " + "\t".join(row[0])[:1000] + "  "
    return {text[at : at + 3] for at in range(len(text) - 2)}


def _ids(old_ids: Sequence[int], found: list[int | None]) -> list[int]:
    """A new row fills a gap in the ids, so a line that was unreadable for a moment is itself."""
    taken, unused = set(old_ids), max(old_ids) + 1
    ids: list[int] = []
    for row in found:
        if row is None:
            while unused in taken:
                unused += 1
            following = ids[-1] + 1 if ids else 0
            ids.append(unused if following in taken else following)
            taken.add(ids[-1])
        else:
            ids.append(row)
    return ids
