"""Telling which rows of a freshly read table are rows that we already had."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import chain, repeat

from logitlab.reading.table import Column, Table


def keeping_rows(old: Table, fresh: Table) -> Table:
    """`fresh`, with the ids of the rows that are the same, moved or edited."""
    if not old or not fresh:
        return fresh
    return fresh.with_ids(_ids(old.row_ids, _origins(old, fresh)))


def is_shown_by(table: Table, typed: Table) -> bool:
    """Whether `typed` has the table's columns in use and no others, as the box shows a sheet."""
    ours, theirs = (feature_columns(each) for each in (table, typed))
    is_plain = typed.column("carried") is None
    return bool(ours) and is_plain and [c.role for c in ours] == [c.role for c in theirs]


def with_rows_put_back(old: Table, typed: Table, given: Table) -> Table:
    """`old`, ready for a line to be moved: cut and pasted, or copied and then deleted.

    It gets back the rows of the sheet as `given` that are typed again, and loses their copies.
    """
    own = dict(zip(given.row_ids, _contents(given), strict=True))
    originals, rows = set(own.values()), enumerate(zip(old.row_ids, _contents(old), strict=True))
    old = old.take([row for row, (id_, cells) in rows if id_ in own or cells not in originals])
    ids, new = set(old.row_ids), Counter(_contents(typed)) - Counter(_contents(old))
    gone = ((row, cells) for row, (id_, cells) in enumerate(own.items()) if id_ not in ids)
    found = {cells: row for row, cells in gone if cells in new}
    back = given.take([*found.values()])
    more = chain((column.cells for column in back.columns), repeat(("",) * len(back)))
    columns = (Column(c.name, c.role, c.cells + next(more)) for c in old.columns)
    return Table(tuple(columns)).with_ids([*old.row_ids, *back.row_ids])


def keeping_columns(old: Table, typed: Table) -> Table:
    """`typed`, with all that the box does not show: headings, carried cells and empty rows."""
    rows = zip(*(column.cells for column in feature_columns(old)), old.labels, strict=True)
    is_filled = [any(map(str.strip, row)) for row in rows]
    shown = [row for row in range(len(old)) if is_filled[row]]
    hidden = [row for row in range(len(old)) if not is_filled[row]]
    found = _origins(old.take(shown), typed)
    origins = [None if at is None else shown[at] for at in found] + hidden
    features, blanks = iter(feature_columns(typed)), ("",) * len(hidden)
    labels = typed.column("label") or Column("", "label", typed.labels)

    def now(column: Column) -> Column:
        if column.role == "carried":
            cells = ("" if row is None else column.cells[row] for row in origins)
            return Column(column.name, "carried", tuple(cells))
        new = labels if column.role == "label" else next(features)
        return Column(new.name or column.name, column.role, new.cells + blanks)

    table = Table(tuple(map(now, old.columns)))
    table = table.with_cells("label", labels.cells + blanks) if typed.column("label") else table
    return table.with_ids(_ids(old.row_ids, origins))


def feature_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if column.role not in ("label", "carried")]


def _origins(old: Table, fresh: Table) -> list[int | None]:
    """For each fresh row, its place in the old table."""
    before, after = _contents(old), _contents(fresh)
    labelled = [list(zip(c, t.labels, strict=True)) for c, t in ((before, old), (after, fresh))]
    origins: list[int | None] = [None] * len(fresh)
    # The unchanged ends go first, so that of several equal rows the right one counts as edited.
    shorter = min(len(old), len(fresh))
    head = _common_length(labelled[0], labelled[1], shorter)
    tail = _common_length(labelled[0][::-1], labelled[1][::-1], shorter - head)
    origins[:head] = range(head)
    origins[len(fresh) - tail :] = range(len(old) - tail, len(old))
    free = dict.fromkeys(range(head, len(old) - tail))
    _match(labelled[0], labelled[1], origins, free)
    _match(before, after, origins, free)
    following = 0
    for place, origin in enumerate(origins):
        if origin is not None:
            following = origin + 1
        elif following in free:  # it stands where a row has gone, so it is that row, edited
            del free[following]
            origins[place], following = following, following + 1
    return origins


def _contents(table: Table) -> list[tuple[str, ...]]:
    return list(zip(table.texts, *(column.cells for column in feature_columns(table)), strict=True))


def _common_length(first: Sequence[Hashable], second: Sequence[Hashable], most: int) -> int:
    return next((place for place in range(most) if first[place] != second[place]), most)


def _match(
    before: Sequence[Hashable],
    after: Sequence[Hashable],
    origins: list[int | None],
    free: dict[int, None],
) -> None:
    """Pair off equal rows that are still single, in order."""
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for row in free:
        waiting[before[row]].append(row)
    for place, key in enumerate(after):
        if origins[place] is None and waiting.get(key):
            row = origins[place] = waiting[key].popleft()
            del free[row]


def _ids(old_ids: Sequence[int], origins: list[int | None]) -> list[int]:
    """A new row fills a gap in the ids, so a line that was unreadable for a moment is itself."""
    taken, unused = set(old_ids), max(old_ids) + 1
    ids: list[int] = []
    for origin in origins:
        if origin is None:
            while unused in taken:
                unused += 1
            following = ids[-1] + 1 if ids else 0
            ids.append(unused if following in taken else following)
            taken.add(ids[-1])
        else:
            ids.append(old_ids[origin])
    return ids
