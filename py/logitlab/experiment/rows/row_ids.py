"""Telling which rows of a freshly read table are rows that we already had."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from logitlab.reading import Reading
from logitlab.reading.table import Column, Table


def keeping_rows(old: Table, fresh: Table) -> Table:
    """`fresh`, with the ids and carried cells of the rows that are the same, moved or edited."""
    if not old or not fresh:
        return fresh
    origins = _origins(old, fresh)
    spelled = {column.name for column in fresh.columns} - {""}
    carried = [c for c in old.columns if c.role == "carried" and c.name not in spelled]
    if fresh.column("carried"):
        carried = []  # what was read spells out its own
    columns = (
        Column(c.name, c.role, tuple("" if row is None else c.cells[row] for row in origins))
        for c in carried
    )
    return Table((*fresh.columns, *columns)).with_ids(_ids(old.row_ids, origins))


def keeping_edits(edited: Table, before: Reading, now: Reading) -> Table:
    """A file's rows as they are read `now`, with what was done to them since it was read `before`.

    Rows are known by their lines, since another encoding or column changes their text.
    """
    first, fresh = before.table, now.table
    origins = _origins(edited, first)  # a row of `first` that is not in `edited` was a test file's
    texts, first_texts, first_labels = edited.texts, first.texts, first.labels
    own = {
        line: row
        for line, row, text in zip(_places(before), origins, first_texts, strict=True)
        if row is not None and texts[row] == text
    }
    was = dict(zip(_places(before), first_labels, strict=True))
    lines, given, labels = _places(now), edited.labels, list(fresh.labels)
    spelling = {was[line]: new for line, new in zip(lines, labels, strict=True) if was.get(line)}
    for place, line in enumerate(lines):
        if line in own and (label := given[own[line]]) != was[line]:
            labels[place] = spelling.get(label) or label
    table = fresh.with_cells("label", labels) if any(labels) else fresh
    added = sorted(set(range(len(edited))) - set(own.values()))
    for row in added:
        table = table.with_row(texts[row], spelling.get(given[row]) or given[row])
    return table.with_ids(_ids(edited.row_ids or [0], [*map(own.get, lines), *added]))


def _places(reading: Reading) -> list[tuple[int, int]]:
    """Each row's line, and its turn among that line's rows."""
    turns: defaultdict[int, Iterator[int]] = defaultdict(count)
    return [(line, next(turns[line])) for line in reading.lines]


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
    columns = (c.cells for c in table.columns if c.role not in ("label", "carried"))
    return list(zip(table.texts, *columns, strict=True))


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
