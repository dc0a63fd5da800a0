"""States as files that are named by their content.

A state's file holds its settings. Each long value, such as a column or the text as typed, is a
part of its own, so that a hundred steps of history share what they have in common. A state that
has a key has each line of its files sealed with it.
"""

from collections.abc import Collection, Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from logitlab.base.work import Fetch, Work
from logitlab.workspace.drafts.sealing import LockedError, sealed, unsealed
from logitlab.workspace.state import State

_LONG_TEXT = 500
_MANY_ITEMS = 16
_ROWS_PER_LINE = 500

Place = tuple[str | int, ...]  # the fields, keys and positions that lead to a value


class Outline(Struct):
    """A state with null in place of each long value, and the parts that hold those."""

    state: Any
    parts: list[tuple[Place, str]]


class Parts:
    """The files in `folder`. The worker copies them from there to IndexedDB, and back."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self._sizes: dict[str, int] = {}  # of the files that are here
        self._names: dict[int, tuple[object, str]] = {}  # of the last state's long values, by id
        self._key = ""  # of that state
        self.keys: dict[str, str] = {}  # by their locks

    def key_for(self, lock: str) -> str:
        if lock and lock not in self.keys:
            raise LockedError
        return self.keys.get(lock, "")

    def write(self, state: State) -> Work[tuple[str, dict[str, int]]]:
        """The name of the state's file, and the size of every file that it needs."""
        if state.key != self._key:
            self._key, self._names = state.key, {}
        if state.key:
            self.keys[state.lock] = state.key
        long_values: list[tuple[Place, object]] = []
        outline = Outline(_outlined(state, (), long_values), [])
        for place, value in long_values:
            if id(value) not in self._names:
                self._names[id(value)] = value, (yield from self._write(value))
            outline.parts.append((place, self._names[id(value)][1]))
        self._names = {id(value): self._names[id(value)] for _, value in long_values}
        name = yield from self._write(outline)
        return name, {n: self._sizes[n] for n in (name, *(part for _, part in outline.parts))}

    def read(self, name: str, lock: str) -> Work[State]:
        """Raises `OSError` where the browser has lost a file."""
        secret = self.key_for(lock)
        outline = msgspec.convert((yield from self.read_part(name, secret)), Outline)
        for (*path, last), part in outline.parts:
            holder = outline.state
            for key in path:
                holder = holder[_json_key(holder, key)]
            holder[_json_key(holder, last)] = yield from self.read_part(part, secret)
        state = msgspec.convert(outline.state, State, str_keys=True)
        values = ((_at(state, place), part) for place, part in outline.parts)
        self._key = secret
        self._names = {id(value): (value, part) for value, part in values}
        return state

    def read_part(self, name: str, key: str = "") -> Work[Any]:
        """A file's one value, or the lists on its lines joined."""
        if name not in self._sizes:
            yield Fetch(f"{self.folder.name}/{name}")
        with (self.folder / name).open("rb") as file:
            value = msgspec.json.decode(unsealed(key, file.readline()))
            for line in file:
                value += msgspec.json.decode(unsealed(key, line))
                yield None
            self._sizes[name] = file.tell()
        return value

    def keep_only(self, names: Collection[str]) -> None:
        for name in self._sizes.keys() - names:
            del self._sizes[name]
            (self.folder / name).unlink()
        self._names = {key: known for key, known in self._names.items() if known[1] in names}

    def _write(self, value: object) -> Work[str]:
        lines: list[bytes] = []
        digest = blake2b(digest_size=12)
        for piece in _pieces(value):
            if lines:
                yield None
            lines.append(sealed(self._key, msgspec.json.encode(piece)) + b"\n")
            digest.update(lines[-1])
        name = digest.hexdigest()
        if name not in self._sizes:
            self._sizes[name] = sum(map(len, lines))
            with (self.folder / name).open("wb") as file:
                file.truncate(self._sizes[name])  # the browser copies a file each time it grows
                file.writelines(lines)
        return name


def _pieces(value: object) -> Iterable[object]:
    if not isinstance(value, tuple):
        return [value]
    return (value[first : first + _ROWS_PER_LINE] for first in range(0, len(value), _ROWS_PER_LINE))


def _outlined(value: Any, place: Place, long_values: list[tuple[Place, object]]) -> Any:
    """The value for JSON, with its long values moved to `long_values`."""
    if isinstance(value, Struct):
        return {
            name: field if _is_plain(field) else _outlined(field, (*place, name), long_values)
            for name, field in asdict(value).items()
        }
    if isinstance(value, dict) and isinstance(next(iter(value.values()), None), Struct):
        long_values += [((*place, key), record) for key, record in value.items()]
        return dict.fromkeys(value)
    if isinstance(value, tuple) and len(value) < _MANY_ITEMS:
        return [_outlined(item, (*place, n), long_values) for n, item in enumerate(value)]
    if isinstance(value, str | bytes | tuple | dict) and not _is_plain(value):
        long_values.append((place, value))
        return None
    return value


def _is_plain(value: object) -> bool:
    if isinstance(value, str | bytes):
        return len(value) < _LONG_TEXT
    return not (len(value) if isinstance(value, tuple | dict) else isinstance(value, Struct))


def _json_key(holder: object, key: str | int) -> str | int:
    return str(key) if isinstance(holder, dict) else key


def _at(value: Any, place: Place) -> object:
    for key in place:
        value = getattr(value, str(key)) if isinstance(value, Struct) else value[key]
    return value
