"""Tables in the layouts that spreadsheets, forms and data sites produce."""

import csv
import io
import json
import random

import pandas as pd
import pytest

from logitlab.base.work import finish
from logitlab.reading import Choices, read_file, read_text
from logitlab.reading.result import ReadingError

SUBJECTS = ["The soup", "Our bus", "This film", "My café", "The “new” library", "Her song"]
ENDINGS = {
    "glad": ["was a treat", "made my day, truly", 'got a loud "bravo"', "is fine; I like it"],
    "cross": ["was a mess", "let me down, twice", 'got a flat "no"', "is late: again"],
}
ROWS = [(f"{s} {end}", label) for s in SUBJECTS for label in ENDINGS for end in ENDINGS[label]]
random.Random(0).shuffle(ROWS)

FILLERS = {
    "n": lambda n: n,
    "id": lambda n: f"{n * 2654435761 % 2**40:010x}",
    "date": lambda n: f"2031-03-{n % 5 + 1:02} 09:{n % 60:02}:00",
    "day": lambda n: f"{n % 3 + 1}/4/2031",
    "long date": lambda n: f"Mon Apr 07 22:{n % 60:02}:45 PDT 2031",
    "user": lambda n: f"user_{n * 7 % 41}",
    "person": lambda n: f"{'ABCDEFG'[n % 7]}na {'KLMNOPQRSTU'[n % 11]}ee",
    "stars": lambda n: n * 7 % 5 + 1,
    "share": lambda n: round(n * 0.37 % 1, 2),
    "same": lambda n: "NO_QUERY",
    "split": lambda n: "test" if n % 5 == 0 else "train",
    "empty": lambda n: "",
    "title": lambda n: f"Thought {'abcdefghij'[n % 10]}{'klmnopq'[n % 7]}",
    "url": lambda n: f"https://example.org/a-long/path-to/page-{n}",
}


def cells(columns, rows=ROWS):
    def cell(column, n, text, label):
        given = {"T": text, "L": label, "code": int(label == "glad"), "part": text[:12]}
        return given[column] if column in given else FILLERS[column](n)

    return [[cell(c, n, *row) for c in columns.split(",")] for n, row in enumerate(rows)]


