"""Cells go into the user's own workbook, and nothing else in it changes."""

import csv
import datetime
import io
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
import xlsxwriter
from openpyxl.formula.translate import Translator

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.export.own_workbook import as_xlsx, with_cells
from logitlab.export.sheet import Rows
from logitlab.export.workbook import write_workbook
from logitlab.export.xlsx import worksheet
from logitlab.export.xlsx.formulas import moved
from logitlab.reading.files.workbook import Workbook
from support.office import AS_CSV, packed, parts_of, through_libreoffice

SHEET = "xl/worksheets/sheet1.xml"
NAME = "Q&A <é>"
DAY = datetime.datetime(2024, 2, 1, 8, 15)
OWN = ["so so", " 02134", "a<b>&c", "😀", 7, -0.25, 1234567890123456, True, DAY, "=A1+1", "#N/A"]
NEW = ["", "", "=1+1", "<r>x</r>", " two\nlines ", "</row>", "é😀", "007", 3, 0.1 + 0.2, 1e-300]
ODD_TEXTS = ["a\x01b", "_x0041_", "_x0041_x0042_", "_x0041\x02", "a\rb", "\t", "]]>", "\uffff"]


def changed(book, changes, name=NAME):
    result = finish(with_cells(book, name, sorted(changes.items()), len(changes)))
    for part, content in parts_of(result).items():
        if part.endswith((".xml", ".rels")):
            ElementTree.fromstring(content)
    return result


def made(fill):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        fill(book, book.add_worksheet(NAME))
    return out.getvalue()


def with_rows(xml):
    parts = parts_of(made(lambda book, page: None))
    parts[SHEET] = parts[SHEET].replace(b"<sheetData/>", f"<sheetData>{xml}</sheetData>".encode())
    return packed(parts)


def page_of(book, **options):
    return openpyxl.load_workbook(io.BytesIO(book), **options).worksheets[0]


def values_of(book):
    return [list(row) for row in page_of(book).values]


def grid_of(book, name=NAME):
    return finish(Workbook(book).grid(name)).rows


def cells_of(book):
    cells = {
        (cell.row, cell.column - 1): (cell.value, cell.data_type, cell.number_format, cell.font.b)
        for row in page_of(book).iter_rows()
        for cell in row
    }
    return {at: cell for at, cell in cells.items() if cell != (None, "n", "General", False)}


def random_book(rng):
    places = [(r, c) for r in range(rng.randrange(9)) for c in range(5) if rng.random() < 0.6]
    cells = [(*at, rng.choice(OWN), rng.choice(["General", "0.00", "@"])) for at in places]
    cells = [(r, c, v, "yyyy-mm-dd" if v is DAY else code) for r, c, v, code in cells]

    def fill(book, page):
        for row, column, value, code in cells:
            page.write(row, column, value, book.add_format({"num_format": code, "bold": row % 2}))

    if rng.random() < 0.5:
        return made(fill)
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.title = NAME
    for row, column, value, code in cells:
        book.active.cell(row + 1, column + 1, value).number_format = code
    book.active.row_dimensions[11].height = 30
    book.save(out)
    return out.getvalue()


def without_needless_addresses(xml):
    last = {"row": 0, "c": 64}

    def tag(found):
        kind, place = found[1], ord(found[2]) if found[2] else int(found[3])
        is_next = place == last[kind] + 1
        last.update({"c": 64, kind: place})
        return f"<{kind}" if is_next else found[0]

    return re.sub(r'<(row|c) r="([A-Z]?)(\d+)"', tag, xml)


SPELLINGS = [
    without_needless_addresses,
    lambda xml: re.sub(r'(<(?:row|c)) (r="\w+")([^>]*?)(/?>)', r"\1\3 \2\4", xml),
    lambda xml: re.sub(r"(<row[^>]*)></row>", r"\1/>", xml),
    lambda xml: re.sub(r"(</?(?:row|c|sheetData)\b)", r"\n  \1", xml),
    lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
    lambda xml: xml.replace('"', "'"),
]


