"""Which of a student's rows are their own doing."""

from msgspec import Struct
from msgspec.structs import replace

from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.row_ids import keeping_rows
from logitlab.reading import label_key
from logitlab.reading.table import Column, Table


class OwnWork(Struct, frozen=True):
    """Places in the student's table, with the starting row's place where there is one."""

    added: list[int] = []
    changed: dict[int, int] = {}  # in its words, or to another label
    labelled: dict[int, int] = {}  # it was given out with no label
    removed: list[int] = []  # places in the starting table

    @property
    def rows(self) -> list[int]:
        return sorted([*self.added, *self.changed, *self.labelled])

    @property
    def is_none(self) -> bool:
        return self == OwnWork()


def own_work(experiment: Experiment) -> OwnWork:
    """Rows are matched by what they hold, so their order and their ids make no difference."""
    table, start = experiment.table, experiment.start.table if experiment.start else Table()
    if not start or not table:
        return OwnWork(added=list(range(len(table))), removed=list(range(len(start))))
    origins = keeping_rows(Table(start.columns), Table(table.columns)).row_ids
    before, after = contents(start, table), contents(table, table)
    given, labels = start.labels, table.labels
    work, kept = OwnWork(), set()
    for place, origin in enumerate(origins):
        if origin >= len(start) or not _is_alike(before[origin], after[place]):
            work.added.append(place)
            continue
        kept.add(origin)
        if labels[place] and not given[origin]:
            work.labelled[place] = origin
        elif (before[origin], label_key(given[origin])) != (after[place], label_key(labels[place])):
            work.changed[place] = origin
    work.removed.extend(place for place in range(len(start)) if place not in kept)
    return work


def _is_alike(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """A sentence with no word of the one that stood in its place is a new one."""
    words = [set(" ".join(row).casefold().split()) for row in (first, second)]
    return first == second or not words[0].isdisjoint(words[1])


def partners(table: Table, like: Table) -> list[Column | None]:
    """For each column of `like` but its label, the one in `table` that plays the same part."""
    free = list(table.columns)
    found = []
    for wanted in like.columns:
        if wanted.role != "label":
            place = next((n for n, column in enumerate(free) if column.role == wanted.role), None)
            found.append(None if place is None else free.pop(place))
    return found


def table_like(like: Table, rows: list[tuple[str, ...]], labels: list[str]) -> Table:
    """The opposite of `contents`."""
    if not rows:
        return Table()
    cells = zip(*rows, strict=True)
    columns = (
        replace(column, cells=tuple(labels) if column.role == "label" else next(cells))
        for column in like.columns
    )
    return Table(tuple(columns)).with_cells("label", labels)


def contents(table: Table, like: Table) -> list[tuple[str, ...]]:
    """Each row's cells but its label, in the columns of `like`."""
    columns = [c.cells if c else ("",) * len(table) for c in partners(table, like)]
    return list(zip(*columns, strict=True)) if columns else [()] * len(table)
