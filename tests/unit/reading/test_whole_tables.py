"""Every row keeps its place and every column its cells, for training and for scoring."""

import csv
import io
import json
import math
import random

import openpyxl
import pandas as pd
import pytest

from logitlab.base.errors import InputError
from logitlab.base.nesting import MAX_DEPTH
from logitlab.base.work import finish
from logitlab.reading import (
    Choices,
    NoLabelsError,
    ReadingError,
    by_place,
    choices_for,
    read_file,
    read_numbers,
    read_text,
    write_lines,
)

TEXTS = [f"The {thing} was {state}" for thing in ("tea", "pie", "bun") for state in ("hot", "wet")]
LABELS = ["glad", "cross"] * 3
PAIRS = list(zip(TEXTS, LABELS, strict=True))


def written(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def read(text, purpose="train", **choices):
    return finish(read_text(text, Choices(**choices), purpose=purpose))


def pairs(reading):
    return list(zip(reading.texts, reading.labels, strict=True))


def roles(reading):
    return {column.name: column.role for column in reading.table.columns}


def rows_of(table):
    return [list(row) for row in zip(*(column.cells for column in table.columns), strict=True)]


TICKETS = [[f"00{n}", f"0{n + 1}/03/2031", *pair] for n, pair in enumerate(PAIRS)]
TICKETS += [["007", "", "Not read yet", ""], ["008", "09/03/2031", "", ""]]
HEADER = ["Id", "Date", "Comment", "Label"]


def test_unlabelled_rows_and_other_columns_stay():
    reading = read(written([HEADER, *TICKETS]))
    assert roles(reading) == {
        "Id": "carried",
        "Date": "carried",
        "Comment": "text",
        "Label": "label",
    }
    assert (rows_of(reading.table), reading.lines) == (TICKETS, tuple(range(2, 10)))
    assert [(entry.line, entry.unlabelled) for entry in reading.skipped] == [(8, True), (9, False)]
    assert (
        read(write_lines(reading.table), **vars_of(choices_for(reading.table))).table
        == reading.table
    )


def test_roles_by_place_are_not_confused_by_headings_that_are_numbers():
    wanted = ("label", "text")
    text = written([("2", "1"), *(pair[::-1] for pair in PAIRS)])
    assert read(text, header="yes", roles=by_place(wanted)).layout.roles == wanted


def vars_of(choices):
    return {"header": choices.header, "roles": choices.roles}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(TEXTS),
        "comment\n" + "\n".join(TEXTS),
        written([HEADER[:3], *(row[:3] for row in TICKETS)]),
        written([HEADER, *([*row[:3], ""] for row in TICKETS)]),
        json.dumps([{"text": text} for text in TEXTS]),
    ],
)
def test_input_without_labels_is_told_apart_and_can_be_scored(text):
    with pytest.raises(NoLabelsError):
        read(text)
    assert set(TEXTS) <= set(read(text, "score").table.texts)


@pytest.mark.parametrize(
    "lines",
    [
        ["text", "Well, it rained", "happy: no", '"Stray', 'I grew 2" this year', "", "  last "],
        ["Yes, please", "No, thanks", "Name, date"],
        ['"All of it in quotes"', "a;b", "c;d", "[1] first", "<html>"],
        ['{"half": '],
    ],
)
def test_typed_lines_are_scored_as_they_are(lines):
    assert list(read("\n".join(lines) + "\n", "score").table.texts) == lines


@pytest.mark.parametrize("seed", range(20))
def test_a_spreadsheets_column_keeps_every_cell(seed, tmp_path):
    chance = random.Random(seed)
    pieces = ["Where is it", "?", ", ", "\n", '"', " ", "my card", ": ", ";", "\t"]
    cells = ["".join(chance.choices(pieces, k=chance.randrange(5))) for _ in range(40)]
    assert list(read(written([[cell] for cell in cells], "\t"), "score").table.texts) == cells
    (path := tmp_path / "column").write_text(written([["Comment"], *([cell] for cell in cells)]))
    assert list(finish(read_file(path, purpose="score")).table.texts) == cells


@pytest.mark.parametrize("separator", "\t,;")
def test_a_range_is_scored_whole(separator):
    rows = [*TICKETS[:3], ["", "", "", ""], *TICKETS[3:]]
    reading = read(written([HEADER, *rows], separator), "score")
    assert (rows_of(reading.table), reading.layout.text_column) == (rows, "Comment")
    assert read(written(rows, "\t"), "score").table.texts == reading.table.texts


def test_a_pasted_columns_first_row_is_a_header_only_when_said():
    assert len(read("Comment\nNice hat\n", "score").table) == 2
    assert read("Comment\nNice hat\n", "score", header="yes").table.texts == ("Nice hat",)


