"""All the lines together decide whether text is typed lines or a table, and where labels end."""

import random
from collections import Counter

import pytest

from logitlab.analysis.typos import likely_typos
from logitlab.base.work import finish
from logitlab.reading import Choices, ReadingError, read_file, read_text, split_cells

PLAIN = ["The bus came", "My boots leak", "We won the cup", "It hailed all day", "Gran rang me"]
ENDS = ["at last", "of all things", "as I hoped", "and it was cold", "so we talked"]
WITH_COMMAS = [f"{text}, {end}" for text, end in zip(PLAIN, ENDS, strict=True)]
TOPS = [
    "Ana Lopez",
    "Good news, I passed",
    "Ana Lopez, 7b",
    "Ana Lopez,7b",
    "Homework; week 3",
    "Yes, I did it",
]


def labelled(texts, count=11, labels=("glad", "cross")):
    ends = ("", " today", " again")
    return [(texts[n % 5] + ends[n // 5], labels[n % 2]) for n in range(count)]


def typed(form, rows):
    return "".join(form.format(t=text, l=label) + "\n" for text, label in rows)


def pairs(reading):
    return list(zip(reading.texts, reading.labels, strict=True))


def check_top_is_listed(top, below, rows):
    reading = finish(read_text(f"{top}\n{below}"))
    assert pairs(reading) == rows
    assert [(row.line, row.text, row.unlabelled) for row in reading.skipped] == [(1, top, True)]


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("texts", [PLAIN, WITH_COMMAS])
@pytest.mark.parametrize("form", ["{l}: {t}", "{t} - {l}", "{t} ({l})", "{t}\t{l}"])
def test_a_first_line_without_a_label_is_listed(top, texts, form):
    rows = labelled(texts)
    check_top_is_listed(top, typed(form, rows), rows)


@pytest.mark.parametrize("top", ["Good news, I passed", "Ana Lopez, 7b", "Name: Ana Lopez,7b"])
@pytest.mark.parametrize("labels", [("glad", "cross"), ("Happy", "Sad"), ("1", "0")])
@pytest.mark.parametrize("count", [3, 11])
def test_a_first_line_with_a_comma_above_labels_after_commas(top, labels, count):
    rows = labelled(PLAIN, count, labels)
    check_top_is_listed(top, typed("{t}, {l}", rows), rows)


def test_a_name_among_names_keeps_its_rare_label():
    rows = [("New York", "city"), ("Sri Lanka", "land"), ("Costa Rica", "land"), ("Fiji", "land")]
    assert pairs(finish(read_text(typed("{t}, {l}", rows)))) == rows


@pytest.mark.parametrize("top", TOPS)
def test_a_first_line_above_headings(top):
    rows = [(PLAIN[0], "glad"), (PLAIN[2], "glad"), (PLAIN[1], "cross")]
    check_top_is_listed(top, "glad:\n{}\n{}\n\ncross:\n{}".format(*(t for t, _ in rows)), rows)


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("texts", [PLAIN, WITH_COMMAS])
def test_key_by_key_below_a_first_line(top, texts):
    rows = labelled(texts, 5, ("happy", "sad"))
    text = typed("{l}: {t}", rows)
    for end in range(text.index("\n"), len(text) + 1):
        reading, done = finish(read_text(f"{top}\n{text[:end]}")), text[:end].count("\n")
        assert pairs(reading)[:done] == rows[:done]
        assert set(reading.labels) <= {"happy", "sad"}
        assert (reading.skipped[0].line, reading.skipped[0].unlabelled) == (1, True)


@pytest.mark.parametrize("texts", [PLAIN, WITH_COMMAS, [f"Yes, I know {t.lower()}" for t in PLAIN]])
def test_correct_lines_whose_first_has_a_comma_pasted_and_key_by_key(texts):
    rows = [("Yes, I passed", "Statement"), *labelled(texts, 11, ("Question", "Statement"))]
    text = typed("{t} - {l}", rows)
    assert pairs(finish(read_text(text))) == rows
    for end in range(text.index("\n"), len(text)):
        done = text[:end].count("\n")
        try:
            assert pairs(finish(read_text(text[:end])))[:done] == rows[:done]
        except ReadingError:
            assert done < 2  # one line may be too few to show a form


@pytest.mark.parametrize("line", ["{t},{l}", "{t}, {l}", "{t}\t{l}"])
def test_a_header_counts_where_the_rows_bear_it_out(line):
    rows = [(f"{'Tom' if n % 3 else 'Ann'}: {t}", of) for n, (t, of) in enumerate(labelled(PLAIN))]
    reading = finish(read_text(typed(line, [("text", "label"), *rows])))
    assert (pairs(reading), reading.layout.columns) == (rows, ("text", "label"))


def test_a_first_line_with_a_comma_is_scored_too(tmp_path):
    texts = ("Good news, I passed", *PLAIN)
    (path := tmp_path / "new.txt").write_text("\n".join(texts))
    assert finish(read_file(path, purpose="score")).table.texts == texts


@pytest.mark.parametrize("size", [12, 40, 3000])
@pytest.mark.parametrize("spelling", [str, str.lower])
def test_rare_fine_labels_stay_out_of_their_sentences(size, spelling):
    chance = random.Random(size)
    fines = [
        f"{coarse}:{a}{b}ish" for coarse in ("FOOD", "SPORT") for a in "bcdfg" for b in "aeiou"
    ]
    rows = [(f"What is thing {n} , then ?", spelling(chance.choice(fines))) for n in range(size)]
    rows.append(("Who keeps bees ?", spelling("SPORT:once")))
    assert pairs(finish(read_text(typed("{l} {t}", rows)))) == rows


def test_fine_labels_before_sentences_in_lower_case():
    fines = [f"{coarse}:{a}{b}ish" for coarse in ("FOOD", "PET") for a in "bcdfg" for b in "aeiou"]
    rows = [(f"what is thing {n} ?", fines[n % 50]) for n in range(600)] + [("who ?", "PET:once")]
    assert pairs(finish(read_text(typed("{l} {t}", rows)))) == rows


@pytest.mark.parametrize("labels", [("GLAD", "CROSS"), ("glad", "cross")])
def test_a_first_word_close_to_the_colon_is_no_fine_label(labels):
    rows = labelled(["met Tom", "lost my hat", "we won", "rain all day", "cake for tea"], 5, labels)
    assert pairs(finish(read_text(typed("{l}:{t}", rows)))) == rows


def measurements(kinds):
    chance = random.Random(0)
    makers = {
        "x": lambda: f"{chance.uniform(-9, 120):.2f}",
        "n": lambda: str(chance.randrange(20, 26)),
        "w": lambda: chance.choice(["Oak", "Ash", "Elm"]),
        "y": lambda: chance.choice("01"),
    }
    return [tuple(makers[kind]() for kind in kinds) for _ in range(30)]


def cells_of(reading):
    return list(zip(*(map(str.strip, c.cells) for c in reading.table.columns), strict=True))


@pytest.mark.parametrize("kinds", ["xxxy", "xxw", "wxx", "xy"])
@pytest.mark.parametrize("width", [0, 9])
def test_numbers_parted_by_spaces(kinds, width):
    rows = measurements(kinds)
    text = "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)
    reading = finish(
        read_text(text, Choices(label_column="1" if kinds[0] == "w" else str(len(kinds))))
    )
    assert (cells_of(reading), reading.layout.separator) == (rows, " ")


@pytest.mark.parametrize("kinds", ["nwxww", "wxww", "nwwy", "xxxw"])
def test_measurements_parted_by_a_comma_and_a_space(kinds, tmp_path):
    rows = measurements(kinds)
    (path := tmp_path / "rows.data").write_text("\n".join(map(", ".join, rows)))
    assert cells_of(finish(read_file(path, Choices(label_column=str(len(kinds)))))) == rows


@pytest.mark.parametrize("form", ["{l}: {t}", "{t}, {l}", "{t}\t{l}", "{t} - {l}"])
def test_sentences_of_numbers_are_still_sentences(form):
    rows = [(f"{n} {n + 2} {n + 4} {n + 6}", ("even", "odd")[n % 2]) for n in range(3, 12)]
    assert pairs(finish(read_text(typed(form, rows)))) == rows


def test_a_plain_line_of_numbers_is_one_cell():
    assert split_cells("7b 12\n7c 14") == [["7b 12"], ["7c 14"]]


@pytest.mark.parametrize(
    ("rare", "common", "is_typo"),
    [
        ("negative reveiw", "negative review", True),
        ("negativereview", "negative review", True),
        ("card_arival", "card_arrival", True),
        ("year 7 histroy", "year 7 history", True),
        ("group a", "group b", False),
        ("level 1", "level 2", False),
        ("very sad", "very bad", False),
    ],
)
def test_a_slip_in_a_label_of_several_words(rare, common, is_typo):
    assert likely_typos(Counter({common: 5, rare: 1})) == ({rare: common} if is_typo else {})
