"""The fewest words whose removal changes a sentence's answer.

A word is removed everywhere it occurs, and counts once. Where only single words are counted, each
has its own share of the score, so taking the largest shares first is exact. With pairs, removing a
word also makes its neighbours a new pair, and with TF-IDF it makes the others count for more. Then
those shares are only a guess, checked by rescoring.
"""

from collections.abc import Collection, Iterator
from itertools import combinations, pairwise
from math import comb

import numpy as np
from msgspec import Struct

from logitlab.analysis.explaining.reason import TIE
from logitlab.analysis.study import Study
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.words import STOP_WORDS, split_words, terms
from logitlab.model import Matrix, Vector, logit

# How many words may be rescored in search of a smaller answer, and how often the guess is redone.
EFFORT = 240
_GUESSES = 6


class Flip(Struct, frozen=True):
    """Without `words`, the sentence gets `scores`, and another class beats its present one."""

    words: tuple[str, ...]
    scores: Vector
    is_fewest: bool  # False where fewer words might do too


def fewest_to_flip(sentence: str, study: Study, effort: int = EFFORT) -> Flip | None:
    """None for a tie, and where no removal was found that gets further than a tie."""
    if study.data.bag is None:
        return None
    wording = _Wording(sentence, study, study.data.bag)
    if wording.lead(wording.scores_without(())) < TIE:
        return None
    if wording.has_pairs or wording.options.tfidf:
        return _search(wording, effort)
    words = wording.guess(())
    return Flip(tuple(words), wording.scores_without(set(words)), True) if words else None


class _Wording:
    """A sentence that can be scored with some of its words left out."""

    def __init__(self, sentence: str, study: Study, bag: BagOfWords) -> None:
        self.vocabulary, self.classifier = bag.vocabulary, study.classifier
        self.options, self.worth = self.vocabulary.options, bag.worth
        words = split_words(sentence, self.options.rules)
        if self.options.stop_list:
            words = [word for word in words if word not in STOP_WORDS[self.options.stop_list]]
        self.runs = None if sentence.isascii() else _unspaced_runs(words, self.options.rules)
        self.words = [letter for run in self.runs for letter in run] if self.runs else words
        self.has_pairs = self.options.pairs or self.runs is not None
        self.cut = float(logit(study.experiment.threshold)) if study.is_binary else 0.0
        self.whole = self._score(())
        self.answer = int(self.whole[0] >= self.cut if study.is_binary else self.whole.argmax())

    def scores_without(self, removed: Collection[str]) -> Vector:
        return self._score(removed) if removed else self.whole

    def lead(self, scores: Vector) -> float:
        """How far the sentence's present answer is ahead of its best rival."""
        values: list[float] = scores.tolist()
        if len(values) == 1:
            return values[0] - self.cut if self.answer else self.cut - values[0]
        return values.pop(self.answer) - max(values)

    def flips(self, removed: Collection[str]) -> bool:
        return self.lead(self.scores_without(removed)) <= -TIE

    def guess(self, removed: Collection[str], *, or_best: bool = False) -> list[str]:
        """The fewest further words whose shares outweigh the lead over some rival, largest first.

        Where none do, `or_best` gives the word that comes nearest.
        """
        words, shares = self._shares(removed)
        if not words:
            return []
        scores = self.scores_without(removed)
        if len(scores) == 1:
            gains, leads = shares if self.answer else -shares, np.array([self.lead(scores)])
        else:
            gains, leads = shares[:, [self.answer]] - shares, scores[self.answer] - scores
            leads[self.answer] = np.inf
        # left[i, r] is the lead over rival r once the i + 1 words best against it are gone.
        left = leads + np.sort(-gains, axis=0).cumsum(axis=0)
        enough = np.flatnonzero(left.min(axis=1) <= -TIE)
        if not len(enough) and not or_best:
            return []
        last = enough[0] if len(enough) else 0
        order = (-gains[:, left[last].argmin()]).argsort(kind="stable")
        return [words[i] for i in order[: last + 1].tolist()]

    def _shares(self, removed: Collection[str]) -> tuple[list[str], Matrix]:
        """What each word adds to each score, counting the pairs that it is part of."""
        known = list(self._known_terms(removed))
        places: dict[str, list[int]] = {}
        for place, term in enumerate(known):
            for word in self._words_of(term) if self.has_pairs else (term,):
                places.setdefault(word, []).append(place)
        if not places:
            return [], np.empty((0, 0))
        flat = [place for some in places.values() for place in some]
        starts = np.array([0, *map(len, places.values())]).cumsum()[:-1]
        return list(places), np.add.reduceat(self._amounts(known).take(flat, 0), starts)

    def _amounts(self, known: Collection[str]) -> Matrix:
        """What each use of a term adds to each score."""
        uses = list(map(self.vocabulary.index.__getitem__, known))
        weights: Matrix = self.classifier.weights.take(uses, 0)
        return weights * self.worth(uses)[:, None] if self.options.tfidf else weights

    def _words_of(self, term: str) -> dict[str, None]:
        if self.runs is None or term.isascii():
            return dict.fromkeys(term.split(" "))
        parts = (split_words(part, self.options.rules) for part in term.split(" "))
        return dict.fromkeys(word for some in parts for word in some[::2])

    def _score(self, removed: Collection[str]) -> Vector:
        if not (known := self._known_terms(removed)):
            return self.classifier.bias
        scores: Vector = self._amounts(known).sum(0) + self.classifier.bias
        return scores

    def _known_terms(self, removed: Collection[str]) -> Collection[str]:
        if self.runs is None:
            words = [word for word in self.words if word not in removed]
        else:
            runs = ([letter for letter in run if letter not in removed] for run in self.runs)
            words = [word for run in runs for word in _with_neighbours(run)]
        index = self.vocabulary.index
        known = [term for term in terms(words, self.options) if term in index]
        return dict.fromkeys(known) if self.options.presence else known


