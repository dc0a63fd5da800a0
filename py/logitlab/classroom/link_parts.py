"""A long link as a few short ones, to be opened in any order.

Each is `v3.part.NUMBER.COUNT.WHOLE[.LESSON.REVISION]=DATAOWN`. Joined, their DATA is the long
link's. WHOLE is a checksum of that, and OWN one of this part's DATA, to tell which was cut.
Each ends with the long link's `&lang=CODE`, if it has one.
"""

import math
import re
import zlib
from collections.abc import Iterable

from msgspec import Struct

from logitlab.base.errors import InputError
from logitlab.experiment.link import CUT, language_ending, language_in, without_endings
from logitlab.experiment.spelling import VERSION

MAX_PARTS = 9
OPENING = f"v{VERSION}.part."
OPENINGS = ("v2.part.", OPENING)
_DIGITS = 8
_PART = re.compile(r"([1-9])\.([1-9])\.([0-9a-f]{8})([a-z0-9.-]{0,46})=([\w-]+)\W{0,4}", re.ASCII)


class Part(Struct, frozen=True):
    number: int
    count: int
    whole: str
    lesson: str
    data: str
    version: str
    language: str


def split(fragment: str, limit: int) -> list[str]:
    """Even parts of at most `limit` characters, or none if it would take too many."""
    head, _, data = without_endings(fragment).partition("=")
    ending = language_ending(language_in(fragment))
    name = _checksum(data) + head.removeprefix(f"v{VERSION}")
    room = limit - len(f"{OPENING}1.9.{name}={ending}") - _DIGITS
    count = math.ceil(len(data) / max(room, 1))
    if not 0 < count <= MAX_PARTS:
        return []
    pieces = [data[n * len(data) // count : (n + 1) * len(data) // count] for n in range(count)]
    return [
        f"{OPENING}{number}.{count}.{name}={piece}{_checksum(piece)}{ending}"
        for number, piece in enumerate(pieces, start=1)
    ]


def read_part(fragment: str) -> Part:
    found = _PART.fullmatch(without_endings(fragment)[len(OPENING) :])
    if not found or _checksum(found[5][:-_DIGITS]) != found[5][-_DIGITS:]:
        raise InputError(CUT)
    version, data = fragment.partition(".")[0], found[5][:-_DIGITS]
    number, count = int(found[1]), int(found[2])
    return Part(number, count, found[3], found[4], data, version, language_in(fragment))


def missing(part: Part, others: Iterable[Part]) -> list[int]:
    """The numbers that are still needed to make this part's link whole."""
    return [number for number in range(1, part.count + 1) if number not in _data(part, others)]


def joined(part: Part, others: Iterable[Part]) -> str:
    """The long link's part after the `#`, once none is missing."""
    data = _data(part, others)
    whole = "".join(data[number] for number in sorted(data))
    return f"{part.version}{part.lesson}={whole}{language_ending(part.language)}"


def _data(part: Part, others: Iterable[Part]) -> dict[int, str]:
    same = (p for p in (*others, part) if (p.whole, p.count) == (part.whole, part.count))
    return {p.number: p.data for p in same}


def _checksum(data: str) -> str:
    return f"{zlib.crc32(data.encode()):08x}"