def written(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def pairs(text, **choices):
    reading = finish(read_text(text, Choices(**choices)))
    return list(zip(reading.texts, reading.labels, strict=True))


LAYOUTS = [
    ("text,label", "T,L"),
    ("LABEL,TEXT", "L,T"),
    (",text,label", "n,T,L"),
    ("Unnamed: 0,review,sentiment", "n,T,L"),
    ("v1,v2,,,", "L,T,empty,empty,empty"),
    ("Satz,Stimmung", "T,L"),
    ("Mondat,Hangulat", "T,L"),
    ("What did you think?,Pick one", "T,L"),
    ("0,1", "T,L"),
    (",0,1", "n,T,L"),
    ("textID,text,selected_text,sentiment", "id,T,part,L"),
    ("tweet_id,airline_sentiment,airline_sentiment_confidence,name,text", "id,L,share,user,T"),
    (
        "review_id,user,rating,review_date,review_title,review_text,label",
        "id,user,stars,day,title,T,L",
    ),
    ("id,keyword,location,text,target", "n,split,person,T,L"),
    ("text,label,label_text", "T,code,L"),
    ("sentence,label,split", "T,L,split"),
    ("Timestamp,Your name,What happened?,How did it make you feel?", "date,person,T,L"),
    ("Timestamp,Tell us something,Which one is it?", "date,T,L"),
    ("link,headline,category,short_description,authors,date", "url,title,L,T,person,day"),
    ("Class Index,Title,Description", "L,title,T"),
    ("Name,Class,Sentence,Label", "person,split,T,L"),
    ("a,b,c", "n,T,L"),
    ("", "T,L"),
    ("", "L,T"),
    ("", "n,T,L"),
    ("", "empty,T,L,empty"),
    ("", "L,id,long date,same,T"),
    ("", "id,T,code,L"),
]


@pytest.mark.parametrize(("header", "columns"), LAYOUTS)
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("size", [6, len(ROWS)])
def test_layouts(header, columns, delimiter, size):
    rows = [header.split(",")] * bool(header) + cells(columns, ROWS[:size])
    reading = finish(read_text(written(rows, delimiter=delimiter)))
    assert list(zip(reading.texts, reading.labels, strict=True)) == ROWS[:size]
    assert not reading.skipped


@pytest.mark.parametrize(("header", "columns"), LAYOUTS)
def test_a_long_file_sorted_by_label(header, columns):
    rows = sorted(((f"{t} {n}", label) for n in range(30) for t, label in ROWS), key=lambda r: r[1])
    assert pairs(written([header.split(",")] * bool(header) + cells(columns, rows))) == rows


@pytest.mark.parametrize(
    "above",
    [
        "Moods\n",
        "Moods,\n,\n",
        "sep=,\n",
        "Our survey, week 2\n\n",
        "Exported:,2031-03-01\nBy:,7b\n",
    ],
)
@pytest.mark.parametrize("header", ["Sentence,Mood", "Mondat,Hangulat"])
def test_lines_above_the_header(above, header):
    reading = finish(read_text(f"{above}{header}\n{written(ROWS)}"))
    assert list(zip(reading.texts, reading.labels, strict=True)) == ROWS
    assert any("the header" in str(note) for note in reading.notes) != above.startswith("sep=")


@pytest.mark.parametrize(
    "dialect",
    [
        {"quoting": csv.QUOTE_ALL},
        {"quoting": csv.QUOTE_ALL, "doublequote": False, "escapechar": "\\"},
        {"quoting": csv.QUOTE_ALL, "quotechar": "'"},
        {"quoting": csv.QUOTE_ALL, "delimiter": "\t"},
        {"quoting": csv.QUOTE_NONE, "delimiter": "\t", "quotechar": None},
        {"lineterminator": "\r"},
    ],
)
def test_dialects(dialect):
    assert pairs(written([("text", "label"), *ROWS], **dialect)) == ROWS


@pytest.mark.parametrize("line", ["{n},{t},{l}", "{n},{l},{t}", "{n}, {t}, {l}"])
@pytest.mark.parametrize("has_header", [True, False])
def test_commas_that_nobody_quoted(line, has_header):
    lines = [line.format(n=n, t=text, l=label) for n, (text, label) in enumerate(ROWS)]
    assert pairs("\n".join([line.format(n="id", t="text", l="label")] * has_header + lines)) == ROWS


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_stray_quotation_mark_spoils_no_other_row(delimiter):
    rows = [
        ('"Hooray', "glad"),
        ("Fine", "glad"),
        ('She said "boo" to me', "cross"),
        ("Ugh", "cross"),
    ]
    assert pairs("\n".join(map(delimiter.join, [("text", "label"), *rows]))) == rows


def test_two_stray_quotation_marks_do_not_swallow_the_rows_between():
    rows = [('"Hooray', "glad"), ("Fine", "glad"), ('I grew 2"', "cross"), ("Ugh", "cross")]
    assert pairs("\n".join(map("\t".join, rows))) == rows


def test_every_unused_row_is_listed_by_its_line():
    text = 'text,label\n"Two\nlines",a\nNo label,\n,b\n\ntext,label\nFine,b\nGood,a\nTotal,3\n'
    reading = finish(read_text(text))
    assert reading.texts == ("Two\nlines", "Fine", "Good")
    assert [(row.line, row.reason.id) for row in reading.skipped] == [
        (4, "It has no label."),
        (5, "It has a label but no sentence."),
        (7, "It repeats the header."),
        (10, "It is a total."),
    ]


def test_a_first_row_with_a_rare_label_is_no_header():
    rows = [("The owl is asleep", "sleepy"), *ROWS]
    assert pairs(written(rows)) == rows
    assert pairs(written(rows), header="yes") == ROWS
    assert pairs(written([("Yawn", "Sleepy"), *ROWS]), header="no")[0] == ("Yawn", "Sleepy")


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_column_for_each_label(delimiter):
    rows = [("glad", "cross", "sleepy"), ("Cake for tea", "Wet socks again", "Time for bed")]
    rows += [("", "The bus is late", "One more yawn"), ("", "", "Lights out now")]
    assert sorted(pairs(written(rows, delimiter=delimiter))) == sorted(
        (text, label) for row in rows[1:] for text, label in zip(row, rows[0], strict=True) if text
    )


def test_one_hot_columns():
    rows = [(text, int(label == "glad"), int(label == "cross")) for text, label in ROWS]
    assert pairs(written([("text", "glad", "cross"), *rows])) == ROWS


def test_two_label_columns_are_a_question():
    text = written([("text", "mood", "topic"), *cells("T,L,split")])
    with pytest.raises(ReadingError, match="topic and mood") as asked:
        pairs(text)
    assert asked.value.layout.columns == ("text", "mood", "topic")
    assert asked.value.layout.roles == ("text", "carried", "label")
    mood, topic = (finish(read_text(text, Choices(label_column=n))) for n in ("mood", "topic"))
    assert (set(mood.labels), set(topic.labels)) == ({"glad", "cross"}, {"train", "test"})


def test_columns_are_picked_by_name_or_number():
    text = written([("Title", "Text", "Stars", "Label"), *cells("title,T,stars,L")])
    expected = [(title, str(stars)) for title, stars in cells("title,stars")]
    assert pairs(text, text_column="TITLE", label_column="3") == expected
    with pytest.raises(ReadingError, match=r"no “9”.*Title, Text"):
        pairs(text, label_column="9")
    with pytest.raises(ReadingError, match="different columns"):
        pairs(text, text_column="2", label_column="text")


@pytest.mark.parametrize("choices", [{}, {"label_column": "id"}])
@pytest.mark.parametrize("column", ["n", "id"])
def test_identifiers_are_not_labels(choices, column):
    with pytest.raises(ReadingError, match="identifiers") as refused:
        pairs(written([("id", "text"), *cells(f"{column},T")]), **choices)
    assert refused.value.layout.columns == ("id", "text")


RECORDS = [{"id": n, "text": text, "label": label} for n, (text, label) in enumerate(ROWS)]
BY_LABEL = {label: [text for text, of in ROWS if of == label] for label in ENDINGS}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        ROWS,
        [("text", "label"), *ROWS],
        dict(ROWS),
        BY_LABEL,
        {"version": 2, "classes": list(ENDINGS), "result": {"data": RECORDS}},
        {"features": [{"idx": 0, "name": "text"}], "rows": [{"row": r} for r in RECORDS]},
        {"text": [text for text, _ in ROWS], "label": [label for _, label in ROWS]},
        {"intents": [{"tag": k, "patterns": v, "responses": ["Hm"]} for k, v in BY_LABEL.items()]},
        [{"data": {"text": text}, "labels": [label]} for text, label in ROWS],
        [{"q": text, "a": label} for text, label in ROWS],
        *(
            json.loads(pd.DataFrame(RECORDS).to_json(orient=orient))
            for orient in ("columns", "index", "split", "table", "values")
        ),
    ],
)
def test_json_shapes(value, indent):
    assert sorted(pairs(json.dumps(value, indent=indent))) == sorted(ROWS)


