"""Which part of the vocabulary a character calls for.

The parts are few and broad, so that a request for one tells the host next to nothing.
"""

from logitlab.features.meaning.pieces import COMMON

BLOCKS = {
    "latin": "41-5A 61-7A C0-D6 D8-F6 F8-2AF 1E00-1EFF",
    "greek": "370-3FF 1F00-1FFF",
    "cyrillic": "400-52F",
    "armenian-georgian": "530-58F 10A0-10FF",
    "hebrew": "590-5FF",
    "arabic": "600-6FF 750-77F",
    "indic": "900-DFF",
    "southeast-asian": "E00-EFF 1000-109F 1780-17FF",
    "ethiopic": "1200-139F",
    "hangul": "1100-11FF AC00-D7AF",
    "han": "3040-30FF 3400-4DBF 4E00-9FFF",  # with the Japanese kana
}


def characters(ranges: str) -> str:
    """All those in ranges of hexadecimal code points, such as "41-5A 5F"."""
    ends = (each.split("-") for each in ranges.split())
    return "".join(chr(n) for end in ends for n in range(int(end[0], 16), int(end[-1], 16) + 1))


PART_OF = {character: part for part, ranges in BLOCKS.items() for character in characters(ranges)}


def part_of(piece: str) -> str:
    """Any of its letters would do: a text that holds the piece calls for the parts of them all."""
    return next((PART_OF[character] for character in piece if character in PART_OF), COMMON)