@pytest.mark.parametrize("seed", range(150))
def test_every_cell_not_written_comes_back_the_same(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(worksheet, "_BYTES_A_STEP", rng.choice([1, 37, 1000]))
    parts = parts_of(random_book(rng))
    for spelling in (spelling for spelling in SPELLINGS if rng.random() < 0.4):
        parts[SHEET] = spelling(parts[SHEET].decode()).encode()
    changes = {
        row: {column: rng.choice(NEW) for column in rng.sample(range(8), rng.randrange(4))}
        for row in rng.sample(range(1, 14), rng.randrange(9))
    }
    result, expected = changed(packed(parts), changes), cells_of(packed(parts))
    found = cells_of(result)
    for row, values in changes.items():
        for column, value in values.items():
            empty = (None, "n", "General", False)
            old, new = expected.pop((row, column), empty), found.pop((row, column), empty)
            assert new[2:] == old[2:]
            if isinstance(value, str):
                assert new[:2] == ((value, "s") if value else (None, "n"))
            elif old[0] != DAY:
                assert new[:2] == (value, "n")
    assert found == expected
    assert {n for n, xml in parts_of(result).items() if xml != parts[n]} <= {
        SHEET,
        "xl/workbook.xml",
    }


def report(book, page):
    page.merge_range("A1:C1", "Tickets")
    page.add_table("A2:C5", {"columns": [{"header": name} for name in ("text", "zip", "n")]})
    for row in (2, 3, 4):
        page.write(row, 0, f"line {row}")
        page.write(row, 1, 2134, book.add_format({"num_format": "00000"}))
        page.write(row, 2, row)
    page.write_formula("C6", "=SUM(C3:C5)", None, 9)
    page.write_formula("B6", "=NA()", None, "#N/A")
    page.write_url("A6", "https://example.org", string="more")
    page.write_comment("A3", "Look")
    chart = book.add_chart({"type": "line"})
    chart.add_series({"values": [NAME, 2, 2, 4, 2]})
    page.insert_chart("H2", chart)
    book.add_worksheet("Other").write("A1", "kept")


@pytest.mark.parametrize("is_resaved", [False, True])
def test_libreoffice_shows_the_answers_beside_all_that_was_there(tmp_path, is_resaved):
    book = through_libreoffice(tmp_path, made(report), "xlsx") if is_resaved else made(report)
    result = changed(book, {2: {3: "says"}, 3: {1: 501, 3: "=1+1"}, 4: {0: ""}, 8: {3: 0.5}})
    before, after = parts_of(book), parts_of(result)
    assert before.keys() == after.keys()
    assert {name for name in before if before[name] != after[name]} <= {SHEET, "xl/workbook.xml"}
    assert after["xl/workbook.xml"].count(b'fullCalcOnLoad="1"') == 1
    assert after[SHEET].partition(b"</sheetData>")[2] == before[SHEET].partition(b"</sheetData>")[2]
    assert through_libreoffice(tmp_path, result, AS_CSV).decode().splitlines() == [
        "Tickets,,,",
        "text,zip,n,says",
        "line 2,00501,2,=1+1",
        ",02134,3,",
        "line 4,02134,4,",
        "more,#N/A,9,",
        ",,,",
        ",,,0.5",
    ]
    assert "xl/charts/chart1.xml" in parts_of(through_libreoffice(tmp_path, result, "xlsx"))


def test_a_tables_heading_is_not_renamed_behind_its_back():
    assert values_of(changed(made(report), {2: {0: "text"}}))[1][0] == "text"
    with pytest.raises(InputError, match="“zip” is a heading"):
        changed(made(report), {2: {1: "code"}})


def test_another_sheet_can_be_the_one():
    result = changed(made(report), {1: {1: "new"}}, "Other")
    assert grid_of(result, "Other") == [["kept", "new"]]
    assert parts_of(result)[SHEET] == parts_of(made(report))[SHEET]


def test_odd_text_comes_back(tmp_path):
    result = changed(with_rows(""), {1: dict(enumerate([*ODD_TEXTS, "half \ud83d"]))})
    assert grid_of(result) == [[*ODD_TEXTS, "half \ufffd"]]
    shown = through_libreoffice(tmp_path, result, AS_CSV).decode()
    assert next(csv.reader(io.StringIO(shown, newline="")))[:4] == ODD_TEXTS[:4]


def test_a_sheet_in_another_encoding():
    parts = parts_of(with_rows('<row><c t="inlineStr"><is><t>é</t></is></c></row>'))
    parts[SHEET] = parts[SHEET].decode().replace("UTF-8", "ISO-8859-1").encode("latin-1")
    assert values_of(changed(packed(parts), {1: {1: "é天"}})) == [["é", "é天"]]


def test_what_a_workbook_cannot_hold():
    book = with_rows("")
    assert grid_of(changed(book, {1: {0: "x" * 32_767, 1: float("nan")}})) == [
        ["x" * 32_767, "#NUM!"]
    ]
    for text in ("x" * 32_768, "😀" * 16_384):
        with pytest.raises(InputError, match="Row 3 has a cell"):
            changed(book, {3: {0: text}})
    for changes in ({1: {16_384: "x"}}, {1_048_577: {0: "x"}}):
        with pytest.raises(InputError, match="too large"):
            changed(book, changes)


def test_a_new_cell_takes_the_format_of_its_row_or_column():
    def fill(book, page):
        page.set_column(1, 1, None, book.add_format({"num_format": "0%"}))
        page.set_row(1, None, book.add_format({"num_format": "0.0"}))

    page = page_of(changed(made(fill), {1: {1: 0.5}, 2: {1: 0.5}}))
    assert [cell.number_format for cell in page["B"]] == ["0%", "0.0"]


@pytest.mark.parametrize("seed", range(40))
def test_the_reader_sees_only_the_change_in_a_merged_range(seed):
    rng, ranges = random.Random(seed), ["A1:A4", "A6:A7", "B3:C6", "B8:C8", "D2:D9"]
    ranges = rng.sample(ranges, rng.randint(1, 5))

    def fill(book, page):
        for span in ranges:
            page.merge_range(span, "")
            if rng.random() < 0.3:
                page.write_formula(span[:2], '="a"', None, "a")
            else:
                page.write(span[:2], rng.choice(["", span, 2.5]))
        page.write("A10", "first")
        page.write("E10", "last")

    book = made(fill)
    changes = {rng.randint(1, 9): {rng.randrange(5): rng.choice(["new", ""])} for _ in range(3)}
    expected, kept = grid_of(book), list(page_of(book).merged_cells.ranges)
    for row, values in changes.items():
        for column, value in values.items():
            expected[row - 1][column] = value
            kept = [span for span in kept if f"{'ABCDE'[column]}{row}" not in span]
    result = changed(book, changes)
    assert grid_of(result) == expected
    assert page_of(result).merged_cells.ranges == set(kept)
    counts = re.findall(rb'<mergeCells count="(\d+)"', parts_of(result)[SHEET])
    assert list(map(int, counts)) == ([len(kept)] if kept else [])


def test_a_shared_formula_outlives_the_cell_that_defined_it(tmp_path):
    first = '<f t="shared" ref="B1:C3" si="0">IF($A1&lt;9,A1*$A$3,"A1")</f>'
    other = '<c><f t="shared" si="0"/></c>'
    rows = [f"<c>{first}</c>{other}", other * 2, other * 2]
    book = with_rows("".join(f"<row><c><v>{n}</v></c>{r}</row>" for n, r in enumerate(rows, 1)))
    result = changed(book, {1: {1: 5}, 2: {3: "x"}})
    assert b"shared" not in parts_of(result)[SHEET]
    assert values_of(result)[2][2] == '=IF($A3<9,B3*$A$3,"A1")'
    shown = through_libreoffice(tmp_path, result, AS_CSV).decode().split()
    assert shown == ["1,5,15,", "2,6,18,x", "3,9,27,"]


@pytest.mark.parametrize(
    "formula",
    [
        "SUM(A1:B2,$A1,A$1,$A$1,A:B,$C:D,1:2,$3:4)",
        'LOG10(A1)+1E5+1.5E+3&"B2""C3"&\'A1 b\'!A1&Q1!B2',
        "Table1[A1]+Table1[[#This Row],[B2]]+TAX_A1+my.A1",
    ],
)
def test_references_move_as_openpyxl_moves_them(formula):
    assert f"={moved(formula, 2, 1)}" == Translator(f"={formula}", "A1").translate_formula("B3")


def test_a_change_inside_an_array_formula_leaves_its_values():
    first = '<c r="A1" cm="1"><f t="array" ref="A1:A2">{1;2}</f><v>1</v></c>'
    book = with_rows(f'<row r="1">{first}</row><row r="2"><c r="A2"><v>2</v></c></row>')
    assert values_of(changed(book, {2: {0: "x"}})) == [[1], ["x"]]
    assert first.encode() in parts_of(changed(book, {1: {1: "x"}}))[SHEET]


def test_the_chain_of_formulas_goes_only_when_a_formula_does():
    parts = parts_of(made(report))
    parts["xl/calcChain.xml"] = b'<calcChain><c r="C6" i="1"/></calcChain>'
    for name, entry in {
        "[Content_Types].xml": b'<Override PartName="/xl/calcChain.xml" ContentType="a/b"/>',
        "xl/_rels/workbook.xml.rels": b'<Relationship Id="c" Type="a" Target="calcChain.xml"/>',
    }.items():
        parts[name] = parts[name].replace(b"</", entry + b"</")
    assert parts_of(changed(packed(parts), {5: {2: 1}})).keys() == parts.keys()
    after = parts_of(changed(packed(parts), {6: {2: 1}}))
    assert after.keys() == parts.keys() - {"xl/calcChain.xml"}
    assert not any(b"calcChain" in content for content in after.values())


def test_a_long_sheet_is_written_in_many_steps():
    rows = [(f"line {n}", n / 7) for n in range(5000)]
    book = finish(write_workbook(Path(), Rows(["a", "b"], 5000, rows)))
    page = page_of(book)
    assert (page.freeze_panes, page.auto_filter.ref, page["B1"].font.b) == ("A2", "A1:B5001", True)
    assert list(page.values) == [("a", "b"), *rows]
    for rows in ([], [(n, {2: "x"}) for n in range(1, 5001)]):
        progress = list(with_cells(book, "Sheet1", rows, len(rows)))
        assert len(progress) > 20
        assert progress == sorted(progress)
        assert 0.9 < progress[-1] <= 1


def test_an_xlsx_needs_no_conversion():
    book = made(report)
    assert finish(as_xlsx(Path(), book)) is book


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks_keep_their_values_and_types(tmp_path, kind):
    values = ["007", "=1", "<r>x</r>", 2.5, 3, True, DAY, datetime.time(9, 30)]
    source, out = openpyxl.Workbook(), io.BytesIO()
    source.active.title = "Hidden"
    source.active.sheet_state = "hidden"
    page = source.active = source.create_sheet(NAME)
    for column, value in enumerate([*values, datetime.timedelta(hours=30), "=NA()"], 2):
        page.cell(3, column, value)
    page["C3"].data_type = "s"
    if kind == "ods":  # or LibreOffice saves a number
        page["G3"].number_format = '"TRUE";"TRUE";"FALSE"'
    page.merge_cells("B3:B4")
    page["C4"] = "end"
    source.create_sheet("Empty")
    source.save(out)
    other = through_libreoffice(tmp_path, out.getvalue(), kind)
    result = finish(as_xlsx(Path(), other))
    book = openpyxl.load_workbook(io.BytesIO(result))
    states = [(sheet.title, sheet.sheet_state) for sheet in book]
    assert states == [("Hidden", "hidden"), (NAME, "visible"), ("Empty", "visible")]
    assert repr([cell.value for cell in book[NAME][3]][1:9]) == repr(values)  # as True == 1
    assert book[NAME]["C3"].data_type == "s"
    assert grid_of(result) == grid_of(other)
    assert grid_of(changed(result, {4: {3: "x"}}))[3][3] == "x"


def test_a_sheet_is_found_by_a_name_that_excel_does_not_allow(tmp_path):
    parts, name = parts_of(through_libreoffice(tmp_path, made(report), "ods")), "Long: " * 9
    parts["content.xml"] = parts["content.xml"].replace(b'"Other"', f'"{name}"'.encode())
    result = changed(finish(as_xlsx(Path(), packed(parts))), {1: {1: "new"}}, name)
    assert grid_of(result, Workbook(result).sheets[1]) == [["kept", "new"]]