def test_json_lines_list_what_is_broken_or_missing():
    lines = ['{"text": "One \\ud83d", "label": true}', '{"text": "Two', "", '{"text": "Three"}']
    lines += ['{"label": false, "text": "Four"}', '{"text": "Five", "label": true}']
    reading = finish(read_text("\n".join(lines)))
    assert reading.texts == ("One \ufffd", "Four", "Five")
    assert reading.labels == ("true", "false", "true")
    assert [row.line for row in reading.skipped] == [2, 4]


def test_json_larger_than_a_block():
    assert pairs(json.dumps({"data": RECORDS * 100}, indent=1)) == ROWS * 100


def test_json_that_is_cut_short():
    with pytest.raises(ReadingError, match=r"cut short at line \d+"):
        pairs(json.dumps(RECORDS, indent=1)[:-40])


def test_two_lists_in_json_are_a_question():
    text = json.dumps({"train": RECORDS[:30], "test": RECORDS[30:]})
    with pytest.raises(ReadingError, match="train and test"):
        pairs(text)
    assert pairs(text, sheet="Test") == ROWS[30:]


@pytest.mark.parametrize(
    ("name", "rows", "classes"),
    [
        ("sentiment/imdb_labelled.txt", 1000, 2),
        ("sentiment/yelp_labelled.txt", 1000, 2),
        ("sentiment/amazon_cells_labelled.txt", 1000, 2),
        ("snips/train.csv", 13784, 7),
        ("banking77/train.csv", 10003, 77),
    ],
)
def test_public_data(data_folder, name, rows, classes):
    reading = finish(read_file(data_folder / name))
    if name.endswith(".csv"):
        frame = pd.read_csv(data_folder / name, dtype=str)
    else:
        frame = pd.read_csv(data_folder / name, sep="\t", header=None, quoting=3, dtype=str)
    assert (len(reading.texts), len(set(reading.labels)), reading.skipped) == (rows, classes, ())
    assert list(reading.texts) == [t.replace("\r\n", "\n").strip() for t in frame.iloc[:, 0]]
    assert list(reading.labels) == list(frame.iloc[:, -1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sentence\tLabel\n", "only a header"),
        ("id,text\n1,Nice hat\n2,Wet socks\n3,Cold tea\n", "identifiers"),
        ("text,label\nNice hat,\nWet socks,\n", "“label” is empty"),
        (
            "date,id,label\n1/2/2031,7,glad\n2/2/2031,8,cross\n3/2/2031,9,glad",
            "sentences or measurements",
        ),
        ("{'text': 'Nice hat', 'label': 'glad'}", "double quotation marks"),
    ],
)
def test_a_table_that_lacks_something(text, cause):
    with pytest.raises(ReadingError, match=cause):
        pairs(text)


