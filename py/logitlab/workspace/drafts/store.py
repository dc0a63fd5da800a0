"""Writing and reading drafts.

Only one page load ever writes a draft, so two tabs cannot overwrite each other. Going on with an
earlier draft makes a new one that has the earlier in its history, and the list then shows the new
one alone. A draft and its whole history are sealed with their owner's key, if they have one.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.classroom.locking.ciphers import LockedError
from logitlab.classroom.locking.locks import Owner
from logitlab.workspace.drafts import migration
from logitlab.workspace.drafts.index import (
    LINK_PART,
    MAX_SPARES,
    Entry,
    digest,
    summary,
    worth_listing,
)
from logitlab.workspace.drafts.records import Records
from logitlab.workspace.drafts.storage import Storage
from logitlab.workspace.drafts.vectors import Vectors, entry_name
from logitlab.workspace.history import Change, History, Snapshot
from logitlab.workspace.state import Workspace


class Head(Struct):
    """The file that bears a draft's name."""

    now: Snapshot
    history: History


class Drafts:
    """This site's drafts in this browser. `token` is unique to this page load."""

    def __init__(self, folder: Path, token: str) -> None:
        self.storage = Storage(folder)
        self.keyring, self._parts = self.storage.keyring, self.storage.parts
        self.records = Records(self.storage)
        self.vectors = Vectors(self._parts.folder, self.keyring)
        self.name = ""  # of the draft that holds what is on screen
        self.seen = 0  # the last action that the draft which was opened had taken in
        self._token = token
        self._numbers = count()
        self._kept: tuple[object, ...] = ()
        self._resumed: tuple[str, ...] = ()
        self._link_parts: set[str] = set()  # for where the browser stores nothing

    def new_piece(self) -> str:
        """A name that no other tab will choose."""
        return f"{self._token}-{next(self._numbers)}"

    def earlier_work(self, workspace: Workspace) -> Work[list[Entry]]:
        """The other drafts that this student's name and PIN have opened."""
        own = {workspace.piece, *(snapshot.piece for snapshot in workspace.history.snapshots)}
        entries = worth_listing((yield from self.storage.within_reach()))
        return [entry for entry in entries if entry.lock and entry.piece not in own]

    def link_parts(self, fragment: str, whole: str) -> Work[set[str]]:
        """Keep this part of a long link, and find its others: each may have had its own tab."""
        group, names = f"{LINK_PART}{whole}.", (yield from self.storage.entries())
        for entry in names:
            if entry.name.startswith(group):
                with suppress(InputError):
                    self._link_parts.add((yield from self.open(entry)).fragment)
        self._link_parts.add(fragment)
        name = group + digest(fragment)
        snapshot = yield from self.snapshot(Workspace(fragment=fragment, piece=name))
        self._order(Entry(name), Head(snapshot, History()))
        return self._link_parts

    def forget(self, is_unwanted: Callable[[Entry], bool]) -> Work[None]:
        """What is on screen is stored again only once it changes."""
        names = [entry.name for entry in (yield from self.storage.entries()) if is_unwanted(entry)]
        self.storage.forget(names)
        self.name = "" if self.name in names else self.name
        self.vectors.use_lock(self.vectors.lock)

    def snapshot(self, workspace: Workspace) -> Work[Snapshot]:
        self.keyring.take(workspace.owner)
        name, parts = yield from self._parts.write("state", workspace.settled, workspace.lock)
        return Snapshot(
            state=name,
            parts=parts,
            display=workspace.experiment.display,
            piece=workspace.piece,
            origin=workspace.origin,
            summary=summary(workspace),
            has_work=workspace.has_work,
            lock=workspace.lock,
            assignment=workspace.working_on,
            copy_of=workspace.teaching,
        )

    def keep(self, workspace: Workspace, address: str, seen: int) -> Work[None]:
        """Order the workspace to be stored, unless it already is or its link says it all."""
        history = workspace.history
        self.keyring.keep_only(workspace.owner)
        if workspace.lacks_password or (workspace.is_untouched and history == History()):
            self.name, self._kept = "", ()
            return
        if workspace.teaching:
            yield from self.records.keep(workspace.record, workspace.lock)
        if (kept := _essence(workspace, digest(address))) != self._kept:
            head = Head((yield from self.snapshot(workspace)), history)
            self.name, self._kept = self._name_for(workspace.piece), kept
            self._order(Entry(self.name, address=digest(address), seen=seen), head)
            ordered = {part for entry in self.storage.orders.store for part in entry.parts}
            self._parts.keep_only(ordered | self.records.parts.keys())

    def put_away(self, workspace: Workspace) -> Work[None]:
        """Store the last changes of work that is about to leave the screen and the history."""
        if workspace.lacks_password:
            return
        if workspace.teaching:
            yield from self.records.keep(workspace.record, workspace.lock)
        if workspace.has_work and _essence(workspace, "")[:-1] != self._kept[:-1]:
            head = Head((yield from self.snapshot(workspace)), workspace.history)
            self._order(Entry(self._name_for(workspace.piece)), head)

    def set_aside(self, workspace: Workspace) -> Work[None]:
        """Make a draft of what Redo would bring back, which a new change is about to drop."""
        history, now = workspace.history, (yield from self.snapshot(workspace))
        if workspace.lacks_password or all(change.is_slight for change in history.future):
            return
        while history.future:
            history, now = history.redone(now), history.future[-1].snapshot
        piece = self.new_piece()
        entry = Entry(self._name_for(piece), is_undone=True)
        self._order(entry, Head(replace(now, piece=piece), history))

    def _with_history(self, entry: Entry) -> Work[Workspace]:
        content = yield from self._parts.read_whole(entry.name, entry.lock)
        head = msgspec.json.decode(content, type=Head)
        history = head.history.only(lambda snapshot: self.keyring.opens(snapshot.lock))
        return replace((yield from self.restore(head.now, entry)), history=history)

    def open(self, entry: Entry) -> Work[Workspace]:
        """A draft with its history. Its owner is for the caller to give it."""
        folder = self._parts.folder
        try:
            older = yield from migration.without_history(entry, self._parts)
            workspace = older or (yield from self._with_history(entry))
        except (OSError, LockedError, msgspec.MsgspecError) as error:
            raise _gone() from error
        self.seen = entry.seen
        own = self._name_for(entry.piece)
        if own != entry.name and (folder / own).exists():  # this tab took the piece another way
            return replace(workspace, piece=self.new_piece())
        return workspace

    def resumed(self, entry: Entry, workspace: Workspace) -> None:
        """This is the draft that the tab had. It is not stored again until it changes."""
        self.name, self._kept = entry.name, _essence(workspace, entry.address)
        self._resumed = (*entry.resumed, entry.state)[-MAX_SPARES:]

    def restore(self, snapshot: Snapshot, entry: Entry | None = None) -> Work[Workspace]:
        try:
            workspace = yield from self._parts.read(
                "state",
                snapshot.state,
                snapshot.lock,
                lambda read: migration.workspace_from(read, entry),
            )
        except (OSError, LockedError, msgspec.MsgspecError) as error:
            raise _gone() from error
        experiment = replace(workspace.experiment, display=snapshot.display)
        return replace(workspace, experiment=experiment, piece=snapshot.piece)

    def relocked(self, history: History, owner: Owner) -> Work[History]:
        """Every step under this owner's key, but for those that the browser has lost."""
        sides: tuple[list[Change], list[Change]] = ([], [])
        for side, changes in zip(sides, (history.past, history.future), strict=True):
            for change in changes:
                with suppress(InputError):
                    snapshot = change.snapshot
                    if snapshot.lock != owner.name:
                        step = replace((yield from self.restore(snapshot)), owner=owner)
                        snapshot = yield from self.snapshot(step)
                    side.append(replace(change, snapshot=snapshot))
        return History(*map(tuple, sides))

    def move(self, entries: list[Entry], owner: Owner) -> Work[None]:
        """Put these under the owner's key. A draft that cannot be read stays where it is."""
        gone, seen = {entry.name for entry in entries}, self.seen
        taught = {entry.copy_of for entry in entries if entry.is_record}
        for entry in worth_listing(entries):
            try:
                draft = replace((yield from self.open(entry)), owner=owner, piece=entry.piece)
            except InputError:
                gone -= {entry.name, *(e.name for e in entries if e.ways and e.lock == entry.lock)}
                continue
            if draft.record.assignment:  # an earlier format kept it in the draft
                taught.add(self.records.joining(draft.record).assignment)
            history = yield from self.relocked(draft.history, owner)
            head = Head((yield from self.snapshot(draft)), history)
            moved = Entry(self._name_for(self.new_piece()), is_undone=entry.is_undone)
            self._order(replace(moved, saved=entry.saved), head)
        for assignment in taught:
            yield from self.records.keep((yield from self.records.gather(assignment)), owner.name)
        records = {entry.name for entry in entries if entry.is_record}  # `keep` has seen to them
        self.storage.forget({*(gone - records), entry_name("")})
        self.seen = seen

    def _name_for(self, piece: str) -> str:
        return f"{self._token}.{piece}"

    def _order(self, entry: Entry, head: Head) -> None:
        now = head.now
        content = self.keyring.sealed(now.lock, msgspec.json.encode(head))
        (self._parts.folder / entry.name).write_bytes(content)
        self.storage.store(
            replace(
                entry,
                saved=entry.saved or time.time(),
                origin=now.origin,
                summary=now.summary,
                has_work=now.has_work,
                is_private=bool(now.lock),
                parts=head.history.parts | now.parts,
                piece=now.piece,
                state=now.state,
                resumed=self._resumed,
                lock=now.lock,
                assignment=now.assignment,
                copy_of=now.copy_of,
            )
        )


def _essence(workspace: Workspace, address: str) -> tuple[object, ...]:
    own = workspace.owner and workspace.owner.lock
    return workspace.settled, workspace.experiment.display, workspace.piece, own, address


def _gone() -> InputError:
    return InputError("This browser no longer has that. Open its link or saved file instead.")
