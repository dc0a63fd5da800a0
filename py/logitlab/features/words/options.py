"""How a sentence is read: for its meaning, or else for which of its words."""

from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from logitlab.features.words.rules import WORD_RULES
from logitlab.features.words.stop_lists import STOP_WORDS, StopList


class WordOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """`min_count` and `max_words` go by how often a term occurs in all the training sentences."""

    rules: Annotated[int, Meta(ge=1, le=WORD_RULES)] = 1
    pairs: bool = False
    presence: bool = False
    tfidf: bool = False
    stop_list: StopList = ""  # the language whose common words are ignored
    min_count: Annotated[int, Meta(ge=1, le=1000)] = 1
    max_words: Annotated[int, Meta(ge=0, le=10_000_000)] = 0  # 0 keeps them all
    only: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # the whole vocabulary, in order
    encoder: Literal["", "minilm-1"] = ""  # with one, it reads for meaning and all the above wait


def terms(words: list[str], options: WordOptions) -> list[str]:
    """What is counted in a sentence: its words after the stop list, then their pairs."""
    ignored = STOP_WORDS[options.stop_list]
    kept = [word for word in words if word not in ignored]
    if not options.pairs:
        return kept
    return kept + [f"{first} {second}" for first, second in pairwise(kept)]
