"""A hand-in as a link: `v3.work=DATA`, which holds only what the student changed.

It names the edition of the assignment that it was made from, and the teacher's copy keeps every
edition that was given out.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field
from msgspec.structs import asdict, replace

from logitlab.base.errors import InputError
from logitlab.base.messages import shorten
from logitlab.classroom.assignment import assignment_of, identity
from logitlab.classroom.own_work import contents, partners
from logitlab.experiment import link
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment, HandIn, Name, Value
from logitlab.experiment.spelling import VERSION, decode, for_sharing, lean
from logitlab.reading.limits import MAX_ROWS
from logitlab.reading.table import Table

OPENING = f"v{VERSION}.work="
OPENINGS = ("v2.work=", OPENING)
_NO_SETTINGS = ("table", "brief", "display", "hand_in", "private", "start")

Runs = tuple[tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=1)]], ...]  # first, count


class Changes(Value, frozen=True):
    """`order` numbers the student's rows: the edition's come first, then those of `table`."""

    assignment: Name
    edition: Name
    title: Name
    hand_in: HandIn
    table: Table
    order: Runs
    ids: Runs = ()
    labels: tuple[str | None, ...] = ()  # of each row in that order, where it was given another
    settings: dict[str, Any] = field(default_factory=dict)  # its other fields, where they differ


def to_fragment(experiment: Experiment) -> str | None:
    """The link of signed work. It is whole where no teacher's copy is known to have its start."""
    work, brief = for_sharing(experiment), assignment_of(experiment)
    if not (brief and brief.edition and work.start and work.hand_in):
        return link.to_fragment(work)
    start, table = work.start, work.table
    order = _places(start.table, table)
    given = start.table.labels
    labels = [
        label if place < len(given) and label != given[place] else None
        for place, label in zip(order, table.labels, strict=True)
    ]
    changes = Changes(
        assignment=identity(brief),
        edition=brief.edition,
        title=shorten(brief.title, 40),
        hand_in=work.hand_in,
        table=Table(
            table.take([n for n, place in enumerate(order) if place >= len(given)]).columns
        ),
        order=_runs(order),
        ids=_runs(table.ids),
        labels=tuple(labels) if any(label is not None for label in labels) else (),
        settings={
            name: lean(value)
            for name, value in asdict(work).items()
            if name not in _NO_SETTINGS and value != getattr(start, name)
        },
    )
    return link.spelled(OPENING, lean(changes))


def from_fragment(fragment: str) -> Changes:
    """A link is untrusted input."""
    return link.read_as(fragment.partition("=")[2], Changes)


def assignment_named(fragment: str) -> str:
    """The identity of the one that a hand-in's link is for, or ""."""
    with suppress(InputError):
        return from_fragment(fragment).assignment if fragment.startswith(OPENINGS) else ""
    return ""


def work_in(fragment: str, start: Experiment | None) -> Experiment:
    """A student's own hand-in, given the assignment that they have open."""
    if not fragment.startswith(OPENINGS):
        work = link.from_link(fragment) if fragment else Experiment()
        if work.hand_in is None:
            raise InputError("That is not the link that “Hand in” gave you.")
        return work
    changes = from_fragment(fragment)
    with suppress(DamagedError):
        if start and start.brief and start.brief.edition == changes.edition:
            return applied(changes, start)
    raise InputError("Open the link that you started this work from, and paste it there.")


def applied(changes: Changes, start: Experiment) -> Experiment:
    """The student's work, whole. Raises `DamagedError` where the changes do not fit the start."""
    settings = {name: value for name, value in changes.settings.items() if name not in _NO_SETTINGS}
    try:
        table = _table(changes, start.table)
    except (ValueError, IndexError) as error:
        raise DamagedError("$.table") from error
    whole = msgspec.to_builtins(lean(replace(start, table=table))) | settings
    work = decode(msgspec.json.encode(whole), VERSION)
    return replace(work, table=table, hand_in=changes.hand_in, start=start)


def _places(start: Table, table: Table) -> list[int]:
    waiting: defaultdict[tuple[str, ...], deque[int]] = defaultdict(deque)
    if all(partners(start, table)):
        for place, row in enumerate(contents(start, table)):
            waiting[row].append(place)
    new = iter(range(len(start), len(start) + len(table)))
    return [waiting[row].popleft() if waiting[row] else next(new) for row in contents(table, table)]


def _table(changes: Changes, start: Table) -> Table:
    order, added = _numbers(changes.order), changes.table
    if len(set(order)) < len(order):  # a short link could otherwise fill the memory
        raise ValueError
    given = iter(partners(start, added))
    columns = []
    for column in added.columns:
        old = start.column("label") if column.role == "label" else next(given)
        cells = (old.cells if old else ("",) * len(start)) + column.cells
        columns.append(replace(column, cells=tuple(map(cells.__getitem__, order))))
    table = Table(tuple(columns), tuple(_numbers(changes.ids)))
    if not (changes.labels and table.column("label")):
        return table
    pairs = zip(table.labels, changes.labels, strict=True)
    return table.with_cells("label", (old if new is None else new for old, new in pairs))


def _runs(numbers: Iterable[int]) -> Runs:
    runs: list[tuple[int, int]] = []
    for number in numbers:
        if runs and sum(runs[-1]) == number:
            runs[-1] = runs[-1][0], runs[-1][1] + 1
        else:
            runs.append((number, 1))
    return tuple(runs)


def _numbers(runs: Runs) -> list[int]:
    if sum(count for _, count in runs) > MAX_ROWS:
        raise ValueError
    return [number for first, count in runs for number in range(first, first + count)]
