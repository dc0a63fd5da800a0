"""Encodings, workbooks, files of other kinds, and the limits."""

import zipfile

import pytest

from logitlab.base.work import finish
from logitlab.reading import (
    ENCODINGS,
    MAX_CLASSES,
    MAX_ROWS,
    Choices,
    read_cells,
    read_file,
    read_text,
    split_cells,
)
from logitlab.reading.limits import MAX_BYTES
from logitlab.reading.result import ReadingError
from support.workbooks import addressed, write_xlsx

ROWS = [
    ("Crème brûlée – it’s here", "1"),
    ("Wet socks", "0"),
    ("A warm bun", "1"),
    ("Cold tea", "0"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"


def read(path, **choices):
    return finish(read_file(path, Choices(**choices)))


def pairs(path, **choices):
    reading = read(path, **choices)
    return list(zip(reading.texts, reading.labels, strict=True))


def as_csv(rows):
    return "".join(f"{text},{label}\r\n" for text, label in [("text", "label"), *rows])


@pytest.mark.parametrize("codec", ["utf_8", "utf_8_sig", "utf_16", "utf_32", "cp1252"])
@pytest.mark.parametrize("plain_rows", [0, 12_000])
def test_encodings_are_recognised(path, codec, plain_rows):
    rows = [ROWS[1]] * plain_rows + ROWS
    path.write_bytes(as_csv(rows).encode(codec))
    assert pairs(path) == rows
    assert read(path).layout.encoding == codec.removesuffix("_sig")
    assert any("Western" in str(note) for note in read(path).notes) == (codec == "cp1252")


@pytest.mark.parametrize("codec", ["utf_8", "utf_16"])
@pytest.mark.parametrize("text", ["😀😀😀 ¯\\_(ツ)_/¯ ★☆", "é", "Ã© â€™", "今天天气很好", "ดีมาก"])
def test_valid_unicode_is_never_doubted(path, text, codec):
    rows = [(text, "a"), (text * 2, "b")] * 400
    path.write_bytes(as_csv(rows).encode(codec))
    assert pairs(path) == rows


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("cp1251", "Сегодня хорошая погода"),
        ("cp932", "今日はいい天気です"),
        ("cp1254", "Akşam yemeği çok güzeldi ama sıcaktı"),
        ("cp1250", "Dziękuję było bardzo miło i ciepło"),
        ("iso8859_2", "Śliczną książkę czytałam dziś rano"),
        ("cp1252", "Tämä päivä on äärettömän pitkä"),
    ],
)
def test_old_encodings_are_recognised_and_can_be_overruled(path, codec, text):
    rows = [(text, "a"), (text[3:], "b")]
    path.write_bytes(as_csv(rows).encode(codec))
    assert (pairs(path), read(path).layout.encoding) == (rows, codec)
    assert read(path, encoding="mac_roman").texts[0] == text.encode(codec).decode("mac_roman")


@pytest.mark.parametrize("codec", ENCODINGS)
def test_every_encoding_on_offer_works(path, codec):
    path.write_bytes(as_csv(ROWS[1:]).encode(codec))
    assert pairs(path, encoding=codec) == ROWS[1:]


def test_encodings_go_by_their_usual_names_too(path):
    path.write_bytes(as_csv(ROWS).encode("cp1252"))
    assert pairs(path, encoding="Windows-1252") == ROWS
    with pytest.raises(ReadingError, match="not available"):
        read(path, encoding="rot13")


def test_damage_far_into_a_file_is_noted(path):
    path.write_bytes(as_csv(ROWS * 4000).encode() + b"Caf\xe9,1\n")
    assert read(path).texts[-1] == "Caf\ufffd"
    assert any("mean nothing" in str(note) for note in read(path).notes)


def write_ods(path, rows, gap=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    blank = '<table:table-cell table:number-columns-repeated="{}"/>'
    lines = [
        f"<table:table-row>{''.join(map(cell.format, row))}{blank.format(16000)}</table:table-row>"
        for row in rows
    ]
    empty = (
        '<table:table-row table:number-rows-repeated="{}">' + blank.format(2) + "</table:table-row>"
    )
    lines[-1:] = [empty.format(gap), lines[-1], empty.format(1_000_000)]
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<table:table table:name="Data">{"".join(lines)}</table:table>'
        )


SHEET = [("Sentence", "Label"), *((text, float(label)) for text, label in ROWS)]


def test_a_sheet_keeps_its_own_row_numbers_and_columns(path):
    write_xlsx(path, Data=[(), ("", "Moods"), *(("", *row) for row in SHEET), ("", "Lonely")])
    assert read(path).layout.workbook
    assert pairs(path) == pairs(path, text_column="2", label_column="3") == ROWS
    assert [row.line for row in read(path).skipped] == [8]


def test_the_sheet_with_the_sentences_is_found(path):
    key = [("Label", "Meaning"), (1, "The writer is glad"), (0, "The writer is cross")]
    write_xlsx(path, Notes=[("Fill in the next sheet",)], Key=key, Data=SHEET, Empty=[])
    assert pairs(path) == ROWS
    assert read(path).layout.sheets == ("Notes", "Key", "Data", "Empty")
    with pytest.raises(ReadingError, match="nothing in it") as refused:
        read(path, sheet="empty")
    assert refused.value.layout.sheet == "Empty"


