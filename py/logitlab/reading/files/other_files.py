"""Recognise files that are not data, or are in a format that is not read, to say what they are."""

import re
from itertools import islice

from logitlab.base.messages import message
from logitlab.reading.result import ReadingError

NOT_TEXT = message("This file does not hold text. Open a CSV, text, JSON or Excel file.")
# By how each begins. Bytes are matched as the characters with their numbers.
_OPENINGS = {
    r"%PDF-": message("This file is a PDF. Copy the sentences out of it and paste them in."),
    r"(?s)\{\\rtf|PK\x03\x04.*(?:word/|ppt/|opendocument\.(?:text|pres))": message(
        "This file is from a word processor or a slide show. Copy the sentences out of it and "
        "paste them in."
    ),
    r"(?s)PK\x03\x04.*(?:xl/|\.iwa)": message(
        "This file is a damaged or unusual workbook. Export it as CSV."
    ),
    r"PK[\x03\x05]|\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ": message(
        "This file is a compressed archive. Unpack it, and open the CSV or text file inside."
    ),
    r"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei": message(
        "This file is a picture. Open a CSV, text, JSON or Excel file."
    ),
    r"PAR1\x15|ARROW1\0": message("This is a Parquet or Arrow file. Export it as CSV."),
    # One sentence with a tag in it is not a page: a page's lines end in tags too.
    r"(?im)(?s:<!--.*?-->\s*)?<(?:!doctype\s+html|html[\s>]|head>|meta\s|table[\s>])"
    r"(?:(?s:.*)> *$|.*\Z)": message(
        "This is a web page, not the data file. On the site that it came from, look for a button "
        "called “Download” or “Raw”, and open the file that it gives you."
    ),
    r"(?im)<\?xml": message("This is an XML file, which cannot be read. Save the data as CSV."),
    r"version https://git-lfs": message(
        "This is a Git LFS pointer, not the data file. Download the file itself."
    ),
    r"(?im)@relation\s(?s:.*)^@attribute\s": message(
        "This is Weka's ARFF format, which cannot be read. Open it in Weka and save it as CSV."
    ),
    r"(?im)(?:---\n)?(?:version:.*\n)?nlu: *\n *- |## *intent:": message(
        "This is Rasa training data, which cannot be read. Put each example and its intent in "
        "two columns, and save them as CSV."
    ),
}


def refuse_other_file(start: str) -> None:
    """Refuse a format that announces itself, which must never be taken for typed lines."""
    for opening, refusal in _OPENINGS.items():
        if re.match(opening, start):
            raise ReadingError(refusal)


def is_binary(start: str) -> bool:
    """Whether this is full of control characters."""
    return len(re.findall("[\0-\x08\x0e-\x19\x1c-\x1f]", start)) > 2 + len(start) / 50


def refuse_other_text(head: list[str]) -> None:
    """The same for decoded or pasted lines, below any comments."""
    said = (line[:2000] for line in head if not re.match("%|#(?!#)", line))
    refuse_other_file("\n".join(islice(said, 20)).strip())
