"""A file or a paste as lines of text."""

import codecs
import io
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from logitlab.base.messages import message, shorten
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.reading.collector import too_many_rows
from logitlab.reading.files.other_files import NOT_TEXT, is_binary, refuse_other_file
from logitlab.reading.limits import MAX_BYTES, MAX_TEXT_CELLS
from logitlab.reading.result import Layout, ReadingError

# By Python's name for each.
ENCODINGS = {
    "utf_8": message("Unicode (UTF-8)"),
    "utf_16": message("Unicode (UTF-16)"),
    "cp1252": message("Western European (Windows)"),
    "latin_1": message("Western European (Latin-1)"),
    "mac_roman": message("Western European (Mac)"),
    "cp850": message("Western European (DOS)"),
    "cp1250": message("Central European (Windows)"),
    "iso8859_2": message("Central European (Latin-2)"),
    "cp1251": message("Cyrillic"),
    "cp1253": message("Greek"),
    "cp1254": message("Turkish"),
    "cp1255": message("Hebrew"),
    "cp1256": message("Arabic"),
    "cp1257": message("Baltic"),
    "cp1258": message("Vietnamese"),
    "cp874": message("Thai"),
    "cp932": message("Japanese (Shift JIS)"),
    "gb18030": message("Simplified Chinese"),
    "cp950": message("Traditional Chinese"),
    "cp949": message("Korean"),
    "utf_16_le": message("Unicode (UTF-16 LE, unmarked)"),
    "utf_16_be": message("Unicode (UTF-16 BE, unmarked)"),
    "utf_32": message("Unicode (UTF-32)"),
}


def without_surrogates(text: str) -> str:
    """Half an emoji, which a browser or a JSON file can hold, cannot be saved as UTF-8."""
    if text.isascii() or not re.search("[\ud800-\udfff]", text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def first_bytes(path: Path) -> bytes:
    """The start of a file that exists and is not too large."""
    try:
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(1 << 16)
    except OSError:
        raise ReadingError(
            "“{name}” could not be opened. Check its name.", name=path.name
        ) from None


def pasted_lines(text: str) -> Work[list[str]]:
    _check_size(len(text))
    return _lines(io.StringIO(without_surrogates(text), newline=""), len(text))


def file_lines(path: Path, chosen: str | None, packages: Path) -> Work[tuple[list[str], str]]:
    """The lines, and the encoding that they were in."""
    refuse_other_file((start := first_bytes(path)).decode("latin_1"))
    encoding, errors = _listed_as(chosen or "utf_8"), "replace" if chosen else "strict"
    with suppress(UnicodeError), path.open(encoding=encoding, errors=errors, newline="") as file:
        lines = yield from _lines(file, path.stat().st_size)
        if not is_binary("\n".join(line[:4096] for line in lines[:20])):
            return lines, encoding
        lines.clear()
    if chosen:
        raise ReadingError(NOT_TEXT, Layout(encoding=encoding))
    text = start.decode(errors="replace")
    if len(re.findall("[^\0-\x7f\ufffd]", text)) > text.count("\ufffd"):  # damaged UTF-8
        return (yield from file_lines(path, encoding, packages))
    yield from load_package(packages, "chardet", "encodings")
    import chardet

    found = chardet.detect(path.read_bytes(), include_encodings=ENCODINGS, prefer_superset=True)
    return (yield from file_lines(path, found["encoding"] or encoding, packages))


def _lines(text: TextIO, size: int) -> Work[list[str]]:
    lines: list[str] = []
    done = 0
    # In a browser each read of a file has a high price, whatever its size.
    while block := text.read(1 << 21) + text.readline():
        done += len(block)
        if "\r" in block:  # several times as quick as having `text` translate them
            block = block.replace("\r\n", "\n").replace("\r", "\n")
        # Files joined end to end have a byte order mark in the middle too.
        lines += block.replace("\ufeff", "").removesuffix("\n").split("\n")
        if len(lines) > MAX_TEXT_CELLS:
            raise too_many_rows()
        yield done / size
    return lines


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ReadingError(
            "This is {size} MB of data, and the limit is {limit} MB. Keep fewer rows.",
            size=math.ceil(size / 1e6),
            limit=MAX_BYTES // 10**6,
        )


def _listed_as(name: str) -> str:
    """The key in ENCODINGS for any of an encoding's names."""
    try:
        wanted = codecs.lookup(name).name.removesuffix("-sig")
        return next(key for key in ENCODINGS if codecs.lookup(key).name == wanted)
    except (LookupError, StopIteration, ValueError):
        raise ReadingError(
            "The encoding “{name}” is not available. Pick one of these: {names}.",
            Layout(encoding="utf_8"),
            name=shorten(name),
            names=", ".join(ENCODINGS),
        ) from None
