"""The list of drafts, records and locks, which every tab adds to."""

import zlib
from collections import defaultdict

from msgspec import Struct

from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.classroom.locking.locks import STUDENT, Lock, is_teachers
from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import VERSION
from logitlab.features.parsed import descriptions, measured_columns
from logitlab.workspace.state import State

# Of what holds nobody's work. Work is deleted by its owner alone.
MAX_SPARES = 100
MAX_SPARE_BYTES = 300_000_000
# How the name starts where an entry is no draft.
LINK_PART, RECORD, LOCK = "part.", "record.", "lock."


class Entry(Struct, frozen=True):
    """A line in the index. A draft's `name` is also the name of its head file."""

    name: str
    version: int = VERSION
    saved: float = 0.0
    origin: str = ""  # digest of the link that it began from
    address: str = ""  # digest of the address bar when it was saved
    summary: Message = Message("")
    has_work: bool = False
    is_private: bool = False
    parts: dict[str, int] = {}  # name -> bytes
    piece: str = ""
    state: str = ""
    seen: int = 0  # the number of the last action that it takes in
    lock: str = ""  # names the key that its files are sealed with
    sealed_summary: str = ""  # `summary` is then empty, until the key is at hand
    assignment: str = ""  # the identity of the one that it is a student's work on
    copy_of: str = ""  # the identity of the one that it is a teacher's work on
    # The states that reloads resumed from. One in the middle of typing is no step of the history.
    resumed: tuple[str, ...] = ()
    is_undone: bool = False  # it is what Redo would have brought back
    ways: Lock | None = None  # a lock's own entry has it

    @property
    def is_teachers(self) -> bool:
        return is_teachers(self.lock)

    @property
    def is_record(self) -> bool:
        return self.name.startswith(RECORD)


def digest(fragment: str) -> str:
    """A short stand-in for a link."""
    data = fragment.encode()
    return f"{len(data):x}-{zlib.crc32(data):x}" if data else ""


def locks_in(entries: list[Entry]) -> list[Lock]:
    return [entry.ways for entry in entries if entry.ways]


def worth_listing(entries: list[Entry]) -> list[Entry]:
    """Newest first and undone last, without those that another repeats or has in its history."""
    listed, states = [], set[str]()
    pieces: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: (entry.is_undone, -entry.saved)):
        is_covered = any(_covers(newer, entry) for newer in pieces[entry.piece])
        if entry.has_work and entry.state not in states and not is_covered:
            listed.append(entry)
            states.add(entry.state)
            pieces[entry.piece].append(entry)
    return listed


def with_covered(entry: Entry, entries: list[Entry]) -> list[str]:
    """A draft's name, and those of the drafts that would be listed in its place."""
    others = {other.name for other in worth_listing(entries)} - {entry.name}
    same = (e for e in entries if e.piece == entry.piece or e.state == entry.state)
    return [e.name for e in same if e.name not in others and e.lock in ("", entry.lock)]


def surplus(entries: list[Entry]) -> list[str]:
    """The oldest of what nobody would miss, past the limits, and the locks that lock nothing."""
    locks = {lock.name for lock in locks_in(entries)}
    reachable = [e for e in entries if not e.lock.startswith(STUDENT) or e.lock in locks]
    work = {entry.name for entry in worth_listing(reachable) if not entry.is_undone}
    used = {entry.lock for entry in entries if not entry.ways}
    names = [entry.name for entry in entries if entry.ways and entry.lock not in used]
    spares = [e for e in entries if not (e.name in work or e.ways or e.is_record)]
    sizes: dict[str, int] = {}
    spares.sort(key=lambda e: (not (e.is_undone or e.name.startswith(LINK_PART)), -e.saved))
    for place, entry in enumerate(spares):
        sizes |= entry.parts
        if place and (place >= MAX_SPARES or sum(sizes.values()) > MAX_SPARE_BYTES):
            names.append(entry.name)
    return names


def summary(state: State) -> Message:
    """How its owner will know a draft."""
    experiment, table = state.experiment, state.experiment.table
    if state.problem and state.problem.about == "box":
        return message("unfinished text, “{start}”", start=shorten(state.box, 30))
    labels = tuple(shorten(label, 20) for label in experiment.classes)
    size = len(table)
    about = message_n("{n} sentence", "{n} sentences", size)
    if measured_columns(table):
        about = message_n("{n} row", "{n} rows", size)
    elif 0 < len(labels) <= 4:
        about = message_n(
            "{n} sentence ({labels})", "{n} sentences ({labels})", size, labels=labels
        )
    for last in descriptions(table.take([size - 1])) if size else ():
        about = message("{about}, ending “{last}”", about=about, last=shorten(last, 30))
    title = title_for_teacher(experiment) if experiment.brief else state.source.name
    if experiment.private and experiment.brief:
        return message("Teacher's copy of “{title}”: {about}", title=title, about=about)
    return message("{title}: {about}", title=title, about=about) if title else about


def title_for_teacher(experiment: Experiment) -> str | Message:
    """With the name of the class, where there is one."""
    title, group = (
        lessons.title(experiment),
        experiment.private and experiment.private.group.strip(),
    )
    return message("{title} ({group})", title=title, group=group) if group else title


def _covers(newer: Entry, older: Entry) -> bool:
    is_in_history = (
        older.state in newer.parts or older.state in newer.resumed or older.version < newer.version
    )
    # The same piece under another key is another person's, who cannot open the newer.
    return older.lock in ("", newer.lock) and is_in_history
