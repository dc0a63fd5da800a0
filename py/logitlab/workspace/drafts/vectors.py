"""Sentences' vectors, stored beside the drafts so that a reload need not make them again.

A vector tells much of its sentence, so they are sealed with the same key as the drafts, and are
deleted with them. Each key has one entry in the index, which is never listed.
"""

import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.work import Fetch, Work
from logitlab.classroom.locking.ciphers import LockedError
from logitlab.classroom.locking.keyring import Keyring
from logitlab.features.meaning.encoder import KEY_BYTES, MAX_KNOWN
from logitlab.features.meaning.encoders import ENCODER, WIDTH
from logitlab.features.meaning.network import Floats
from logitlab.workspace.drafts.index import Entry

_RECORD_BYTES = KEY_BYTES + 4 * WIDTH
_FULL_BYTES = 32 * _RECORD_BYTES  # a smaller file is written again with the next vectors


class KeptVectors(Struct):
    """An entry to store, and the one file of it that is new."""

    entry: Entry
    file: str


class Vectors:
    def __init__(self, folder: Path, keyring: Keyring) -> None:
        self._folder, self._keyring = folder, keyring
        self.use_lock("")

    def use_lock(self, lock: str) -> None:
        self.lock, self.is_read = lock, False
        self._files: dict[str, int] = {}  # the oldest first, each with its size
        self._stored: set[bytes] = set()
        self._last = b""  # the newest file's records, while it is not full

    def read(self, index: Work[list[Entry]]) -> Work[dict[bytes, Floats]]:
        """Those that are still there: the browser, or another tab, may have dropped some."""
        lock, found, files = self.lock, {}, {}
        own = (entry for entry in (yield from index) if entry.name == entry_name(lock))
        for name, size in (file for entry in own for file in entry.parts.items()):
            yield Fetch(f"{self._folder.name}/{name}")
            with suppress(OSError, LockedError):
                records = self._keyring.unsealed(lock, (self._folder / name).read_bytes())
                (self._folder / name).unlink()
                for at in range(0, len(records), _RECORD_BYTES):
                    vector = np.frombuffer(records, np.float32, WIDTH, at + KEY_BYTES)
                    found[records[at : at + KEY_BYTES]] = vector
                files[name] = size
        if lock == self.lock and not self.is_read:
            self.is_read, self._files, self._stored = True, files, set(found)
        return found

    def add(self, vectors: dict[bytes, Floats]) -> KeptVectors | None:
        """None where all of them are stored already."""
        new = [key for key in vectors if key not in self._stored]
        if not new:
            return None
        self._stored.update(new)
        records = self._last + b"".join(key + vectors[key].tobytes() for key in new)
        if self._last:
            self._files.popitem()
        self._last = records if len(records) < _FULL_BYTES else b""
        content = self._keyring.sealed(self.lock, records)
        name = "v" + blake2b(content, digest_size=12).hexdigest()
        (self._folder / name).write_bytes(content)
        self._files[name] = len(content)
        while sum(self._files.values()) > MAX_KNOWN * _RECORD_BYTES and len(self._files) > 1:
            del self._files[next(iter(self._files))]
        entry = Entry(entry_name(self.lock), saved=time.time(), parts=dict(self._files))
        return KeptVectors(replace(entry, is_private=bool(self.lock), lock=self.lock), name)


def entry_name(lock: str) -> str:
    return f"vectors.{ENCODER}.{lock}"
