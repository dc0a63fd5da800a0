"""From sentences to words, and from words to counts."""

from logitlab.features.words.corpus import Corpus, split_sentences
from logitlab.features.words.counts import count_words
from logitlab.features.words.options import WordOptions, terms
from logitlab.features.words.rules import WORD_RULES, split_words
from logitlab.features.words.stop_lists import STOP_WORDS
from logitlab.features.words.vocabulary import Vocabulary, given_vocabulary, learn_vocabulary

__all__ = [
    "STOP_WORDS",
    "WORD_RULES",
    "Corpus",
    "Vocabulary",
    "WordOptions",
    "count_words",
    "given_vocabulary",
    "learn_vocabulary",
    "split_sentences",
    "split_words",
    "terms",
]
