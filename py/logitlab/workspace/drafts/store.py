"""Writing and reading drafts.

IndexedDB is the only truth about them: the index is read whenever it is wanted. Only one page load
ever writes a draft, so two tabs cannot overwrite each other. Going on with an earlier draft makes a
new one that has the earlier in its history, and the list then shows the new one alone.

A teacher's draft, and a named student's, is sealed with its state's key. A tab holds only the keys
of what is on screen and in its history.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message
from logitlab.base.work import Fetch, Work
from logitlab.experiment.document import Display
from logitlab.experiment.spelling import VERSION
from logitlab.workspace.drafts.index import (
    LINK_PART,
    MAX_DRAFTS,
    Entry,
    digest,
    summary,
    surplus,
    worth_listing,
)
from logitlab.workspace.drafts.migration import entry_from_format_1, state_from_format_1
from logitlab.workspace.drafts.parts import Parts
from logitlab.workspace.drafts.sealing import LockedError, lock_of, sealed, unsealed
from logitlab.workspace.drafts.vectors import Vectors, entry_name
from logitlab.workspace.history import History, Snapshot
from logitlab.workspace.state import State, Workspace

_INDEX = "index"


class Head(Struct):
    """The file that bears a draft's name."""

    now: Snapshot
    history: History
    keys: list[str] = []  # of the history, where this file is itself sealed


class StoreOrders(Struct, omit_defaults=True):
    """What the worker must do to IndexedDB, in this order."""

    clear: bool = False
    forget: list[str] = []
    store: list[Entry] = []


