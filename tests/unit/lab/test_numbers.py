"""Numbers as people type and paste them."""

import pytest

from logitlab.app.numbers import NumberError, read_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *(("−2", -2), ("–2", -2), ("-1,5", -1.5), (" +3 ", 3), ("１２．５", 12.5), (".5", 0.5)),
        *(("2.", 2), ("0,125", 0.125), ("1.500", 1.5), ("1e-3", 0.001), ("1 000", 1000)),
    ],
)
def test_spellings(typed, number):
    assert read_number(typed, -1e6, 1e6) == number


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1000.0"])
def test_a_whole_number_may_have_its_thousands_apart(typed):
    assert read_number(typed, 0, 1e6, whole=True) == 1000


@pytest.mark.parametrize("typed", ["", "-", "nan", "inf", "1_0", "1,2,3", "1,500", "1e400", "2 3"])
def test_refusals(typed):
    with pytest.raises(NumberError):
        read_number(typed, -1e6, 1e6)


def type_keys(lab, path, text):
    for length in range(len(text) + 1):
        lab.do("set_field", path=path, value=text[:length], is_final=False)
    return lab


def test_a_refused_number_leaves_what_was_there_before_its_first_key(lab):
    lab.set("words.min_count", "2")
    assert "nothing changed" in type_keys(lab, "words.min_count", "5000").alerts()[0]
    assert lab.set("words.min_count", "5000").experiment.words.min_count == 2
    assert lab.press("Undo").experiment.words.min_count == 1


def test_a_number_on_its_way_is_no_error(lab):
    assert type_keys(lab, "c", "0.00").alerts() == []
    assert lab.do("set_field", path="c", value="0.005", is_final=False).experiment.c == 0.005
    assert lab.press("Undo").experiment.c == 1
