"""Recognise files that are not data, to say what they are."""

import re
from pathlib import Path

from logitlab.reading.files.decoding import check_size
from logitlab.reading.result import ReadingError

_COPY = "Copy the sentences out of it and paste them in, or save them as a CSV or text file."
_UNPACK = "Unpack it first, and open the CSV or text file inside."
_TYPE = "Open a CSV, text, JSON or Excel file, or type the sentences in."
_SIGNATURES = (
    (rb"%PDF-", "a PDF", _COPY),
    (rb"\{\\rtf", "a rich text document", _COPY),
    (rb"(?s)PK\x03\x04.*(?:word/|opendocument\.text)", "a word processor's document", _COPY),
    (rb"(?s)PK\x03\x04.*(?:ppt/|opendocument\.pres)", "a slide show", _COPY),
    (rb"(?s)PK\x03\x04.*(?:xl/|\.iwa)", "a damaged or unusual workbook", "Export it as CSV."),
    (
        rb"PK[\x03\x05]|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ",
        "a compressed archive",
        _UNPACK,
    ),
    (rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei", "a picture", _TYPE),
    (rb"PAR1\x15|ARROW1\0", "a Parquet or Arrow file", "Export it as CSV."),
)
_WEB_PAGE = re.compile(
    r"(?is)(?:<!--.*?-->\s*)?<(?:!doctype\s+html|html[\s>]|head>|meta\s|table[\s>])"
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")


def check_file(path: Path) -> bytes:
    """The first bytes of a file that exists and is not too large."""
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(1 << 16)
    except OSError as error:
        problem = error.strerror or "it cannot be read"
        raise ReadingError(
            f'"{path.name}" could not be opened ({problem}). Check its name.'
        ) from None


def refuse_other_file(start: bytes) -> None:
    """Refuse documents, archives and pictures by their first bytes."""
    for signature, name, remedy in _SIGNATURES:
        if re.match(signature, start):
            raise ReadingError(f"This file is {name}, which cannot be read as data. {remedy}")
    is_wide = start.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"))
    if not is_wide:
        refuse_binary(start[:4096].replace(b"\0", b"").decode("latin_1"))


def refuse_binary(start: str) -> None:
    """Refuse what is full of control characters."""
    if len(_CONTROL.findall(start)) > 2 + len(start) / 50:
        raise ReadingError(f"This file does not hold text. {_TYPE}")


def refuse_markup(lines: list[str]) -> None:
    """Refuse a web page, or a placeholder that a download left in place of the data."""
    start = "\n".join(line[:2000] for line in lines[:20]).strip()
    # One sentence with a tag in it is not a page: a page's lines end in tags too.
    ends_in_tag = any(line.rstrip().endswith(">") for line in lines)
    if _WEB_PAGE.match(start) and (ends_in_tag or len(lines) == 1):
        raise ReadingError(
            "This is a web page, not the data file. On the site that it came from, look for a "
            'button called "Download" or "Raw", and open the file that it gives you.'
        )
    if start.startswith("<?xml"):
        raise ReadingError("This is an XML file, which cannot be read. Save the data as CSV.")
    if start.startswith("version https://git-lfs"):
        raise ReadingError(
            "This is a Git LFS pointer, not the data file. Download the file itself."
        )