class Drafts:
    """This site's drafts in this browser. `token` is unique to this page load."""

    def __init__(self, folder: Path, token: str) -> None:
        self.orders = StoreOrders()
        self.name = ""  # of the draft that holds what is on screen
        self.seen = 0  # the last action that the draft which was opened had taken in
        self.is_refused = False  # whether the browser would not store the last one
        self.may_not_last = False  # whether it forgets them when it is closed
        self._parts = Parts(folder / "drafts")
        self.vectors = Vectors(self._parts.folder)
        self._token = token
        self._numbers = count()
        self._kept: tuple[object, ...] = ()
        self._resumed: tuple[str, ...] = ()
        self._last_lock = ""
        self._link_parts: set[str] = set()  # for where the browser stores nothing

    @property
    def keys(self) -> list[str]:
        return list(self._parts.keys.values())

    def take_keys(self, keys: Iterable[str]) -> None:
        self._parts.keys |= {lock_of(key): key for key in keys if key}

    def keep_keys_of(self, workspace: Workspace) -> None:
        locks = {snapshot.lock for snapshot in workspace.history.snapshots}
        self._parts.keys = {lock: key for lock, key in self._parts.keys.items() if lock in locks}
        self.take_keys([workspace.key])

    def is_locked(self, draft: Entry | Snapshot) -> bool:
        return bool(draft.lock) and draft.lock not in self._parts.keys

    def new_piece(self) -> str:
        """A name that no other tab will choose."""
        return f"{self._token}-{next(self._numbers)}"

    def entries(self) -> Work[list[Entry]]:
        """The index as it stands. A later release's drafts are left alone."""
        path = self._parts.folder / _INDEX
        path.unlink(missing_ok=True)
        yield Fetch(f"drafts/{_INDEX}")
        found: list[dict[str, Any]] = (
            msgspec.json.decode(path.read_bytes()) if path.exists() else []
        )
        known = (entry for entry in found if entry["version"] <= VERSION)
        current = [entry_from_format_1(e) if e["version"] == 1 else e for e in known]
        return [self._with_summary(entry) for entry in msgspec.convert(current, list[Entry])]

    def sealed_with(self, key: str) -> Work[list[Entry]]:
        """The drafts that this key opens, the newest first."""
        self.take_keys([key])
        lock, entries = lock_of(key), (yield from self.entries())
        return worth_listing([entry for entry in entries if lock and entry.lock == lock])

    def earlier_work(self, workspace: Workspace) -> Work[list[Entry]]:
        """The other drafts under this student's name."""
        own = {workspace.piece, *(snapshot.piece for snapshot in workspace.history.snapshots)}
        return [e for e in (yield from self.sealed_with(workspace.key)) if e.piece not in own]

    def link_parts(self, fragment: str, whole: str) -> Work[set[str]]:
        """Keep this part of a long link, and find its others: each may have had its own tab."""
        group, names = f"{LINK_PART}{whole}.", (yield from self.entries())
        for entry in names:
            if entry.name.startswith(group):
                with suppress(InputError):
                    self._link_parts.add((yield from self.open(entry)).fragment)
        self._link_parts.add(fragment)
        name = group + digest(fragment)
        snapshot = yield from self.snapshot(Workspace(fragment=fragment, piece=name))
        self._order(name, Head(snapshot, History()), "", 0)
        return self._link_parts

    def forget_surplus(self, entries: list[Entry], but: str) -> None:
        self.orders.forget += [name for name in surplus(entries) if name != but]

    def forget_all(self) -> Work[bool]:
        """What is on screen is stored again only once it changes.

        Nobody deletes a teacher's work without its key. Returns whether there was any such.
        """
        entries = yield from self.entries()
        names = [e.name for e in entries if not (e.is_teachers and self.is_locked(e))]
        is_any_spared = len(names) < len(entries)
        self.orders = StoreOrders(forget=names) if is_any_spared else StoreOrders(clear=True)
        self.name = ""
        self.vectors.use_key(self.vectors.key)
        return is_any_spared

    def forget_own(self, workspace: Workspace) -> Work[bool]:
        """All that this piece of work, and those that it grew from, have left in the browser.

        Work that was offered under the same name and not taken up may be a namesake's. Returns
        whether there was any such.
        """
        spared = set()
        for entry in (yield from self.earlier_work(workspace)):
            with suppress(InputError):
                if _student((yield from self.open(entry))) != _student(workspace):
                    spared.add(entry.name)
        snapshots = (snapshot for snapshot in workspace.history.snapshots if snapshot.is_private)
        pieces = {workspace.piece, *(snapshot.piece for snapshot in snapshots)}
        entries = [*(yield from self.entries()), *self.orders.store]
        names = {
            e.name
            for e in entries
            if e.piece in pieces or (len(e.lock) > 0 and e.lock == workspace.lock)
        } - spared
        self.orders.store = [entry for entry in self.orders.store if entry.name not in names]
        self.orders.forget += names
        self._forget_unsealed_vectors(entries)
        self.vectors.use_key(self.vectors.key)
        return bool(spared)

    def snapshot(self, workspace: Workspace) -> Work[Snapshot]:
        name, parts = yield from self._parts.write(workspace.settled)
        return Snapshot(
            state=name,
            parts=parts,
            display=workspace.experiment.display,
            piece=workspace.piece,
            origin=workspace.origin,
            summary=summary(workspace),
            has_work=workspace.has_work,
            is_private=workspace.is_personal,
            lock=workspace.lock,
            assignment=workspace.working_on,
            copy_of=workspace.collection.assignment if workspace.collection else "",
        )

    def keep(self, workspace: Workspace, address: str, seen: int) -> Work[None]:
        """Order the workspace to be stored, unless it already is or its link says it all."""
        history = workspace.history
        self.keep_keys_of(workspace)
        if workspace.is_untouched and history == History():
            self.name, self._kept = "", ()
            return
        if (kept := _essence(workspace, digest(address))) == self._kept:
            return
        now = yield from self.snapshot(workspace)
        self.name, self._kept = self._name_for(workspace.piece), kept
        self._order(self.name, Head(now, history), digest(address), seen)
        if now.lock and now.lock != self._last_lock:
            yield from self._forget_unsealed(Head(now, history))
        self._last_lock = now.lock
        self._parts.keep_only({part for entry in self.orders.store for part in entry.parts})

    def put_away(self, workspace: Workspace) -> Work[None]:
        """Store the last changes of work that is about to leave the screen and the history."""
        if workspace.has_work and _essence(workspace, "")[:-1] != self._kept[:-1]:
            head = Head((yield from self.snapshot(workspace)), workspace.history)
            self._order(self._name_for(workspace.piece), head, "", 0)

    def set_aside(self, workspace: Workspace) -> Work[None]:
        """Make a draft of what Redo would bring back, which a new change is about to drop."""
        history, now = workspace.history, (yield from self.snapshot(workspace))
        if all(change.is_slight for change in history.future):
            return
        while history.future:
            history, now = history.redone(now), history.future[-1].snapshot
        piece = self.new_piece()
        self._order(self._name_for(piece), Head(replace(now, piece=piece), history), "", 0)

    def open(self, entry: Entry) -> Work[Workspace]:
        """A draft with its history."""
        folder = self._parts.folder
        try:
            if entry.version == 1:
                state = yield from state_from_format_1(entry.name, entry.origin, self._parts)
                workspace = _workspace(state, state.experiment.display, entry.piece)
            else:
                yield Fetch(f"drafts/{entry.name}")
                content = unsealed(
                    self._parts.key_for(entry.lock), (folder / entry.name).read_bytes()
                )
                head = msgspec.json.decode(content, type=Head)
                self.take_keys(head.keys)
                history = head.history.only(lambda snapshot: not self.is_locked(snapshot))
                workspace = replace((yield from self.restore(head.now)), history=history)
        except (OSError, LockedError, msgspec.MsgspecError) as error:
            raise _gone() from error
        self.seen = entry.seen
        own = self._name_for(entry.piece)
        if own != entry.name and (folder / own).exists():  # this tab took the piece another way
            return replace(workspace, piece=self.new_piece())
        return workspace

    def resume(self, entry: Entry) -> Work[Workspace]:
        """Like `open`, for the draft that this tab had. It is not stored again until it changes."""
        workspace = yield from self.open(entry)
        self.name, self._kept = entry.name, _essence(workspace, entry.address)
        self._resumed = (*entry.resumed, entry.state)[-MAX_DRAFTS:]
        return workspace

    def restore(self, snapshot: Snapshot) -> Work[Workspace]:
        try:
            state = yield from self._parts.read(snapshot.state, snapshot.lock)
        except (OSError, LockedError, msgspec.MsgspecError) as error:
            raise _gone() from error
        return _workspace(state, snapshot.display, snapshot.piece)

    def _with_summary(self, entry: Entry) -> Entry:
        if not entry.sealed_summary or self.is_locked(entry):
            return entry
        said = unsealed(self._parts.key_for(entry.lock), entry.sealed_summary.encode())
        return replace(entry, summary=msgspec.json.decode(said, type=Message))

    def _forget_unsealed(self, head: Head) -> Work[None]:
        """The drafts that this work had before it had a key."""
        states, entries = head.history.parts, (yield from self.entries())
        self._forget_unsealed_vectors(entries)
        for entry in entries:
            is_own = entry.piece == head.now.piece
            is_held = entry.state in states and (is_own or entry.is_private)
            is_replaced = is_held or (is_own and entry.version < VERSION)
            if is_replaced and not entry.lock and entry.name != self.name:
                self.orders.forget.append(entry.name)

    def _forget_unsealed_vectors(self, entries: list[Entry]) -> None:
        self.orders.forget += [entry.name for entry in entries if entry.name == entry_name("")]

    def _name_for(self, piece: str) -> str:
        return f"{self._token}.{piece}"

    def _order(self, name: str, head: Head, address: str, seen: int) -> None:
        now, key = head.now, self._parts.key_for(head.now.lock)
        locks = {snapshot.lock for snapshot in head.history.snapshots} if key else ()
        head = replace(head, keys=[own for lock, own in self._parts.keys.items() if lock in locks])
        (self._parts.folder / name).write_bytes(sealed(key, msgspec.json.encode(head)))
        entry = Entry(
            name=name,
            version=VERSION,
            saved=time.time(),
            origin=now.origin,
            address=address,
            summary=Message("") if key else now.summary,
            has_work=now.has_work,
            is_private=now.is_private,
            parts=head.history.parts | now.parts,
            piece=now.piece,
            state=now.state,
            seen=seen,
            resumed=self._resumed,
            lock=now.lock,
            assignment=now.assignment,
            copy_of=now.copy_of,
            sealed_summary=sealed(key, msgspec.json.encode(now.summary)).decode() if key else "",
        )
        self.orders.store.append(entry)


def _student(state: State) -> str:
    return state.experiment.hand_in.student if state.experiment.hand_in else ""


def _essence(workspace: Workspace, address: str) -> tuple[object, ...]:
    return workspace.settled, workspace.experiment.display, workspace.piece, address


def _workspace(state: State, display: Display, piece: str) -> Workspace:
    workspace = Workspace(**asdict(state), piece=piece)
    return replace(workspace, experiment=replace(state.experiment, display=display))


def _gone() -> InputError:
    return InputError("This browser no longer has that. Open its link or saved file instead.")