def test_a_public_column_with_blank_cells(data_folder):
    cells = list(pd.read_csv(data_folder / "banking77/test.csv", dtype=str)["text"])
    for place in range(0, len(cells), 97):
        cells.insert(place, "")
    expected = [cell.replace("\r\n", "\n") for cell in cells]
    assert list(read(written([[cell] for cell in cells], "\t"), "score").table.texts) == expected


@pytest.mark.parametrize(
    "more",
    [
        [["Response ID", "Start Date", "How was it?", "Why?"], ['{"ImportId":"x"}'] * 4],
        [["", "", "Response", "Open-Ended Response"]],
        [["c", "t", "d", "string"], ["meta", "", "class", "include=True"]],
    ],
)
def test_several_header_rows(more):
    rows = [[n, f"2031-03-0{n + 1}", label, text] for n, (text, label) in enumerate(PAIRS)]
    reading = read(written([["Respondent ID", "Start Date", "Q1", "Q2"], *more, *rows]))
    assert (pairs(reading), reading.skipped) == (PAIRS, ())


def test_a_column_named_like_one_of_its_labels():
    assert pairs(read(written([("day_text", "glad"), *PAIRS]))) == PAIRS


def test_every_sentence_has_an_unquoted_comma():
    rows = [(f"Well, {text}", label) for text, label in PAIRS]
    assert pairs(read("\n".join(map(",".join, [("text", "label"), *rows])))) == rows


def test_row_numbers_that_have_no_name():
    assert (
        pairs(read(written([("text", "label"), *((n, *p) for n, p in enumerate(PAIRS, 1))])))
        == PAIRS
    )


@pytest.mark.parametrize("last", [lambda n: 400 + n % 60, lambda n: n % 9])
def test_a_class_in_the_first_column_never_loses_silently_to_the_last(last):
    rows = "".join(f"{n % 3},{n}.5,{70 + n % 17},{last(n)}\n" for n in range(90))
    with pytest.raises(ReadingError, match=r"These could: .*Wine"):
        read("Wine,alcohol,magnesium,proline\n" + rows)


@pytest.mark.parametrize("word", ["Total", "Summe", "Somme", "Suma", "合计"])
def test_a_total_in_any_of_the_pages_languages_is_no_row(word):
    reading = read(f"Nr;mass;kind\n1;2,5;a\n2;3,5;b\n3;1,5;a\n4;4,5;b\n{word};12;\n")
    assert [(entry.line, str(entry.reason)) for entry in reading.skipped] == [(6, "It is a total.")]


def test_a_table_of_categories():
    text = "sky,wind,play\nsun,no,in\nrain,yes,out\nsun,yes,in\nrain,no,in\n"
    with pytest.raises(ReadingError, match="play, sky and wind"):
        read(text)
    assert read(text, label_column="play").layout.roles == ("category", "category", "label")


def test_the_page_shows_the_first_rows_with_a_question(open_lab, tmp_path):
    rows = [(text, f"Truly, {text}", label) for text, label in PAIRS]
    (path := tmp_path / "two.csv").write_text(written([("Q", "A", "label"), *rows]))
    lab = open_lab().open(path)
    assert "A and Q" in lab.alerts()[0]
    assert any(rows[0][1] in lab.words(table) for table in lab.find("table"))


def test_a_markdown_table_inside_a_cell():
    rows = [("See:\n| a | b |\n|---|---|\n| 1 | 2 |", "glad"), *PAIRS]
    assert pairs(read(written([("text", "label"), *rows]))) == rows


def test_a_column_of_labels_beats_labels_at_the_top():
    rows = [(text, f"Well now, {text} after all, I hear", label) for text, label in PAIRS]
    reading = read(written([("Question", "Reply", "Verdict"), *rows]), text_column="Question")
    assert pairs(reading) == PAIRS
    assert read(written([("Good", "Bad", "Verdict"), *rows])).labels == tuple(LABELS)


@pytest.mark.parametrize(("full", "begun"), [("Channel", "Team"), ("Category", "Team")])
def test_a_column_that_is_being_filled_in_never_loses_silently(full, begun):
    rows = [
        (f"Note {n} is here", ["mail", "chat"][n % 2], "abc"[n % 3] * (n < 15)) for n in range(200)
    ]
    text = written([("Comment", full, begun), *rows])
    with pytest.raises(ReadingError, match=f"{full} and {begun}|{begun} and {full}") as asked:
        read(text)
    assert asked.value.layout.preview[0] == rows[0]
    assert len(read(text, label_column=begun).labels) == 15
    assert read(written([("Comment", "Channel", "Topic"), *rows])).layout.label_column == "Topic"