def test_two_good_sheets_are_a_question(path):
    write_xlsx(path, Monday=SHEET, Friday=SHEET[:4])
    with pytest.raises(ReadingError, match="Monday and Friday") as asked:
        read(path)
    assert [len(finish(read_file(path, o.choices)).texts) for o in asked.value.options] == [4, 3]


def test_lines_typed_into_one_column(path):
    write_xlsx(path, Data=[(f"{text}, {label}",) for text, label in ROWS])
    assert pairs(path) == ROWS


def test_opendocument(path):
    write_ods(path, [("text", "label"), *ROWS])
    assert pairs(path) == ROWS
    write_ods(path, [("text", "label"), *ROWS], gap=900_000_000)
    with pytest.raises(ReadingError, match="stray cells"):
        read(path)


def test_a_stray_cell_far_away(path):
    write_xlsx(path, Data=addressed(SHEET) | {"XFD1048576": "oops"})
    with pytest.raises(ReadingError, match="row 1,048,576 and column 16,384"):
        read(path)


def test_a_workbook_that_inflates_hugely(path):
    write_xlsx(path, Data=SHEET)
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(401):
            part.write(b" " * 10**6)
    with pytest.raises(ReadingError, match="unpacks to 401 MB"):
        read(path)


def test_a_workbook_that_is_cut_short(path):
    write_xlsx(path, Data=SHEET)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ReadingError, match="damaged"):
        read(path)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\x1f\x8b\x08", "Unpack it"),
        (b"PK\x03\x04....word/document.xml", "word processor"),
        (b"{\\rtf1\\ansi", "word processor"),
        (bytes(range(256)), "not hold text"),
        (bytes(500), "not hold text"),
        (b"\n<!doctype html>\n<p>a,b</p>", "web page"),
    ],
)
def test_other_kinds_of_file_are_named(path, start, cause):
    path.write_bytes(start)
    for reader in (read, lambda path: finish(read_cells(path))):
        with pytest.raises(ReadingError, match=cause):
            reader(path)


def test_a_missing_file(path):
    with pytest.raises(ReadingError, match="could not be opened"):
        read(path)


def test_too_many_bytes(path):
    assert MAX_BYTES >= 150 * 2**20
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ReadingError, match="limit is 160 MB"):
        read(path)


def test_the_row_limit_is_exact():
    text = "text,label\n" + "so so,a\nno no,b\n" * (MAX_ROWS // 2)
    assert len(finish(read_text(text)).texts) == MAX_ROWS
    with pytest.raises(ReadingError, match="500,000 rows"):
        finish(read_text(text + "go go,a\n"))


@pytest.mark.parametrize(
    "form", ["line {n} here,c{c}\n", "c{c}: line {n} here\n", "{n}\tline {n} here\tc{c}\n"]
)
@pytest.mark.parametrize("each", [3, 30])
def test_the_class_limit_is_exact(form, each):
    def text(classes):
        return "".join(form.format(n=n, c=n % classes) for n in range(each * classes))

    assert len(set(finish(read_text(text(MAX_CLASSES))).labels)) == MAX_CLASSES
    with pytest.raises(ReadingError, match="more than 200 different labels"):
        finish(read_text(text(MAX_CLASSES + 1)))


def test_a_long_column_of_identifiers_is_refused():
    text = "text,label\n" + "".join(f"a sentence,id{n}\n" for n in range(200_000))
    with pytest.raises(ReadingError, match="identifiers"):
        finish(read_text(text))


def test_progress_rises_in_many_steps(path):
    path.write_text(as_csv(ROWS * 10_000), encoding="utf-8")
    progress = list(read_file(path))
    assert len(progress) > 10
    assert progress == sorted(progress)
    assert 0.8 < progress[-1] <= 1


def test_raw_cells(path):
    link = "https://example.org/#" + "x" * 300_000
    rows = [["Name", "Link"], ["Ng, Bo", link], [], ["Al", link]]
    path.write_text(f'Name,Link\n"Ng, Bo",{link}\n,\nAl,{link}\n')
    assert finish(read_cells(path)) == split_cells(path.read_text()) == rows
    assert split_cells(f"{link}\n{link}") == [[link], [link]]
    write_xlsx(path, Responses=rows)
    assert finish(read_cells(path)) == rows


def test_one_sentence_a_line(path):
    path.write_bytes('One, "two"\r\n\r\n  Crème\x85brûlée \r\n'.encode("utf_16"))
    table = finish(read_file(path, purpose="score")).table
    assert table.texts == ('One, "two"', "", "  Crème\x85brûlée ")


@pytest.mark.parametrize("text", ["Größe, schön und müde", "Un café très chaud", "今天天气很好"])
def test_one_stray_byte_costs_one_character(path, text):
    lines = "".join(f"{text} {n}\t{('glad', 'cross')[n % 2]}\n" for n in range(8))
    path.write_bytes(lines.encode().replace(b" 3\t", b" \x923\t"))
    reading = finish(read_file(path))
    assert reading.texts[2:4] == (f"{text} 2", f"{text} \ufffd3")
    assert any("\ufffd" in str(note) for note in reading.notes)
