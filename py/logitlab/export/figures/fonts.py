"""Fonts for any text, and how wide the text is in them."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

# Both come with matplotlib, so every machine draws ordinary text alike.
SANS, SERIF = "DejaVu Sans", "STIXGeneral"

_OWN_FONTS = Path(matplotlib.get_data_path())
_added: list[FontEntry] = []


def add_font(family: str, weight: int, file: Path) -> None:
    """Use this font ahead of the machine's own, for what matplotlib's fonts lack."""
    _added.append(FontEntry(fname=str(file), name=family, weight=weight, size="scalable"))
    fontManager.ttflist.insert(0, _added[-1])
    for remembered in (_fallbacks, _family_with, _has_bold, text_width):
        remembered.cache_clear()


def printable(text: str) -> str:
    """One line, without the control characters that no font draws and SVG forbids."""
    return "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in "\ufffe\uffff" else c
        for c in text
    )


def emoji_named(text: str) -> str:
    """matplotlib cannot use colour fonts, so an emoji that no other font has is given by name."""

    def drawable(character: str) -> str:
        if unicodedata.category(character) not in ("So", "Sk") or _family_with(character):
            return character
        return f"[{unicodedata.name(character).lower()}]"

    return "".join(map(drawable, text))


def font_for(text: str, family: str, size: float, *, bold: bool = False) -> FontProperties:
    """`family`, followed by whichever of this machine's fonts have the characters that it lacks."""
    lacking = sorted(c for c in set(text) if ord(c) not in _characters(_file_of(family)))
    others = list(dict.fromkeys(filter(None, map(_family_with, lacking))))
    # Asking for a weight that a family lacks makes matplotlib complain.
    is_bold = bold and all(map(_has_bold, others))
    generic = "serif" if family == SERIF else "sans-serif"  # for a program that opens an SVG
    return FontProperties(
        family=[family, *others, generic], size=size, weight="bold" if is_bold else "normal"
    )


def formula_settings(mathtext: str) -> dict[Any, str]:
    """matplotlib's settings for a formula. Mathtext has one upright font, and seeks no other."""
    lacking = (c for c in mathtext if ord(c) not in _characters(_file_of(SERIF)))
    if upright := next(filter(None, map(_family_with, lacking)), None):
        faces = {"rm": upright, "it": f"{SERIF}:italic", "cal": SERIF, "fallback": "stix"}
        return {f"mathtext.{key}": value for key, value in {"fontset": "custom", **faces}.items()}
    return {}


@cache
def text_width(text: str, family: str, size: float, *, bold: bool = False) -> float:
    """In the same unit as `size`."""
    text = emoji_named(printable(text))
    font = font_for(text, family, size, bold=bold)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def cut_to_fit(text: str, width: float, family: str, size: float) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    kept, shown = len(text), text
    while kept > 1 and (needed := text_width(shown, family, size)) > width:
        kept = max(min(kept - 1, int(kept * width / needed)), 1)
        shown = text[:kept].rstrip() + "…"
    return shown


@cache
def _file_of(family: str) -> str:
    return findfont(FontProperties(family=[family]))


@cache
def _characters(file: str) -> frozenset[int]:
    return frozenset(FT2Font(file).get_charmap())


@cache
def _family_with(character: str) -> str | None:
    for family, file in _fallbacks():
        if ord(character) in _characters(file):
            return family
    return None


@cache
def _has_bold(family: str) -> bool:
    return any(font.name == family and font.weight == 700 for font in fontManager.ttflist)


@cache
def _fallbacks() -> list[tuple[str, str]]:
    """Each upright family and its file, in a fixed order, plain faces first."""

    def is_usable(font: FontEntry) -> bool:
        # matplotlib's other fonts hold mathematical symbols in the places of letters, or boxes.
        is_special = Path(font.fname).is_relative_to(_OWN_FONTS) and font.name not in (SANS, SERIF)
        is_plain = (font.style, font.weight, font.stretch) == ("normal", 400, "normal")
        return is_plain and not is_special and Path(font.fname).is_file()

    files = {font.name: font.fname for font in filter(is_usable, fontManager.ttflist)}
    first = {SANS, *(font.name for font in _added)}
    order = sorted(
        files, key=lambda name: (name != SANS, name not in first, "Sans" not in name, name)
    )
    return [(name, files[name]) for name in order]
