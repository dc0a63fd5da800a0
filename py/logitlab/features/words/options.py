"""Which words the model gets to see."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from logitlab.features.words.rules import WORD_RULES

# English words that carry grammar and little else. Negations (no, not, never, nor, don't, without)
# are missing on purpose, as are "but", "too" and "very": they change what a sentence says.
_STOP_WORDS = """
a an the this that these those some any each such other another own same both
i me my mine myself we us our ours ourselves you your yours yourself yourselves
he him his himself she her hers herself it its itself they them their theirs themselves
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll
she's she'd she'll it's it'd it'll they're they've they'd they'll that's there's here's let's
am is are was were be been being have has had having do does did doing
will would shall should can could may might must
and or so if because as than then while until although though whether also just
of to in on at by for from with about into onto upon through during before after between among
above below over under up down out off again once here there now
what which who whom whose when where why how
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


class WordOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """`min_count` and `max_words` go by how often a term occurs in all the training sentences."""

    rules: Annotated[int, Meta(ge=1, le=WORD_RULES)] = 1
    pairs: bool = False
    presence: bool = False
    tfidf: bool = False
    stop_list: bool = False
    min_count: Annotated[int, Meta(ge=1, le=1000)] = 1
    max_words: Annotated[int, Meta(ge=0, le=10_000_000)] = 0  # 0 keeps them all
    only: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # the whole vocabulary, in order


def terms(words: list[str], options: WordOptions) -> list[str]:
    """What is counted in a sentence: its words after the stop list, then their pairs."""
    kept = [word for word in words if not (options.stop_list and word in STOP_WORDS)]
    if not options.pairs:
        return kept
    return kept + [f"{first} {second}" for first, second in pairwise(kept)]
