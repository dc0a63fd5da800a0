"""The list of drafts, which every tab adds to."""

import zlib

from msgspec import Struct

from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.classroom.collection import TEACHERS_KEY
from logitlab.experiment import lessons
from logitlab.features.parsed import measured_columns
from logitlab.workspace.state import State

MAX_DRAFTS = 100
MAX_BYTES = 600_000_000
LINK_PART = "part."  # starts the name of a draft that holds one part of a long link


class Entry(Struct, frozen=True):
    """A draft's line in the index. `name` is also the name of its head file."""

    name: str
    version: int
    saved: float
    origin: str  # digest of the link that it began from
    address: str  # digest of the address bar when it was saved
    summary: Message
    has_work: bool
    is_private: bool
    parts: dict[str, int]  # name -> bytes
    piece: str
    state: str
    seen: int  # the number of the last action that it takes in
    lock: str = ""  # names the key that its files are sealed with
    sealed_summary: str = ""  # `summary` is then empty, until the key is at hand
    assignment: str = ""  # the identity of the one that it is a student's work on
    copy_of: str = ""  # the identity of the one that it is the teacher's copy of
    # The states that reloads resumed from. One in the middle of typing is no step of the history.
    resumed: tuple[str, ...] = ()

    @property
    def is_teachers(self) -> bool:
        return self.lock.startswith(TEACHERS_KEY)


def digest(fragment: str) -> str:
    """A short stand-in for a link."""
    data = fragment.encode()
    return f"{len(data):x}-{zlib.crc32(data):x}" if data else ""


def worth_listing(entries: list[Entry]) -> list[Entry]:
    """Newest first, without those that a newer draft repeats or has in its history."""
    listed: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: -entry.saved):
        if entry.has_work and not any(_covers(newer, entry) for newer in listed):
            listed.append(entry)
    return listed


def surplus(entries: list[Entry]) -> list[str]:
    """The drafts past the limits: first those that are not listed, then the oldest.

    A teacher's are spared, so that a class at the same computer cannot crowd them out.
    """
    listed = {entry.name for entry in worth_listing(entries)}
    entries = [entry for entry in entries if not (entry.is_teachers and entry.name in listed)]
    listed |= {entry.name for entry in entries if entry.name.startswith(LINK_PART)}
    sizes: dict[str, int] = {}
    names = []
    for place, entry in enumerate(sorted(entries, key=lambda e: (e.name not in listed, -e.saved))):
        sizes |= entry.parts
        if place and (place >= MAX_DRAFTS or sum(sizes.values()) > MAX_BYTES):
            names.append(entry.name)
    return names


def summary(state: State) -> Message:
    """How its owner will know a draft."""
    experiment = state.experiment
    if state.problem and state.problem.about == "box":
        return message("unfinished text, “{start}”", start=shorten(state.box, 30))
    labels = tuple(shorten(label, 20) for label in experiment.classes)
    size = len(experiment.table)
    about = message_n("{n} sentence", "{n} sentences", size)
    if measured_columns(experiment.table):
        about = message_n("{n} row", "{n} rows", size)
    elif 0 < len(labels) <= 4:
        about = message_n(
            "{n} sentence ({labels})", "{n} sentences ({labels})", size, labels=labels
        )
    title = lessons.title(experiment) if experiment.brief else state.source.name
    if experiment.private:
        return message("Teacher's copy of “{title}”: {about}", title=title, about=about)
    return message("{title}: {about}", title=title, about=about) if title else about


def _covers(newer: Entry, older: Entry) -> bool:
    is_in_history = (
        older.state in newer.parts or older.state in newer.resumed or older.version < newer.version
    )
    # The same piece under another key is another person's, who cannot open the newer.
    is_own = older.piece == newer.piece and older.lock in ("", newer.lock)
    return older.state == newer.state or (is_own and is_in_history)
