"""Our rounded encoder's vectors, against those of sentence-transformers and against themselves."""

import random

import numpy as np
import pytest

from logitlab.base.work import finish
from logitlab.features.meaning.encoder import Encoder
from logitlab.features.meaning.encoders import WIDTH
from logitlab.site.meaning.native import NativeNetwork
from support.many_scripts import BY_PART, SENTENCES
from support.published_vectors import published_vectors

STORY = " ".join(f"On day {day} we walked further along the river." for day in range(1, 27))
ENDING = "At last a thunderstorm flooded our tent."
PINNED_PLACES = [0, 191, 383]
PINNED = {
    BY_PART["latin"]: [-0.03022, -0.21662, 0.08436],
    BY_PART["cyrillic"]: [0.13623, 0.05898, -0.11565],
    BY_PART["han"]: [0.32348, -0.25661, -0.08090],
    "She wants to be an astronaut 👩🏽\u200d🚀": [0.25116, 0.29798, 0.07292],
    "Ｔｈｅ ﬁnal 𝐩𝐫𝐢𝐜𝐞 is ½ of €２０": [0.21694, -0.29967, -0.07512],
    "": [0.23433, -0.10323, 0.10018],
    f"{STORY} {ENDING}": [0.56385, -0.40931, -0.24763],
}


class Watched(NativeNetwork):
    """Notes the length of each row in each batch."""

    def start(self, number, pieces, mask):
        self.batches.append(mask.sum(axis=1).astype(int).tolist())
        super().start(number, pieces, mask)


@pytest.fixture(scope="module")
def network(encoder):
    return Watched(lambda: encoder)


@pytest.fixture(scope="module")
def vectors(network):
    return read_afresh(SENTENCES, network)


def read_afresh(texts, network):
    network.batches = []
    return finish(Encoder(network).vectors(texts))


def test_every_vector_has_length_four(vectors):
    assert vectors.shape == (len(SENTENCES), WIDTH)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(4, abs=1e-5)


def test_vectors_are_close_to_those_of_the_published_model(vectors):
    """Rounding leaves the cosines at 0.985 or more, and at 0.995 on average."""
    published = published_vectors()
    cosines = vectors / 4 @ np.array([published[sentence] for sentence in SENTENCES]).T
    own = cosines.diagonal()
    assert [text for text, cosine in zip(SENTENCES, own, strict=True) if not cosine > 0.98] == []
    assert own.mean() > 0.994
    assert cosines.argmax(axis=1).tolist() == list(range(len(SENTENCES)))


def test_a_sentence_alone_gets_the_vector_that_it_gets_in_a_padded_batch(network):
    together = read_afresh(SENTENCES, network)
    assert any(len(set(lengths)) > 1 for lengths in network.batches)
    reader = Encoder(network)
    alone = [finish(reader.vectors([sentence]))[0] for sentence in SENTENCES]
    assert np.abs(alone - together).max() < 1e-5


def test_order_copies_and_other_company_change_no_vector(network, vectors):
    rows = random.Random(0).choices(range(len(SENTENCES)), k=40)
    mixed = read_afresh([STORY, *(SENTENCES[row] for row in rows)], network)
    assert np.abs(mixed[1:] - vectors[rows]).max() < 1e-5


def test_the_end_of_a_long_text_counts(network):
    one, other = read_afresh([f"{STORY} {ENDING}", f"{STORY} At last we ate cake."], network)
    assert np.linalg.norm(one) == pytest.approx(4, abs=1e-5)
    assert np.linalg.norm(one - other) > 0.1


@pytest.mark.parametrize(
    ("count", "stretches"), [(126, [126]), (127, [63, 64]), (253, [84, 84, 85])]
)
def test_every_piece_of_a_long_text_is_read_once_in_even_stretches(count, stretches, network):
    words = random.Random(0).choices(["the", "cat", "and", "a", "dog"], k=count)  # a piece each
    read_afresh([" ".join(words)], network)
    lengths = sorted(length for batch in network.batches for length in batch)
    assert lengths == [stretch + 2 for stretch in stretches]


def test_the_numbers_stay_as_they_were_released(network):
    """Links depend on these. If they have to move, the encoder needs another name."""
    found = read_afresh(list(PINNED), network)[:, PINNED_PLACES]
    assert found == pytest.approx(np.array(list(PINNED.values())), abs=2e-5)
