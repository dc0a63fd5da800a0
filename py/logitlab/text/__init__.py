"""From files and pastes to labelled sentences, from sentences to words, from words to counts."""

from logitlab.text.cells import read_cells, read_lines, split_cells
from logitlab.text.corpus import Corpus, split_sentences
from logitlab.text.counts import Counts, count_words
from logitlab.text.decoding import ENCODINGS
from logitlab.text.labels import label_key, require_two_labels
from logitlab.text.limits import (
    MAX_BYTES,
    MAX_CLASSES,
    MAX_LABEL_CHARS,
    MAX_ROWS,
    MAX_SENTENCE_CHARS,
)
from logitlab.text.options import STOP_WORDS, WordOptions, terms
from logitlab.text.reader import read_file, read_text
from logitlab.text.reading import Choices, InputError, Layout, Option, Reading, Skipped
from logitlab.text.vocabulary import Vocabulary, learn_vocabulary
from logitlab.text.words import WORD_RULES, split_words
from logitlab.text.work import Work, finish
from logitlab.text.workbook import is_workbook
from logitlab.text.writing import write_lines

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CLASSES",
    "MAX_LABEL_CHARS",
    "MAX_ROWS",
    "MAX_SENTENCE_CHARS",
    "STOP_WORDS",
    "WORD_RULES",
    "Choices",
    "Corpus",
    "Counts",
    "InputError",
    "Layout",
    "Option",
    "Reading",
    "Skipped",
    "Vocabulary",
    "WordOptions",
    "Work",
    "count_words",
    "finish",
    "is_workbook",
    "label_key",
    "learn_vocabulary",
    "read_cells",
    "read_file",
    "read_lines",
    "read_text",
    "require_two_labels",
    "split_cells",
    "split_sentences",
    "split_words",
    "terms",
    "write_lines",
]
