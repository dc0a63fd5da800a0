"""From files and pastes to a table."""

from logitlab.reading.files.cells import read_cells, read_lines, split_cells
from logitlab.reading.files.decoding import ENCODINGS
from logitlab.reading.files.workbook import is_workbook
from logitlab.reading.labels import label_key, require_two_labels
from logitlab.reading.limits import (
    MAX_BYTES,
    MAX_CLASSES,
    MAX_LABEL_CHARS,
    MAX_ROWS,
    MAX_SENTENCE_CHARS,
)
from logitlab.reading.lines.writing import write_lines
from logitlab.reading.reader import read_file, read_text
from logitlab.reading.result import Choices, Layout, Option, Reading, Skipped

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_LABEL_CHARS",
    "MAX_ROWS",
    "MAX_SENTENCE_CHARS",
    "Choices",
    "Layout",
    "Option",
    "Reading",
    "Skipped",
    "is_workbook",
    "label_key",
    "read_cells",
    "read_file",
    "read_lines",
    "read_text",
    "require_two_labels",
    "split_cells",
    "write_lines",
]
