"""What is written comes back, and whatever is given gets a reading or a clear refusal."""

import csv
import io
import json
import random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from logitlab.base.work import finish
from logitlab.reading import Reading, label_key, read_file, read_text, split_cells, write_lines
from logitlab.reading.result import ReadingError
from logitlab.reading.table import Table

repeatable = settings(derandomize=True, deadline=None, max_examples=200, phases=[Phase.generate])

PIECES = [
    *"\t\n\r,;:|\"'\\[]{}()#-=é好😀 ", ": ", ", ", " - ", "1. ", "happy", "sad", "text", "label",
    "__label__", "0", "1", "nice hat", "wet socks", "<html>", "sep=;", '""', "\ufeff", "\u2028",
]  # fmt: skip
awkward = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
any_label = (awkward | st.text(max_size=8) | st.sampled_from(PIECES)).filter(str.strip)


def rows_of(texts, labels, least=1):
    return st.lists(labels, min_size=1, max_size=4, unique_by=label_key).flatmap(
        lambda some: st.lists(st.tuples(texts, st.sampled_from(some)), min_size=least, max_size=12)
    )


def pairs(text):
    reading = finish(read_text(text))
    assert not reading.skipped
    return list(zip(reading.texts, reading.labels, strict=True))


@repeatable
@given(rows_of(awkward | st.text(), any_label))
def test_the_box_gives_back_what_was_written(rows):
    assert pairs(write_lines(Table.of(*zip(*rows, strict=True)))) == rows


@repeatable
@given(rows_of(awkward, any_label), st.sampled_from(["calm: Tea at four", "Tea at four\tcalm"]))
def test_a_line_can_be_added_to_the_box(rows, line):
    assert pairs(write_lines(Table.of(*zip(*rows, strict=True))) + line) == [
        *rows,
        ("Tea at four", "calm"),
    ]


@repeatable
@given(rows_of(awkward | st.text(), any_label | st.just("")))
def test_unlabelled_rows_come_back_too(rows):
    table = Table.of(*zip(*rows, strict=True))
    assert finish(read_text(write_lines(table))).table == table


def test_the_box_is_plain_where_it_can_be():
    texts = ['She said "hi", twice: odd', "Two\nlines", "Plain"]
    assert write_lines(Table.of(texts, ["glad", "not glad", "10:30"])) == (
        'glad: She said "hi", twice: odd\nnot glad: "Two\\nlines"\n[10:30]: Plain\n'
    )
    assert write_lines(Table()) == ""


cell = awkward.map(lambda text: text.replace("\r", "").replace("\ufeff", ""))
sentence = cell.map(lambda text: f"{text} so it goes".strip()) | cell.map(str.strip).filter(bool)
table_rows = rows_of(sentence, st.sampled_from(["glad", "Not glad", "NA", "0", "a,b"]), least=2)


@repeatable
@given(
    table_rows,
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_a_table_gives_back_its_rows(rows, delimiter, quoting, label_first):
    out = io.StringIO()
    table = [row[::-1] if label_first else row for row in [("text", "label"), *rows]]
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows(table)
    assert pairs(out.getvalue()) == rows


@repeatable
@given(table_rows, st.booleans())
def test_json_gives_back_its_rows(rows, one_a_line):
    records = [{"label": label, "text": text} for text, label in rows]
    assert pairs("\n".join(map(json.dumps, records)) if one_a_line else json.dumps(records)) == rows


def check_outcome(work):
    try:
        reading = finish(work)
    except ReadingError as error:
        assert str(error).encode().endswith((b".", b"?"))  # noqa: PT017
        msgspec.json.encode([error.layout, error.options])
    else:
        assert len(reading.texts) == len(reading.labels) > 0
        assert all(label.strip() for label in reading.labels)
        assert msgspec.json.decode(msgspec.json.encode(reading), type=Reading) == reading


def test_any_jumble_of_separators_is_read_or_refused():
    chance = random.Random(0)
    pieces = [*PIECES, *"\n\n\n\n,,\t\t", "\ud83d", '{"text":', '"label":', '"a"', "\0", "---"]
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(40)))
        check_outcome(read_text(text))
        assert len(split_cells(text)) <= len(text)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "a", "b c", "\ud83d"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["text", "label", "columns", "data", "", "\ud83d"]), inner
        )
    ),
)


@repeatable
@given(json_values)
def test_any_json_is_read_or_refused(value):
    check_outcome(read_text(json.dumps(value)))


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("bytes") / "data.csv"


STARTS = [
    b"",
    b"a,b\nc,b\n",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"[{",
]


@repeatable
@given(start=st.sampled_from(STARTS), rest=st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(scratch, start, rest):
    scratch.write_bytes(start + rest)
    check_outcome(read_file(scratch))
