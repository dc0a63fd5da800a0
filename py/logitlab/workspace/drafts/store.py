"""Writing and reading drafts.

IndexedDB is the only truth about them: the index is read whenever it is wanted. Only one page load
ever writes a draft, so two tabs cannot overwrite each other. Going on with an earlier draft makes a
new one that has the earlier in its history, and the list then shows the new one alone.
"""

import time
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from logitlab.base.errors import InputError
from logitlab.base.work import Fetch, Work
from logitlab.experiment.document import Display
from logitlab.experiment.spelling import VERSION
from logitlab.workspace.drafts.index import Entry, digest, summary, surplus
from logitlab.workspace.drafts.migration import entry_from_format_1, state_from_format_1
from logitlab.workspace.drafts.parts import Parts
from logitlab.workspace.history import History, Snapshot
from logitlab.workspace.state import State, Workspace

_INDEX = "index"


class Head(Struct):
    """The file that bears a draft's name."""

    now: Snapshot
    history: History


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
        self._token = token
        self._numbers = count()
        self._kept: tuple[object, ...] = ()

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
        return msgspec.convert(current, list[Entry])

    def forget_surplus(self, entries: list[Entry], but: str) -> None:
        self.orders.forget += [name for name in surplus(entries) if name != but]

    def forget_all(self) -> None:
        """What is on screen is stored again only once it changes."""
        self.orders, self.name = StoreOrders(clear=True), ""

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
            is_private=bool(workspace.experiment.private or workspace.collection),
        )

    def keep(self, workspace: Workspace, address: str, seen: int) -> Work[None]:
        """Order the workspace to be stored, unless it already is or its link says it all."""
        history = workspace.history
        if workspace.is_untouched and history == History():
            self.name, self._kept = "", ()
            return
        if (kept := _essence(workspace, digest(address))) == self._kept:
            return
        now = yield from self.snapshot(workspace)
        self.name, self._kept = self._name_for(workspace.piece), kept
        self._order(self.name, Head(now, history), digest(address), seen)
        self._parts.keep_only({part for entry in self.orders.store for part in entry.parts})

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
                head = msgspec.json.decode((folder / entry.name).read_bytes(), type=Head)
                workspace = replace((yield from self.restore(head.now)), history=head.history)
        except (OSError, msgspec.MsgspecError) as error:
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
        return workspace

    def restore(self, snapshot: Snapshot) -> Work[Workspace]:
        try:
            state = yield from self._parts.read(snapshot.state)
        except (OSError, msgspec.MsgspecError) as error:
            raise _gone() from error
        return _workspace(state, snapshot.display, snapshot.piece)

    def _name_for(self, piece: str) -> str:
        return f"{self._token}.{piece}"

    def _order(self, name: str, head: Head, address: str, seen: int) -> None:
        now = head.now
        (self._parts.folder / name).write_bytes(msgspec.json.encode(head))
        entry = Entry(
            name=name,
            version=VERSION,
            saved=time.time(),
            origin=now.origin,
            address=address,
            summary=now.summary,
            has_work=now.has_work,
            is_private=now.is_private,
            parts=head.history.parts | now.parts,
            piece=now.piece,
            state=now.state,
            seen=seen,
        )
        self.orders.store.append(entry)


def _essence(workspace: Workspace, address: str) -> tuple[object, ...]:
    return workspace.settled, workspace.experiment.display, workspace.piece, address


def _workspace(state: State, display: Display, piece: str) -> Workspace:
    workspace = Workspace(**asdict(state), piece=piece)
    return replace(workspace, experiment=replace(state.experiment, display=display))


def _gone() -> InputError:
    return InputError("This browser no longer has that. Open its link or saved file instead.")
