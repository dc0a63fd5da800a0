"""The pieces and their vectors, as the parts that features/meaning/pieces.py reads."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from logitlab.features.meaning.pieces import COMMON, LENGTH_BYTES, PIECE_COUNT, Header, Shared
from logitlab.site.meaning.normalising import replacements
from logitlab.site.meaning.rounding import Floats, column_means, round_rows
from logitlab.site.meaning.scripts import BLOCKS, PART_OF, characters, part_of

GRAPHEMES = Path(__file__).with_name("graphemes.toml")
UNKNOWN_PENALTY = 10.0
STEP_SHARES = {
    COMMON: {0: 0.02, 100: 0.2, 10_000: 0.6},
    "latin": {0: 0.45, 30_000: 0.7, 80_000: 0.95},
}
"""How coarsely pieces are rounded, from each id on. Ids run from the commonest to the rarest."""
OTHER_SHARES = {0: 0.45, 30_000: 0.6}


def vocabulary_parts(tokenizer_json: bytes, table: Floats) -> Iterator[tuple[str, bytes]]:
    tokenizer = json.loads(tokenizer_json)
    pieces = [piece for piece, _ in tokenizer["model"]["vocab"]]
    scores = np.array([score for _, score in tokenizer["model"]["vocab"]], "<f8")
    for special in tokenizer["added_tokens"]:
        pieces[special["id"]] = ""  # so that no text can spell it
    centre = column_means(table[:PIECE_COUNT:16])
    used = sorted(PART_OF.keys() & set("".join(pieces)))
    classes = tomllib.loads(GRAPHEMES.read_text(encoding="utf-8"))
    shared = Shared(
        replacements=replacements(tokenizer["normalizer"]["precompiled_charsmap"]),
        grapheme_classes={name: characters(ranges) for name, ranges in classes.items()},
        alphabets={part: "".join(c for c in used if PART_OF[c] == part) for part in BLOCKS},
        unknown_score=float(scores.min()) - UNKNOWN_PENALTY,
        centre=centre.astype("<f4").tobytes(),
    )
    homes = np.array([part_of(piece) for piece in pieces])
    for part in (COMMON, *BLOCKS):
        ids = np.flatnonzero(homes == part)
        bits = 8 if part == COMMON else 4
        rows, steps = _rounded(table, centre, ids, STEP_SHARES.get(part, OTHER_SHARES), bits)
        header = Header(
            members=np.packbits(homes == part).tobytes(),
            pieces="\n".join(pieces[number] for number in ids),
            scores=scores[ids].tobytes(),
            steps=steps,
            bits=bits,
            shared=shared if part == COMMON else None,
        )
        encoded = msgspec.msgpack.encode(header)
        yield part, len(encoded).to_bytes(LENGTH_BYTES, "little") + encoded + rows


def _rounded(
    table: Floats, centre: Floats, ids: NDArray[np.intp], shares: dict[int, float], bits: int
) -> tuple[bytes, bytes]:
    rows, steps = [], []
    for band, share in zip(
        np.split(ids, ids.searchsorted(list(shares)))[1:], shares.values(), strict=True
    ):
        for some in np.array_split(band, 32):  # or the sums would take a gigabyte
            whole, step = round_rows(table[some] - centre, share, 2 ** (bits - 1) - 1)
            rows.append(whole if bits == 8 else whole[:, 0::2] << 4 | whole[:, 1::2] & 0xF)
            steps.append(step)
    return np.concatenate(rows).tobytes(), np.concatenate(steps).astype("<f4").tobytes()
