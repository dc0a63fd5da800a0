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

from logitlab.base.messages import Message
from logitlab.base.work import Fetch, Work
from logitlab.experiment.spelling import VERSION
from logitlab.features.meaning.encoder import KEY_BYTES, MAX_KNOWN
from logitlab.features.meaning.encoders import ENCODER, WIDTH
from logitlab.features.meaning.network import Floats
from logitlab.workspace.drafts.index import Entry
from logitlab.workspace.drafts.sealing import LockedError, lock_of, sealed, unsealed

_RECORD_BYTES = KEY_BYTES + 4 * WIDTH
_FULL_BYTES = 32 * _RECORD_BYTES  # a smaller file is written again with the next vectors


class KeptVectors(Struct):
    """An entry to store, and the one file of it that is new."""

    entry: Entry
    file: str


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.use_key("")

    def use_key(self, key: str) -> None:
        self.key, self.is_read = key, False
        self._files: dict[str, int] = {}  # the oldest first, each with its size
        self._stored: set[bytes] = set()
        self._last = b""  # the newest file's records, while it is not full

    def read(self, index: Work[list[Entry]]) -> Work[dict[bytes, Floats]]:
        """Those that are still there: the browser, or another tab, may have dropped some."""
        key, found, files = self.key, {}, {}
        own = (entry for entry in (yield from index) if entry.name == entry_name(lock_of(key)))
        for name, size in (file for entry in own for file in entry.parts.items()):
            yield Fetch(f"{self._folder.name}/{name}")
            with suppress(OSError, LockedError):
                records = unsealed(key, (self._folder / name).read_bytes())
                (self._folder / name).unlink()
                for at in range(0, len(records), _RECORD_BYTES):
                    vector = np.frombuffer(records, np.float32, WIDTH, at + KEY_BYTES)
                    found[records[at : at + KEY_BYTES]] = vector
                files[name] = size
        if key == self.key and not self.is_read:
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
        content = sealed(self.key, records)
        name = "v" + blake2b(content, digest_size=12).hexdigest()
        (self._folder / name).write_bytes(content)
        self._files[name] = len(content)
        while sum(self._files.values()) > MAX_KNOWN * _RECORD_BYTES and len(self._files) > 1:
            del self._files[next(iter(self._files))]
        return KeptVectors(self._entry(), name)

    def _entry(self) -> Entry:
        lock = lock_of(self.key)
        return Entry(
            name=entry_name(lock),
            version=VERSION,
            saved=time.time(),
            origin="",
            address="",
            summary=Message(""),
            has_work=False,
            is_private=bool(lock),
            parts=dict(self._files),
            piece="",
            state="",
            seen=0,
            lock=lock,
        )


def entry_name(lock: str) -> str:
    return f"vectors.{ENCODER}.{lock}"
