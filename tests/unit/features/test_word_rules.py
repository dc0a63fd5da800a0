import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.features.words import STOP_WORDS, WordOptions, split_words, terms


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A cat, NOT a dog?!", "a cat not a dog"),
        ("She’s sure it isn't 'fine'", "she's sure it isn't fine"),
        ("well-made snake_case and/or 3.5", "well made snake case and or 3 5"),
        ("CRÈME cre\u0300me Straße", "crème crème straße"),
        ("İyi Ｆｕｌｌ ﬁne 𝐛old soft\u00adware", "iyi full fine bold software"),
        ("Καλός ΚΑΛΌΣ «Привет»", "καλός καλός привет"),
        ("बहुत बढ़िया।", "बहुत बढ़िया"),
        ("يوم جميل، شكرًا", "يوم جميل شكرًا"),
        ("می\u200cروم", "می\u200cروم"),
        ("좋은 아침", "좋은 아침"),
        ("天气好。OK吧", "天 天气 气 气好 好 ok 吧"),
        ("ねこがｶﾞ", "ね ねこ こ こが が がガ ガ"),
        ("ดีมาก", "ดี ดีม ม มา า าก ก"),
        ("yum🍰🍰 🧑🏾‍🚀 🇫🇷🇯🇵 1️⃣", "yum 🍰 🍰 🧑🏾‍🚀 🇫🇷 🇯🇵 1️⃣"),
        ("\u2764 \u2764\ufe0f \u2b50\ufe0f", "\u2764\ufe0f \u2764\ufe0f \u2b50"),
        ("new\U0001fae8\U0001fae9\U0001faea", "new \U0001fae8 \U0001fae9 \U0001faea"),
        ("ok:) :-( ;))) :D :p <3 ^_^ :'( é:/", "ok :) :-( ;) :D :P <3 ^_^ :'( é"),
        (
            "at 9:30 see https://x.org note:do this:(a) 2<3",
            "at 9 30 see https x org note do this a 2 3",
        ),
        ("... — \ud83d \0", ""),
        ("a\ua7cbb", "a b"),  # a capital from Unicode 16, which only newer Pythons can lower
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


def test_every_letter_and_digit_is_a_word():
    """The rules are fixed at Unicode 14. A later Python can vouch only for 3.2's letters."""
    known = unicodedata if unicodedata.unidata_version == "14.0.0" else unicodedata.ucd_3_2_0
    letters = [chr(c) for c in range(sys.maxunicode) if chr(c).isalpha() or chr(c).isdecimal()]
    letters = [letter for letter in letters if known.category(letter) != "Cn"]
    assert len(letters) > 90_000
    assert [letter for letter in letters if not split_words(f"x{letter}")] == []
    assert [letter for letter in letters if split_words(f"x{letter}") == ["x"]] == ["\u02bc"]


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_words_hold_no_spaces_and_do_not_reach_across_one(one, other):
    words = split_words(f"{one} {other}")
    assert words == split_words(one) + split_words(other)
    assert " ".join(words).split() == words


@pytest.mark.parametrize(
    ("language", "sentence", "kept"),
    [
        (
            "en",
            "It is not a win and I don't care, no, never, nor without you",
            "not win don't care no never nor without",
        ),
        (
            "es",
            "No es el día, ni nunca, ni nada, ni nadie, tampoco sin él",
            "no día ni nunca ni nada ni nadie tampoco sin",
        ),
        (
            "fr",
            "Ce n’est pas le jour, je ne dis plus rien, jamais, sans personne",
            "n'est pas jour ne dis plus rien jamais sans personne",
        ),
        (
            "de",
            "Es ist nicht der Tag, kein Spaß, nie, nichts ohne dich",
            "nicht tag kein spaß nie nichts ohne",
        ),
    ],
)
def test_a_stop_list_keeps_negations(language, sentence, kept):
    assert terms(split_words(sentence), WordOptions(stop_list=language)) == kept.split()
    assert all(split_words(word) == [word] for word in STOP_WORDS[language])


def test_pairs_come_after_the_stop_list():
    options = WordOptions(pairs=True, stop_list="en")
    assert terms(["not", "a", "win"], options) == ["not", "win", "not win"]
