"""`Pieces` against the `tokenizers` library, with the model's own tokenizer.json."""

import random
import tomllib

import numpy as np
import pytest
from tokenizers import Tokenizer

from logitlab.features.meaning.encoders import WIDTH
from logitlab.features.meaning.pieces import COMMON, FIRST, LAST, PADDING, UNKNOWN, Pieces
from logitlab.site.meaning.scripts import BLOCKS, characters
from logitlab.site.meaning.vocabulary import GRAPHEMES
from support.many_scripts import BY_PART, SENTENCES

MASK = 250_001
AWKWARD = {
    "emoji": [
        "👨\u200d👩\u200d👧\u200d👦 🏳\ufe0f\u200d🌈 ❤\ufe0f\u200d🔥 🤷🏿\u200d♀\ufe0f",
        "👍🏻👍🏿 🏽 ☝🏾ok",
        "🇫🇷🇩🇪🇪 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "1\ufe0f\u20e3 #\u20e3 ™\ufe0f ‼\ufe0f ℹ\ufe0f Ⓜ\ufe0f 🈚 ㊗\ufe0e",
        "™\u200d™ ©\u200d‼ \u200d😀\u200d \U0001faea\U0001faea",
    ],
    "combining marks": [
        "e\u0301 e\u0323\u0302 e\u0302\u0323 q\u0307 \u0301alone \u0301",
        "Z\u0351\u036b\u0343a\u0300\u0301\u0302\u0303l\u0334g\u0327o\u0308\u0304",
        "ª\u0301 ﬁ\u0301 Ａ\u0300 ²\u0303\u0303 \xa0\u0301",
        "\u1112\u1161\u11ab\u1100\u1173\u11af ㅋㅋㅋ 하\u11ab",
        "ｶﾞｷﾞ ﾊﾟ か\u3099 \u309b",
        "क्षत्रिय \u0958्ष क\u093c क्\u200dष ര്\u200d ന്റെ",
        "น้ำ ทำ ำ ຫຼຳ שָׁלוֹם \u0600١ \u0600² ﷺ ﻻ",
    ],
    "spacing": [
        " ",
        "\t\r\n\r\n",
        " a  b   c ",
        "a\x85b\xa0c\u1680d\u180ee\u2003f\u2028g\u2029h\u202fi\u205fj\u3000k",
        "a\u200bb\u200cc\u200dd\u2060e\ufefff",
        "▁ a▁b ▁▁c▁ ▁\u0301",
    ],
    "control characters": [
        "x".join(map(chr, [*range(0x20), *range(0x7F, 0xA0)])),
        "\0",
        "\x01\x02",
        "e\x07\u0301 \r\n\u0301",
        "\u202eabc\u202c \u2066x\u2069 \u200e\u200f",
        "\ufffd\uffff\ue000\U0010ffff",
    ],
    "long words": [
        "a" * 300,
        "ha" * 100 + "!" * 77,
        "." * 41 + " " + "-" * 33 + " " + "0" * 19,
        "Donaudampfschifffahrtsgesellschaftskapitänsmütze",
        "https://example.org/a_b?c=1&d=%20#e",
        "天气很好我们去公园散步吧" * 20,
    ],
}


@pytest.fixture(scope="module")
def published(published_tokenizer):
    """The library, told neither to cut a text short nor to look in it for special tokens."""
    tokenizer = Tokenizer.from_file(str(published_tokenizer))
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


@pytest.fixture(scope="module")
def pieces(encoder):
    return loaded(encoder, COMMON, *BLOCKS)


def loaded(folder, *parts):
    pieces = Pieces(folder)
    for part in parts:
        pieces.load(part)
    return pieces


def ids_of(text, published):
    return published.encode(text, add_special_tokens=False).ids


def cut_differently(texts, pieces, published):
    return [ascii(text) for text in texts if pieces.cut(text) != ids_of(text, published)]


def random_texts(alphabets, count):
    """Each draws on a few of the alphabets, so that their characters often meet."""
    draw = random.Random(0)
    for _ in range(count):
        some = draw.choices(alphabets, k=3)
        yield "".join(draw.choice(draw.choice(some)) for _ in range(draw.randint(1, 12)))


def test_sentences_in_many_scripts_are_cut_as_published(pieces, published):
    assert cut_differently(SENTENCES, pieces, published) == []


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_text_is_cut_as_published(kind, pieces, published):
    assert cut_differently(AWKWARD[kind], pieces, published) == []