def _search(wording: _Wording, effort: int) -> Flip | None:
    """Guess, then try every smaller set of words for as long as `effort` lasts."""
    found = _guess_and_check(wording)
    candidates = list(dict.fromkeys(wording.words))
    trials = effort // max(len(wording.words), 1)
    for size in range(1, len(found) or len(candidates) + 1):
        trials -= comb(len(candidates), size)
        if trials < 0:
            found = _without_needless(wording, found, effort)
            return _flip(wording, found, is_fewest=len(found) <= size)
        for words in combinations(candidates, size):
            if wording.flips(words):
                return _flip(wording, list(words), is_fewest=True)
    return _flip(wording, found, is_fewest=True)


def _guess_and_check(wording: _Wording) -> list[str]:
    removed: dict[str, None] = {}
    for _ in range(_GUESSES):
        more = wording.guess(removed, or_best=True)
        if not more:
            break
        removed.update(dict.fromkeys(more))
        if wording.flips(removed):
            return list(removed)
    return []


def _without_needless(wording: _Wording, words: list[str], effort: int) -> list[str]:
    """Put back the words that turn out not to matter, trying the weakest first."""
    for word in words[::-1][: max(effort // len(wording.words), 2)]:
        fewer = [other for other in words if other != word]
        if wording.flips(set(fewer)):
            words = fewer
    return words


def _flip(wording: _Wording, words: list[str], *, is_fewest: bool) -> Flip | None:
    return Flip(tuple(words), wording.scores_without(set(words)), is_fewest) if words else None


def _unspaced_runs(words: list[str], rules: int) -> list[list[str]] | None:
    """The characters of each stretch of Chinese, Japanese or Thai; other words stand alone.

    Such a stretch is counted as characters and pairs, and only a character can be removed.
    None if the sentence has no such stretch.
    """
    runs: list[list[str]] = []
    place = 0
    while place < len(words):
        word, following = words[place], words[place + 1 : place + 2]
        is_pair = runs and following and word == runs[-1][-1] + following[0]
        if is_pair and len(split_words(word, rules)) == 3:
            runs[-1] += following
            place += 2
        else:
            runs.append([word])
            place += 1
    return runs if len(runs) < len(words) else None


def _with_neighbours(letters: list[str]) -> Iterator[str]:
    yield from letters[:1]
    for before, letter in pairwise(letters):
        yield from (before + letter, letter)
