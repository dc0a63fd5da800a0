"""From sentences to vectors, each made once."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import blake2b
from itertools import count, islice
from typing import TYPE_CHECKING

import numpy as np

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message, say, say_n
from logitlab.base.work import Progress, Wait, Work
from logitlab.features.meaning.encoders import FIRST_PARTS, MAX_PIECES, WIDTH
from logitlab.features.meaning.network import Floats, Network

if TYPE_CHECKING:
    from logitlab.features.meaning.pieces import Pieces

MAX_SENTENCES = 20_000
MAX_CHARACTERS = 3_000_000
MAX_KNOWN = 3 * MAX_SENTENCES + 5_000  # training, test and scored rows, and what cards need
LENGTH = 4  # of every vector: at length 1, C = 1 would be far too cautious
KEY_BYTES = 12

_PIECES_A_BATCH = 256
_FEWEST_BATCHES = 12  # so that a newer sentence never waits long behind an older one
_USUAL_PIECES_A_SECOND = 800  # until this device has been timed
_LONG_JOB_PIECES = 5_000

Stretch = tuple[int, ...]  # pieces that the network reads at once


class Encoder:
    """Remembers every vector by its sentence's key. `used` notes the keys that were asked for.

    `recall` gives those that an earlier visit made.
    """

    def __init__(
        self, network: Network, recall: Callable[[], Work[dict[bytes, Floats]]] | None = None
    ) -> None:
        self.known: dict[bytes, Floats] = {}
        self.used: dict[bytes, None] = {}
        self._network, self._recall = network, recall
        self._job: object = None
        self._pieces: Pieces | None = None
        self._numbers = count()
        self._running: dict[int, list[Stretch]] = {}
        self._means: dict[Stretch, Floats] = {}  # that have yet to be joined into vectors

    def load(self) -> Work[None]:
        """Fetch all that a first sentence needs."""
        return self._network.load(list(FIRST_PARTS))

    def release(self) -> None:
        """For when the network has stopped. The vectors stay."""
        self._job, self._pieces, self._running, self._means = None, None, {}, {}

    def vector_of(self, text: str) -> Floats | None:
        """None unless it has been made already."""
        return self.known.get(_key(text))

    def note_use(self, texts: Iterable[str]) -> None:
        if self.known:
            self.used |= dict.fromkeys(key for key in map(_key, texts) if key in self.known)

    def vectors(self, texts: Sequence[str]) -> Work[Floats]:
        """A row for each text."""
        if reason := why_too_many(texts):
            raise InputError(reason)
        keys = list(map(_key, texts))
        if self._recall and not all(map(self.known.__contains__, keys)):
            recalled = yield from self._recall()
            self.known = recalled | self.known if recalled else self.known
        while new := {k: text for k, text in zip(keys, texts, strict=True) if k not in self.known}:
            yield from self._encode(new)
        for key in keys:  # the longest unused come first, and are forgotten first
            self.known[key], self.used[key] = self.known.pop(key), None
        table = np.array([self.known[key] for key in keys], np.float32).reshape(-1, WIDTH)
        for key in list(islice(self.known, max(len(self.known) - MAX_KNOWN, 0))):
            del self.known[key]
        return table

    def _encode(self, texts: dict[bytes, str]) -> Work[None]:
        """It ends early if it was set aside for another job, or the network was stopped."""
        yield from self.load()
        cut: dict[bytes, list[Stretch]] = {}
        for key, text in texts.items():
            cut[key] = _stretches((yield from self._cut(text)))
            if len(cut) % 50 == 0:
                yield Progress(say("Cutting sentences into pieces"), len(cut) / len(texts))
        yield from self.load()
        pieces, self._job = self._pieces, cut
        wanted = {one for stretches in cut.values() for one in stretches}
        self._means = {one: mean for one, mean in self._means.items() if one in wanted}
        # Stretches of one length share a batch, as padding costs as much as pieces do.
        waiting = sorted(cut, key=lambda key: len(cut[key][0]), reverse=True)
        total = left = sum(len(one) + 2 for stretches in cut.values() for one in stretches)
        unsent = _batches((one for key in waiting[::-1] for one in cut[key]), total)
        clock = _Clock(total)
        while pieces and self._job is cut:
            self._collect()
            while waiting and self._joined(waiting[-1], cut[waiting[-1]]):
                left -= sum(len(one) + 2 for one in cut[waiting.pop()])
            if not waiting:
                self._job, self._means = None, {}
                break
            while self._network.has_room(is_long=left > _LONG_JOB_PIECES):
                if (batch := next(unsent, None)) is None:
                    break
                self._send(batch, pieces)
            if not self._running:
                break
            yield Wait(_reading(clock.seconds_for(left)), 1 - left / total)

    def _cut(self, text: str) -> Work[list[int]]:
        from logitlab.features.meaning.pieces import Pieces

        while True:
            pieces = self._pieces = self._pieces or Pieces(self._network.folder)
            if not (missing := pieces.missing(text)):
                return pieces.cut(text)
            yield from self._network.load(missing)
            for part in missing if pieces is self._pieces else ():
                pieces.load(part)

    def _send(self, batch: list[Stretch], pieces: Pieces) -> None:
        from logitlab.features.meaning.pieces import FIRST, LAST, PADDING

        sent = {one for running in self._running.values() for one in running}
        if not (batch := [one for one in batch if one not in sent and one not in self._means]):
            return
        lengths = np.array([len(one) + 2 for one in batch])
        ids = np.full((len(batch), lengths.max()), PADDING)
        for row, one in zip(ids, batch, strict=True):
            row[: len(one) + 2] = (FIRST, *one, LAST)
        mask = (np.arange(ids.shape[1]) < lengths[:, None]).astype(np.float32)
        self._running[number := next(self._numbers)] = batch
        self._network.start(number, pieces.vectors(ids), mask)

    def _collect(self) -> None:
        for number, means in self._network.finished().items():
            self._means.update(zip(self._running.pop(number, ()), means, strict=False))

    def _joined(self, key: bytes, stretches: list[Stretch]) -> bool:
        """Make a text's vector, if all of it has been read: the mean over all its pieces."""
        if key not in self.known:
            if not all(one in self._means for one in stretches):
                return False
            total = np.sum([self._means[one] * (len(one) + 2.0) for one in stretches], 0, float)
            self.known[key] = (total * (LENGTH / math.hypot(*total))).astype(np.float32)
        self.used[key] = None
        return True