def test_random_characters_are_cut_as_published(pieces, published):
    classes = tomllib.loads(GRAPHEMES.read_text(encoding="utf-8"))
    ranges = [*BLOCKS.values(), *classes.values(), "20-7E", "A0-BF", "300-36F", "2000-33FF"]
    ranges += ["FB00-FFFF", "1D400-1D7FF", "1F1E6-1F1FF"]
    alphabets = [*map(characters, ranges), " ▁\r\n", "aeiouAO", "™‼ℹª²"]
    without_surrogates = [each.encode(errors="ignore").decode() for each in alphabets]
    assert cut_differently(random_texts(without_surrogates, 5000), pieces, published) == []


def test_random_runs_of_pieces_are_cut_as_published(pieces, published):
    """Random characters seldom spell a long piece, or a word with several likely cuts."""
    draw = random.Random(0)
    runs = (draw.choices(range(UNKNOWN + 1, MASK), k=4) for _ in range(2000))
    texts = ["".join(map(published.id_to_token, run)) for run in runs]
    assert cut_differently(texts, pieces, published) == []


def test_the_marks_have_the_published_ids(published):
    names = ("<s>", "<pad>", "</s>", "<unk>", "<mask>")
    assert list(map(published.token_to_id, names)) == [FIRST, PADDING, LAST, UNKNOWN, MASK]


@pytest.mark.parametrize("token", ["<s>", "</s>", "<pad>", "<unk>", "<mask>", "＜ｓ＞"])
def test_text_that_spells_a_special_token_is_plain_text(token, pieces, published):
    """Here we differ from the library on purpose: in a sentence, <s> is more likely HTML."""
    ids = pieces.cut(f"a {token} b")
    assert not {FIRST, PADDING, LAST, UNKNOWN, MASK}.intersection(ids)
    assert published.decode(ids) == published.normalizer.normalize_str(f"a {token} b")


def test_half_a_surrogate_pair_is_an_unknown_character(pieces, published):
    """A browser's text can hold one. The library refuses it."""
    expected = ids_of("a\ufdd0b \ufdd0\u0301", published)
    assert UNKNOWN in expected
    assert pieces.cut("a\ud83db \ud83d\u0301") == expected


def test_the_common_part_comes_first(encoder):
    pieces = Pieces(encoder)
    assert pieces.missing("") == pieces.missing("Привет") == [COMMON]
    with pytest.raises(LookupError, match=COMMON):
        pieces.cut("")


@pytest.mark.parametrize("part", BLOCKS)
def test_a_script_needs_its_own_part_alone(part, encoder, pieces, published):
    few, text = loaded(encoder, COMMON), BY_PART[part]
    assert few.missing(text) == [part]
    with pytest.raises(LookupError, match=part):
        few.cut(text)
    few.load(part)
    assert few.missing(text) == []
    assert few.cut(text) == ids_of(text, published)
    ids = np.array([FIRST, *few.cut(text), LAST, PADDING])
    assert np.array_equal(few.vectors(ids), pieces.vectors(ids))


def test_the_parts_are_those_of_the_normalised_text(encoder):
    expected = {
        "12:30 — (?!) 😀🇫🇷 €5": [],
        "ᚠᚢᚦ": [],  # no part has runes
        "ok да 好": ["cyrillic", "han", "latin"],
        "𝐛𝐨𝐥𝐝 ™": ["latin"],
        "5 \xb5": ["greek"],  # the micro sign becomes mu
        "ｶﾀｶﾅ": ["han"],
        "ㅋㅋ": ["hangul"],
        "ﻻ": ["arabic"],
    }
    few = loaded(encoder, COMMON)
    assert {text: few.missing(text) for text in expected} == expected


def test_parts_that_come_later_change_no_cut(encoder, published):
    """Words are remembered with their cuts, so this would show as a dependence on history."""
    few = loaded(encoder, COMMON)
    for text in (*reversed(SENTENCES), *SENTENCES):
        for part in few.missing(text):
            few.load(part)
        assert few.cut(text) == ids_of(text, published)


def test_vectors_take_the_shape_of_the_ids_and_need_their_part(encoder, pieces):
    ids = np.array([pieces.cut("да 1 yes"), pieces.cut("yes да 1")])
    vectors = pieces.vectors(ids)
    assert (vectors.shape, vectors.dtype) == ((*ids.shape, WIDTH), np.float32)
    for place, one in np.ndenumerate(ids):
        assert np.array_equal(vectors[place], pieces.vectors(np.array([one]))[0])
    with pytest.raises(LookupError, match="not loaded"):
        loaded(encoder, COMMON, "cyrillic").vectors(ids)
