"""How deeply JSON may nest. Parsers recurse, and in a browser too deep a stack stops Python."""

import re

import numpy as np

from logitlab.base.errors import InputError
from logitlab.base.work import Work

MAX_DEPTH = 64
_BYTES_A_STEP = 1_000_000
_ESCAPE = re.compile(rb'\\[\\"]')
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_DEEPER = np.zeros(256, np.int8)
_DEEPER[list(b"[{")], _DEEPER[list(b"]}")] = 1, -1


def require_shallow(json: bytes | str) -> Work[None]:
    """Refuse JSON whose lists and objects nest past `MAX_DEPTH`. Run it before any parser."""
    depth, quotes, unfinished = 0, 0, b""
    for start in range(0, len(json), _BYTES_A_STEP):
        piece = json[start : start + _BYTES_A_STEP]
        piece = piece.encode("ascii", "replace") if isinstance(piece, str) else piece
        piece = _ESCAPE.sub(b"..", unfinished + piece)
        unfinished = b"\\" if piece.endswith(b"\\") else b""
        marks = np.frombuffer(b" " + piece.translate(None, _NOT_STRUCTURE), np.uint8)
        quotes_so_far = quotes + np.cumsum(marks == ord('"'))
        depths = depth + np.cumsum(_DEEPER.take(marks) * (quotes_so_far % 2 == 0))
        if depths.max() > MAX_DEPTH:
            raise InputError(
                "This holds lists or objects nested more than {limit} deep, so it was not opened.",
                limit=MAX_DEPTH,
            )
        depth, quotes = int(depths[-1]), int(quotes_so_far[-1]) % 2
        yield start / len(json)
