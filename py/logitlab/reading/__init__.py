"""From files and pastes to a table."""

from logitlab.reading.files.cells import read_cells, split_cells
from logitlab.reading.files.decoding import ENCODINGS
from logitlab.reading.labels import label_key, require_two_labels, respelled
from logitlab.reading.limits import MAX_CLASSES, MAX_LABEL_CHARS, MAX_ROWS, MAX_SENTENCE_CHARS
from logitlab.reading.reader import read_file, read_text
from logitlab.reading.result import (
    Choices,
    Layout,
    NoLabelsError,
    Option,
    Purpose,
    QuestionError,
    Reading,
    ReadingError,
    Skipped,
    by_place,
)
from logitlab.reading.tables.numbers import read_numbers
from logitlab.reading.writing import choices_for, rewritten, write_lines
