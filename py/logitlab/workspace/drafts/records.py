"""Classes' records in the browser's storage.

A stored record never changes. Whoever has more to add stores the union, and forgets in the same
transaction the ones that it read, so tabs cannot overwrite each other.
"""

import time
from contextlib import suppress

import msgspec

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message, message_n
from logitlab.base.work import Work
from logitlab.classroom.locking.ciphers import LockedError
from logitlab.classroom.record.collection import collection_of
from logitlab.classroom.record.log import Record
from logitlab.workspace.drafts.index import RECORD, Entry, title_for_teacher
from logitlab.workspace.drafts.storage import Storage

_TRIES = 3  # another tab may replace a record while this one is reading it


class Records:
    """Holds the union of all that the tab has seen, so that nothing on screen can shrink it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.clear()

    def clear(self) -> None:
        self._known: dict[str, Record] = {}
        self._read: dict[str, Entry] = {}  # those that are in `_known`
        self._stored: tuple[Record, str] | None = None  # the last, and its lock
        self.parts: dict[str, int] = {}  # its files

    def joining(self, record: Record) -> Record:
        known = self._known.get(record.assignment)
        self._known[record.assignment] = record = record.joined(known)
        return record

    def gather(self, assignment: str) -> Work[Record]:
        """With what other tabs have stored, under any lock that is open."""
        self._known.setdefault(assignment, Record(assignment))
        for _ in range(_TRIES):
            entries = [e for e in (yield from self._storage.within_reach()) if e.is_record]
            own = {entry.name: entry for entry in entries if entry.copy_of == assignment}
            self._read = {
                n: e for n, e in self._read.items() if e.copy_of != assignment or n in own
            }
            with suppress(OSError):
                for entry in (entry for name, entry in own.items() if name not in self._read):
                    stored = yield from self._record(entry)
                    self._known[assignment] = self._known[assignment].joined(stored)
                    self._read[entry.name] = entry
                break
        return self._known[assignment]

    def keep(self, record: Record, lock: str) -> Work[None]:
        """Order it to be stored, unless it already is."""
        record = self.joining(record)
        read = [entry for entry in self._read.values() if entry.copy_of == record.assignment]
        is_stored = self._stored == (record, lock) and all(entry.lock == lock for entry in read)
        if is_stored and not self._storage.is_refused:
            return
        name, self.parts = yield from self._storage.parts.write(RECORD, record, lock)
        entry = Entry(
            RECORD + name,
            saved=time.time(),
            summary=_summary(record),
            is_private=True,
            parts=self.parts,
            state=name,
            lock=lock,
            copy_of=record.assignment,
        )
        self._storage.forget(entry.name for entry in read)
        self._storage.store(entry)
        self._read = {
            name: one for name, one in self._read.items() if one.lock == lock or one not in read
        }
        self._read[entry.name], self._stored = entry, (record, lock)

    def _record(self, entry: Entry) -> Work[Record]:
        try:
            return (
                yield from self._storage.parts.read(RECORD, entry.state, entry.lock, _as_record)
            )
        except (LockedError, msgspec.MsgspecError) as error:
            raise InputError(
                "This browser no longer has that. Open its link or saved file instead."
            ) from error


def _as_record(fields: object) -> Record:
    return msgspec.convert(fields, Record)


def _summary(record: Record) -> Message:
    count = len(collection_of(record).rows)
    about = message_n("{n} student's work", "{n} students' work", count)
    if record.copy is None:
        return about
    title = title_for_teacher(record.copy) or message("Untitled")
    return message("{title}: {about}", title=title, about=about)
