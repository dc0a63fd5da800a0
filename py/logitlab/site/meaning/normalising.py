"""Read the normaliser's rules out of SentencePiece's compiled form, a Darts double-array trie."""

import base64
from collections.abc import Iterator

import numpy as np

from logitlab.features.meaning.pieces import SHORT_GRAPHEME


def replacements(compiled: str) -> dict[str, str]:
    """The rules that can ever apply: the short ones that do not begin with another."""
    content = base64.b64decode(compiled)
    end = 4 + int.from_bytes(content[:4], "little")
    units: list[int] = np.frombuffer(content[4:end], "<u4").tolist()

    def rules(node: int, old: bytes) -> Iterator[tuple[str, str]]:
        unit = units[node]
        children = node ^ (unit >> 10 << ((unit & 0x200) >> 6))
        if unit & 0x100:
            start = end + (units[children] & 0x7FFFFFFF)
            yield old.decode(), content[start : content.index(0, start)].decode()
        elif len(old) < SHORT_GRAPHEME:
            for byte in range(1, 256):
                if units[children ^ byte] & 0x800000FF == byte:
                    yield from rules(children ^ byte, old + bytes([byte]))

    return dict(rules(0, b""))