@pytest.mark.parametrize("several", ["glad;cross", "glad, tired", "['glad', 'odd']"])
def test_a_row_with_several_labels_is_listed(several):
    reading = read(written([("text", "label"), *PAIRS, ("Both at once", several)]))
    assert (pairs(reading), reading.table.texts[-1]) == (PAIRS, "Both at once")
    assert [entry.reason.id for entry in reading.skipped] == ["It has several labels. Keep one."]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("% days\n@RELATION days\n\n@ATTRIBUTE text string\n@DATA\n'One',1\n'Two',0\n", "ARFF"),
        ("nlu:\n- intent: glad\n  examples: |\n    - Nice hat\n", "Rasa"),
        ("## intent:glad\n- Nice hat\n\n## intent:cross\n- Wet socks\n", "Rasa"),
    ],
)
def test_a_format_that_announces_itself_is_named(text, name):
    with pytest.raises(ReadingError, match=name):
        read(text)


def test_merged_labels_and_a_duration_too_long_for_python(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["label", "text", "waited"])
    for n, text in enumerate(TEXTS):
        book.active.append([["glad", "cross"][n // 3], text, 10.0 ** (4 * n)])
        book.active.cell(n + 2, 3).number_format = "[h]:mm:ss"
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("A5:A7")
    book.save(path := tmp_path / "book.xlsx")
    reading = finish(read_file(path))
    assert (reading.texts, reading.labels) == (tuple(TEXTS), ("glad",) * 3 + ("cross",) * 3)


@pytest.mark.parametrize("around", ["[{}]", '{{"text": "a", "label": "b"}}\n{}\n'])
def test_deep_json_is_refused(around):
    with pytest.raises(InputError, match=f"more than {MAX_DEPTH} deep"):
        read(around.format('{"a":' * 50_000 + "1" + "}" * 50_000))


@pytest.mark.parametrize(
    "text", ["x1,x2,y\n1,0,0\n0,2,0\n1,3,1\n2,2,1", "1,0,0\n0,2,0\n1,3,1\n2,2,1"]
)
def test_points(text):
    assert read(text).layout.roles == ("number", "number", "label")
    assert read(text).labels == ("0", "0", "1", "1")


def test_units_and_a_total_in_a_table_of_numbers():
    reading = read("kind,length,mass\na,3.5 mm,2\nb,4 mm,3\na,1 mm,5\nb,2 mm,1\nTotal,,11\n")
    assert read_numbers(reading.table.columns[1].cells) == [3.5, 4, 1, 2]
    assert (reading.labels, [entry.line for entry in reading.skipped]) == (tuple("abab"), [6])


def test_points_beside_decimal_commas_are_thousands():
    table = read("label;length;mass\na;39,1;3.750\nb;40;3.250\na;38,5;900\n").table
    assert read_numbers(table.columns[2].cells) == [3750, 3250, 900]


def test_penguins(data_folder):
    path = data_folder / "penguins/penguins.csv"
    reading, frame = finish(read_file(path)), pd.read_csv(path)
    assert reading.layout.roles == ("label", "category", *["number"] * 4, "category", "number")
    assert reading.labels == tuple(frame["species"])
    assert pd.Series(read_numbers(reading.table.columns[2].cells)).equals(frame["bill_length_mm"])


@pytest.mark.parametrize("name", ["Name", "Voyageur"])
def test_a_passenger_list_does_not_train_on_names(name):
    rows = [
        (
            n + 1,
            n % 2,
            f"Lee{'abcde'[n % 5]}, Mr. Jo {chr(65 + n % 26)}n",
            "mf"[n % 3 % 2],
            20 + n % 9,
            f"T{n}",
        )
        for n in range(40)
    ]
    text = written([("PassengerId", "Survived", name, "Sex", "Age", "Ticket"), *rows])
    assert read(text).layout.roles == (
        "carried",
        "label",
        "carried",
        "category",
        "number",
        "carried",
    )
    picked = read(text, roles=((name, "text"), ("age", "carried")))
    assert picked.layout.roles == ("carried", "label", "text", "carried", "carried", "carried")


def test_sentences_train_alone_unless_more_is_picked():
    text = written([("text", "price", "label"), *((t, n / 2, y) for n, (t, y) in enumerate(PAIRS))])
    assert read(text).layout.roles == ("text", "carried", "label")
    assert read(text, roles=(("price", "number"),)).layout.roles == ("text", "number", "label")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5", " 2 ", "−3e2", ".5", "1.234"], [1.5, 2, -300, 0.5, 1.234]),
        (["1,5", "1,234", "1.234,5"], [1.5, 1.234, 1234.5]),
        (["1,234", "1,234.5", "$7", "1 000"], [1234, 1234.5, 7, 1000]),
        (["0,125", "", "NA", "?"], [0.125, math.nan, math.nan, math.nan]),
    ],
)
def test_numbers(cells, values):
    assert read_numbers(cells) == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1,234", "5"], "unclear"),
        (["1,5", "2.5"], "unclear"),
        (["3 kg", "20 g"], "different units"),
        (["about 3"], "not a"),
        (["1e999"], "not a"),
    ],
)
def test_doubtful_numbers_get_a_message(cells, cause):
    with pytest.raises(ReadingError, match=cause):
        read_numbers(cells)
