"""States and records as files that are named by their content.

A state's file holds its settings. Each long value, such as a column or the text as typed, is a
part of its own, so that a hundred steps of history share what they have in common. Under a lock,
each line of a file is sealed.
"""

from collections.abc import Callable, Collection, Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from logitlab.base.work import Fetch, Work
from logitlab.classroom.locking.keyring import Keyring

_LONG_TEXT = 500
_MANY_ITEMS = 16
_ROWS_PER_LINE = 500

T = TypeVar("T")
Place = tuple[str | int, ...]  # the fields, keys and positions that lead to a value


class Outline(Struct):
    """A state with null in place of each long value, and the parts that hold those."""

    state: Any
    parts: list[tuple[Place, str]]


class Parts:
    """The files in `folder`. The worker copies them from there to IndexedDB, and back."""

    def __init__(self, folder: Path, keyring: Keyring) -> None:
        self.folder, self._keyring = folder, keyring
        folder.mkdir(parents=True, exist_ok=True)
        self._sizes: dict[str, int] = {}  # of the files that are here
        # Of the long values in the last state and in the last record, by their lock and their id.
        self._names: dict[str, dict[tuple[str, int], tuple[object, str]]] = {}

    def write(self, kind: str, whole: Struct, lock: str) -> Work[tuple[str, dict[str, int]]]:
        """The name of its file, and the size of every file that it needs."""
        if lock:
            yield from self._keyring.ciphers.load()
        long_values: list[tuple[Place, object]] = []
        outline = Outline(_outlined(whole, (), long_values), [])
        names = self._names.setdefault(kind, {})
        for place, value in long_values:
            if (lock, id(value)) not in names:
                names[lock, id(value)] = value, (yield from self._write(value, lock))
            outline.parts.append((place, names[lock, id(value)][1]))
        self._names[kind] = {(lock, id(v)): names[lock, id(v)] for _, v in long_values}
        name = yield from self._write(outline, lock)
        return name, {n: self._sizes[n] for n in (name, *(part for _, part in outline.parts))}

    def read(self, kind: str, name: str, lock: str, convert: Callable[[Any], T]) -> Work[T]:
        """Raises `OSError` where the browser has lost a file."""
        outline = msgspec.convert((yield from self.read_part(name, lock)), Outline)
        for (*path, last), part in outline.parts:
            holder = outline.state
            for key in path:
                holder = holder[_json_key(holder, key)]
            holder[_json_key(holder, last)] = yield from self.read_part(part, lock)
        whole = convert(outline.state)
        values = (
            (_at(whole, place), part)
            for place, part in outline.parts
            if hasattr(whole, str(place[0]))
        )
        self._names[kind] = {(lock, id(value)): (value, part) for value, part in values}
        return whole

    def read_whole(self, name: str, lock: str) -> Work[bytes]:
        """A file that may have been written again since it was last read."""
        if lock:
            yield from self._keyring.ciphers.load()
        yield Fetch(f"{self.folder.name}/{name}")
        return self._keyring.unsealed(lock, (self.folder / name).read_bytes())

    def read_part(self, name: str, lock: str = "") -> Work[Any]:
        """A file's one value, or the lists on its lines joined."""
        if lock:
            yield from self._keyring.ciphers.load()
        if name not in self._sizes:
            yield Fetch(f"{self.folder.name}/{name}")
        with (self.folder / name).open("rb") as file:
            value = msgspec.json.decode(self._keyring.unsealed(lock, file.readline()))
            for line in file:
                value += msgspec.json.decode(self._keyring.unsealed(lock, line))
                yield None
            self._sizes[name] = file.tell()
        return value

    def keep_only(self, names: Collection[str]) -> None:
        for name in self._sizes.keys() - names:
            del self._sizes[name]
            (self.folder / name).unlink()
        for kind, known in self._names.items():
            self._names[kind] = {key: pair for key, pair in known.items() if pair[1] in names}

    def _write(self, value: object, lock: str) -> Work[str]:
        lines: list[bytes] = []
        digest = blake2b(digest_size=12)
        for piece in _pieces(value):
            if lines:
                yield None
            lines.append(self._keyring.sealed(lock, msgspec.json.encode(piece)) + b"\n")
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
