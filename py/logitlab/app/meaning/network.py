"""The network in the page. `static/meaning/` follows these orders, and sends back news."""

from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from logitlab.app.outbox import Batch, EncoderOrders, Outbox
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Wait, Work
from logitlab.features.meaning.encoders import FIRST_PARTS, WIDTH, files_of
from logitlab.features.meaning.network import EncoderError, Floats, Network

Failure = Literal["unreachable", "absent", "unprepared", "crashed"]

_FAILURES = {
    "unreachable": message(
        "Meaning could not be downloaded. Check your connection and try again, or choose Words. "
        "Your work is kept, and so is what has arrived."
    ),
    "absent": message(
        "This site was published without Meaning. Choose Words, or use another copy of Logit Lab."
    ),
    "unprepared": message(
        "The computer that serves this page could not fetch Meaning. Its terminal says why. Try "
        "again, or choose Words. Your work is kept."
    ),
    "crashed": message(
        "Meaning could not run on this device, which may have too little memory. Close other tabs "
        "and try again, or choose Words. Your work is kept."
    ),
}
_NO_SCRIPT = message(
    "A sentence here is in another script, and Meaning's part for that could not be downloaded. "
    "Check your connection and try again, or take that sentence out."
)


class News(Struct):
    """One thing that has happened. Only the fields that its kind needs are given."""

    kind: Literal["device", "preparing", "arriving", "loaded", "encoded"] | Failure
    name: str = ""  # of a part, or the path of a file that is arriving
    number: int = 0  # of a batch, a worker, bytes or cores
    amount: float = 0  # the share prepared, or the device's gigabytes if it tells
    is_download: bool = False


class PageNetwork(Network):
    def __init__(self, folder: Path, outbox: Outbox) -> None:
        self._folder, self._outbox = folder / "meaning", outbox
        self._most_workers = 1
        self._reset()

    def _reset(self) -> None:
        self._asked: set[str] = set()
        self._loaded: set[str] = set()
        self._failures: dict[str, Message] = {}  # by part; "" is the workers'
        self._arrived: dict[str, News] = {}
        self._prepared: float | None = None
        self._workers: list[set[int]] = []  # each one's batches
        self._finished: dict[int, Floats] = {}

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def is_on(self) -> bool:
        return bool(self._asked)

    @property
    def has_failed(self) -> bool:
        return bool(self._failures)

    def has(self, parts: list[str]) -> bool:
        return self._loaded.issuperset(parts)

    def load(self, parts: list[str]) -> Work[None]:
        while not self.has(parts):
            self._raise_for(parts)
            for part in (part for part in parts if part not in self._asked):
                self._asked.add(part)
                self._orders.load[part] = [file.path for file in files_of(part)]
            yield self._progress(parts)
        if not self._workers:
            self._set_workers(1)

    def has_room(self, *, is_long: bool) -> bool:
        if is_long and len(self._workers) < self._most_workers:
            self._set_workers(self._most_workers)
        # With one more in hand, a worker never rests while Python is busy.
        return min(map(len, self._workers)) <= is_long

    def start(self, number: int, pieces: Floats, mask: Floats) -> None:
        least_busy = min(range(len(self._workers)), key=lambda n: len(self._workers[n]))
        self._workers[least_busy].add(number)
        (self._folder / f"batch-{number}").write_bytes(pieces.tobytes() + mask.tobytes())
        self._orders.batches.append(Batch(number, least_busy, pieces.shape))

    def finished(self) -> dict[int, Floats]:
        self._raise_for([""])
        finished, self._finished = self._finished, {}
        return finished

    def hear(self, news: News) -> None:
        match news.kind:
            case "device":  # Only Chromium tells its memory. Elsewhere, many cores are a good sign.
                has_room = news.amount >= 4 if news.amount else news.number >= 6
                self._most_workers = 2 if has_room and news.number >= 2 else 1
            case "preparing":
                self._prepared = news.amount
            case "arriving":
                self._prepared, self._arrived[news.name] = None, news
            case "loaded":
                self._loaded.add(news.name)
            case "encoded":
                path = self._folder / f"batch-{news.number}"
                means = np.frombuffer(path.read_bytes(), np.float32)
                self._finished[news.number] = means.reshape(-1, WIDTH)
                path.unlink()
                for batches in self._workers:
                    batches.discard(news.number)
            case "crashed" if news.number > 0:  # the first worker can do it all
                self._most_workers = 1
                self.end_second_worker()
            case "unreachable" if news.name not in FIRST_PARTS:
                self._failures[news.name] = _NO_SCRIPT
            case _:
                self._failures[news.name] = _FAILURES[news.kind]

    def end_second_worker(self) -> None:
        if len(self._workers) > 1:
            self._finished |= dict.fromkeys(self._workers[1], np.empty((0, WIDTH), np.float32))
            self._set_workers(1)

    def stop(self) -> None:
        """End the workers and any download, and free all that they held."""
        self._outbox.orders.encoder = EncoderOrders(stop=True)
        for path in self._folder.glob("*"):
            path.unlink()
        self._reset()

    @property
    def _orders(self) -> EncoderOrders:
        self._outbox.orders.encoder = self._outbox.orders.encoder or EncoderOrders()
        return self._outbox.orders.encoder

    def _set_workers(self, count: int) -> None:
        self._workers = [*self._workers, *(set() for _ in range(count))][:count]
        self._orders.workers = count

    def _raise_for(self, parts: list[str]) -> None:
        for part in parts:
            if part in self._failures:
                raise EncoderError(self._failures[part])

    def _progress(self, parts: list[str]) -> Wait:
        if self._prepared is not None:
            return Wait(say("Preparing Meaning on the server, just this once"), self._prepared)
        files = [file for part in parts for file in files_of(part)]
        arrived = [self._arrived[file.path] for file in files if file.path in self._arrived]
        total = sum(file.size for file in files)
        done = min(sum(news.number for news in arrived), total)
        if not any(news.is_download for news in arrived):
            return Wait(say("Starting Meaning"), done / total)
        size = max(round(total / 10**6), 1)
        doing = say("Downloading Meaning: {done} of {total} MB", done=done // 10**6, total=size)
        return Wait(doing, done / total)
