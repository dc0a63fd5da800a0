"""Undo and Redo: settled states, each kept as files by `drafts/parts.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec import Struct

from logitlab.base.messages import Message
from logitlab.experiment.document import Display

MAX_CHANGES = 100
MAX_BYTES = 500_000_000


class Snapshot(Struct, frozen=True):
    """A state by the names of its files, with what a list of drafts needs to know of it."""

    state: str  # equal states have equal names
    parts: dict[str, int]  # name -> bytes, of that file and the files that it names
    display: Display
    piece: str
    origin: str
    summary: Message
    has_work: bool
    lock: str = ""  # names the key that its files are sealed with
    assignment: str = ""  # the identity of the one that it is a student's work on
    copy_of: str = ""  # the identity of the one that it is a teacher's work on


class Change(Struct, frozen=True):
    """A change, and the state on its far side."""

    name: Message
    snapshot: Snapshot
    is_slight: bool = False


class History(Struct, frozen=True):
    """Undo takes the last of `past`, and Redo the last of `future`."""

    past: tuple[Change, ...] = ()
    future: tuple[Change, ...] = ()

    def after(self, change: Change) -> History:
        return History(_within_limits([*self.past, change]))

    def undone(self, now: Snapshot) -> History:
        change = self.past[-1]
        return History(self.past[:-1], (*self.future, Change(change.name, now, change.is_slight)))

    def redone(self, now: Snapshot) -> History:
        return self.mirrored().undone(now).mirrored()

    def mirrored(self) -> History:
        return History(self.future, self.past)

    def joining(self, other: History) -> History:
        """Another draft's history, with this one's past after it. No state comes twice."""
        changes = [*other.past, *self.past]
        last = {change.snapshot.state: change for change in changes}
        kept = [change for change in changes if last[change.snapshot.state] is change]
        return History(_within_limits(kept), other.future)

    def only(self, is_kept: Callable[[Snapshot], bool]) -> History:
        sides = (self.past, self.future)
        return History(*(tuple(c for c in side if is_kept(c.snapshot)) for side in sides))

    @property
    def snapshots(self) -> list[Snapshot]:
        return [change.snapshot for change in (*self.past, *self.future)]

    @property
    def parts(self) -> dict[str, int]:
        return _parts([*self.past, *self.future])


def _parts(changes: Iterable[Change]) -> dict[str, int]:
    return {name: size for change in changes for name, size in change.snapshot.parts.items()}


def _within_limits(past: list[Change]) -> tuple[Change, ...]:
    del past[:-MAX_CHANGES]
    while len(past) > 1 and sum(_parts(past).values()) > MAX_BYTES:
        del past[0]
    return tuple(past)
