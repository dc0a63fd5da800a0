"""The encoder's name and shape, and the files in which the site serves it.

A part is its files, gunzipped and joined in order. They are small, so that a download resumes
file by file, and end in .pack, so that no host unzips them on the way.
"""

import msgspec

ENCODER = "minilm-1"
WIDTH = 384
MAX_PIECES = 128
"""The most that the network takes at once, the first and last special pieces included."""

RUNTIME = "onnxruntime-1.31.1"
FIRST_PARTS = ("runtime-js", "runtime-wasm", "network", "common", "latin")
"""What a first use in a Latin script needs."""

_SIZES: dict[str, tuple[int, ...]] = {
    "runtime-js": (25064,),
    "runtime-wasm": (2013972, 1646258),
    "network": (1883658, 1795730, 1815919, 1821433, 1807782, 1795053, 1826916),
    "common": (794264,),
    "latin": (1052768, 2070533, 1722448, 1676212, 1434724, 1435128, 1435041, 1435336, 1435390),
    "greek": (757162,),
    "cyrillic": (1345209, 1644949, 1645000),
    "armenian-georgian": (1067762,),
    "hebrew": (757795,),
    "arabic": (1012871, 1130451),
    "indic": (1344453, 1667329, 1666795),
    "southeast-asian": (1521366,),
    "ethiopic": (438401,),
    "hangul": (791408,),
    "han": (1457120, 1549514),
}
PARTS = tuple(_SIZES)


class File(msgspec.Struct, frozen=True):
    path: str  # from the site's root
    size: int  # the bytes to download


def files_of(part: str) -> tuple[File, ...]:
    folder = RUNTIME if part.startswith("runtime-") else ENCODER
    return tuple(
        File(f"meaning/{folder}/{part}-{number:02}.pack", size)
        for number, size in enumerate(_SIZES[part])
    )
