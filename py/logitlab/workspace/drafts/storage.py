"""The browser's storage, as Python sees it: an index, files, and orders to change them.

IndexedDB is the only truth, so the index is read whenever it is wanted.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import Message
from logitlab.base.work import Fetch, Work
from logitlab.classroom.locking.keyring import Keyring
from logitlab.experiment.spelling import VERSION
from logitlab.workspace.drafts.index import LOCK, Entry
from logitlab.workspace.drafts.migration import upgraded_entry
from logitlab.workspace.drafts.parts import Parts

_INDEX = "index"


class StoreOrders(Struct, omit_defaults=True):
    """What the worker must do to IndexedDB, all or nothing, in this order."""

    forget: list[str] = []
    store: list[Entry] = []


class Storage:
    def __init__(self, folder: Path) -> None:
        self.keyring = Keyring()
        self.parts = Parts(folder / "drafts", self.keyring)
        self.orders = StoreOrders()
        self.is_refused = False  # whether the browser would not carry out the last ones
        self.may_not_last = False  # whether it forgets everything when it is closed

    def entries(self) -> Work[list[Entry]]:
        """The index as it will be after the orders. A later release's entries are left alone."""
        path = self.parts.folder / _INDEX
        path.unlink(missing_ok=True)
        yield Fetch(f"drafts/{_INDEX}")
        self.is_refused |= not path.exists()
        found: list[dict[str, Any]] = (
            msgspec.json.decode(path.read_bytes()) if path.exists() else []
        )
        known = [upgraded_entry(entry) for entry in found if entry["version"] <= VERSION]
        forgotten = set(self.orders.forget)
        stored = (e for e in msgspec.convert(known, list[Entry]) if e.name not in forgotten)
        return list({entry.name: entry for entry in (*stored, *self.orders.store)}.values())

    def within_reach(self) -> Work[list[Entry]]:
        """The entries that the tab holds a key to, or that need none."""
        entries = [e for e in (yield from self.entries()) if self.keyring.opens(e.lock)]
        if any(entry.lock for entry in entries):
            yield from self.keyring.ciphers.load()
        return entries

    def summary(self, entry: Entry) -> Message:
        if not entry.sealed_summary:
            return entry.summary
        said = self.keyring.unsealed(entry.lock, entry.sealed_summary.encode())
        return msgspec.json.decode(said, type=Message)

    def store(self, entry: Entry) -> None:
        """Its lock goes with it, so that neither is ever stored alone."""
        if entry.lock:
            said = self.keyring.sealed(entry.lock, msgspec.json.encode(entry.summary)).decode()
            entry = replace(entry, summary=Message(""), sealed_summary=said)
            if (lock := self.keyring.owners[entry.lock].lock).ways:
                self._put(Entry(LOCK + lock.name, is_private=True, lock=lock.name, ways=lock))
        self._put(entry)

    def forget(self, names: Iterable[str]) -> None:
        gone = set(names)
        self.orders.store = [entry for entry in self.orders.store if entry.name not in gone]
        self.orders.forget += gone

    def _put(self, entry: Entry) -> None:
        self.orders.store = [*(e for e in self.orders.store if e.name != entry.name), entry]