class _Clock:
    """How long the rest of a job will take, from how its first part went."""

    def __init__(self, total: int) -> None:
        self._total, self._began = total, time.monotonic()

    def seconds_for(self, left: int) -> float:
        head_start = 3  # seconds at the usual speed, which steady the first guesses
        done = self._total - left + head_start * _USUAL_PIECES_A_SECOND
        return left * (time.monotonic() - self._began + head_start) / done


def why_too_many(texts: Sequence[str]) -> Message | None:
    """For a table that would take too long to read."""
    if len(texts) <= MAX_SENTENCES and sum(map(len, texts)) <= MAX_CHARACTERS:
        return None
    return message(
        "Meaning reads up to {rows} rows and {characters} characters at a time. Use fewer rows, or "
        "choose Words, which does well with so many.",
        rows=MAX_SENTENCES,
        characters=MAX_CHARACTERS,
    )


def _key(text: str) -> bytes:
    return blake2b(text.strip().encode(errors="replace"), digest_size=KEY_BYTES).digest()


def _stretches(ids: list[int]) -> list[Stretch]:
    """The fewest even parts that the network can read. Two of its places are for marks."""
    parts = math.ceil(len(ids) / (MAX_PIECES - 2)) or 1
    return [tuple(ids[n * len(ids) // parts : (n + 1) * len(ids) // parts]) for n in range(parts)]


def _batches(stretches: Iterable[Stretch], total: int) -> Iterator[list[Stretch]]:
    room, batch = min(total // _FEWEST_BATCHES, _PIECES_A_BATCH), list[Stretch]()
    for one in stretches:
        if batch and (len(batch) + 1) * (len(one) + 2) > room:
            yield batch
            batch = []
        batch.append(one)
    yield batch


def _reading(seconds: float) -> str:
    if seconds < 3:
        return say("Reading for meaning")
    if seconds < 100:
        return say_n(
            "Reading for meaning: about {n} second left",
            "Reading for meaning: about {n} seconds left",
            5 * math.ceil(seconds / 5),
        )
    return say_n(
        "Reading for meaning: about {n} minute left",
        "Reading for meaning: about {n} minutes left",
        round(seconds / 60),
    )


_in_use: ContextVar[Encoder] = ContextVar("encoder")


def current_encoder() -> Encoder:
    return _in_use.get()


@contextmanager
def using(encoder: Encoder) -> Iterator[None]:
    """Read for meaning with this encoder, inside the block."""
    token = _in_use.set(encoder)
    try:
        yield
    finally:
        _in_use.reset(token)
