"""The fast paths against the obvious version, and against scikit-learn."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.features.copies import find_copies, scramble
from logitlab.features.words import (
    WordOptions,
    count_words,
    learn_vocabulary,
    split_sentences,
    split_words,
    terms,
)


def sentences(seed, count, distinct):
    chance = random.Random(seed)
    # Words of every length that share their starts, since the fast path keys on first bytes.
    words = ["abcdefghijklmnopqrs"[:n] + end for n in range(19) for end in ("", "x", "é")]
    words += ["the", "A", "not", "well-made", "好天气", ":)", "--", "🍰🍰", "it's"]
    words += [f"w{n}" for n in range(distinct)]
    lengths = [0, *(chance.randrange(40) for _ in range(count - 2)), 0]
    return [
        " ".join(words[int(len(words) * chance.random() ** 3)] for _ in range(length))
        for length in lengths
    ]


def learn(texts, options, rows=None):
    corpus = finish(split_sentences(texts))
    rows = np.arange(len(texts)) if rows is None else np.array(rows)
    return corpus, finish(learn_vocabulary(corpus, rows, options))


def as_matrix(counts):
    shape = (len(counts.starts) - 1, counts.width)
    return csr_array((counts.values, counts.columns, counts.starts), shape)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("ab :)-'é好")))
def test_a_corpus_has_the_words_of_each_sentence(texts):
    corpus = finish(split_sentences(texts))
    assert [corpus.sentence(row) for row in range(len(corpus))] == list(map(split_words, texts))


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (WordOptions(), 300),
        (WordOptions(presence=True, stop_list="en"), 300),
        (WordOptions(pairs=True, stop_list="en"), 300),
        (WordOptions(pairs=True), 14_000),
    ],
)
def test_counts_match_scikit_learn(options, count):
    texts, others = sentences(1, count, 5 * count), sentences(2, 50, 10 * count)
    rows = random.Random(3).sample(range(count), count * 4 // 5)
    oracle = CountVectorizer(
        analyzer=lambda text: terms(split_words(text), options), binary=options.presence
    )
    expected = oracle.fit_transform([texts[row] for row in rows])
    corpus, vocabulary = learn(texts, options, rows)
    assert vocabulary.words == tuple(oracle.get_feature_names_out())
    assert vocabulary.index == oracle.vocabulary_
    counts = finish(count_words(corpus, vocabulary, np.array(rows)))
    assert (counts.columns.dtype, counts.values.dtype) == (np.int32, np.float32)
    assert as_matrix(counts).has_canonical_format
    assert (as_matrix(counts) != expected).nnz == 0
    unseen = finish(count_words(finish(split_sentences(others)), vocabulary))
    assert (as_matrix(unseen) != oracle.transform(others)).nnz == 0


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize(
    ("min_count", "max_words"), [(3, 0), (1, 1), (1, 150), (4, 150), (1, 10**6)]
)
def test_the_commonest_terms_are_kept(pairs, min_count, max_words):
    texts = sentences(4, 100, 300)
    options = WordOptions(pairs=pairs, min_count=min_count, max_words=max_words)
    totals = Counter(term for text in texts for term in terms(split_words(text), options))
    ranked = sorted((t for t in totals if totals[t] >= min_count), key=lambda t: (-totals[t], t))
    corpus, vocabulary = learn(texts, options)
    assert list(vocabulary.words) == sorted(ranked[: max_words or None])
    assert learn(texts[::-1], options)[1].words == vocabulary.words
    found = as_matrix(finish(count_words(corpus, vocabulary))).sum(axis=0)
    assert found.tolist() == [totals[term] for term in vocabulary.words]


def test_a_given_vocabulary_keeps_its_order():
    options = WordOptions(pairs=True, only=("zip", "unseen", "not bad", "bad"))
    corpus, vocabulary = learn(["zip zip bad", "not bad", "not so bad", ""], options)
    assert vocabulary.words == options.only
    counts = as_matrix(finish(count_words(corpus, vocabulary))).toarray()
    assert counts.tolist() == [[2, 0, 0, 1], [0, 0, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0]]


def test_the_stop_list_holds_for_a_given_vocabulary_too():
    corpus, vocabulary = learn(["the zip"], WordOptions(stop_list="en", only=("the", "zip")))
    assert as_matrix(finish(count_words(corpus, vocabulary))).toarray().tolist() == [[0, 1]]


def test_copies_come_in_the_order_of_their_tickets():
    prints = np.random.default_rng(0).integers(2**64, size=300, dtype=np.uint64).repeat(3)
    assert find_copies(prints, 0).rows.tolist() == scramble(prints).argsort(kind="stable").tolist()


@pytest.mark.parametrize("texts", [[], [""], ["?", "!"]])
def test_counting_nothing(texts):
    _, vocabulary = learn(["one two"], WordOptions(pairs=True))
    counts = finish(count_words(finish(split_sentences(texts)), vocabulary))
    assert (counts.starts.tolist(), len(counts.values)) == ([0] * (len(texts) + 1), 0)


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("?!", {}, "only punctuation"),
        ("it is the", {"stop_list": "en"}, "stop list"),
        ("one two", {"min_count": 2}, "minimum count"),
    ],
)
def test_no_words_left(text, options, cause, pairs):
    with pytest.raises(InputError, match=cause):
        learn([text], WordOptions(pairs=pairs, **options))


def test_fingerprints_follow_the_words_and_their_order():
    texts = [*sentences(5, 3000, 50), "Cats chase dogs!", "cats, chase DOGS", "dogs chase cats"]
    texts += ["ab", "ba", "a b", "b a", "a a b b", "a b b a", "b a a b"]
    prints = finish(split_sentences(texts)).fingerprints.tolist()
    words = [tuple(split_words(text)) for text in texts]
    assert len(set(zip(prints, words, strict=True))) == len(set(prints)) == len(set(words))
    assert finish(split_sentences(texts[::-7])).fingerprints.tolist() == prints[::-7]
    for bit in range(64):
        assert 0.45 < np.mean([value >> bit & 1 for value in set(prints)]) < 0.55


def test_fingerprints_never_change():
    """Links depend on them, through the held-out split."""
    assert finish(split_sentences(["Cats chase dogs 🐕"])).fingerprints.tolist() == [
        4255032213165478826
    ]