def test_comments_above_json():
    reading = finish(read_text("// moods\n" + "\n".join(map(json.dumps, RECORDS))))
    assert (len(reading.texts), [row.line for row in reading.skipped]) == (len(ROWS), [1])


@pytest.mark.parametrize("mark", ["\0", "\u200b", "\u200e", "\ufe0f"])
def test_an_invisible_character_makes_no_new_label(mark):
    text = f"text,label\nIt purrs,cat{mark}\nIt naps,cat\nIt barks,dog\nIt digs,dog\n"
    assert finish(read_text(text, Choices(), ())).labels == ("cat", "cat", "dog", "dog")


MEASURED = "height\tweight\tlabel\n1,5\t2\tcat\n2,5\t3\tdog\n1,2\t2\tcat\n4,5\t3\tdog\n"
NUMBERED = "id\ttext\tlabel\n" + "".join(
    f"{n}\t{subject} was a treat\t{n % 2}\n" for n, subject in enumerate(SUBJECTS, 20)
)
LABEL_FIRST = "label\ttext\n" + "".join(
    f"{('glad', 'cross')[n % 2]}\t{subject} was a treat\n" for n, subject in enumerate(SUBJECTS)
)


@pytest.mark.parametrize(
    ("pasted", "typed", "cells"),
    [
        (MEASURED, "7,3,cat", ["7", "3", "cat"]),
        (MEASURED, "1,7, 3, newt", ["1,7", "3", "newt"]),
        (MEASURED, "1,7;?;dog", ["1,7", "?", "dog"]),
        (MEASURED, "1,7", ["1,7", "", ""]),
        (MEASURED, "1,7, 3", ["1,7", "3", ""]),
        (NUMBERED, "26, The bus came, 1", ["26", "The bus came", "1"]),
        (LABEL_FIRST, "glad, The bus came", ["glad", "The bus came"]),
        (LABEL_FIRST, "The bus came, at last", ["", "The bus came, at last"]),
        (LABEL_FIRST, "The bus came\nThe bus came", ["", "The bus came"]),
    ],
)
def test_a_line_typed_under_a_pasted_range_needs_no_tabs(pasted, typed, cells):
    reading = finish(read_text(pasted + typed))
    assert [column.cells[-1] for column in reading.table.columns] == cells
    assert all(entry.unlabelled for entry in reading.skipped)


def test_a_number_after_a_comma_in_prose_is_no_label():
    rows = "".join(f"{subject} was a treat\t{n % 2}\n" for n, subject in enumerate(SUBJECTS))
    table = finish(read_text(f"text\tlabel\n{rows}I saw it in May, 2019\n")).table
    assert (table.texts[-1], table.labels[-1]) == ("I saw it in May, 2019", "")
