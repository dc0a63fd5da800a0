"""The user's sheet is never rewritten: what was not edited comes back in its place."""

import csv
import datetime
import io
import random

import openpyxl
import pytest

from logitlab.cli import main
from logitlab.experiment import link

THINGS = ("The soup", "Our bus", "This film", "My phone", "The room")
MOODS = {"glad": "was a real treat", "cross": "let me down again"}
HEAD = ["Id", "Comment", "What happened", "Sentiment"]


def reviews(count=40):
    """Every fifth Comment is empty."""
    moods = [list(MOODS)[n % 2] for n in range(count)]
    return [
        [f"{n:03}", f"{THINGS[n % 5]} {MOODS[m]} {n}" * (n % 5 > 0), f"On day {n} it {MOODS[m]}", m]
        for n, m in enumerate(moods)
    ]


def written(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(rows, name="sheet.csv", separator=","):
        (tmp_path / name).write_text(written(rows, separator), "utf-8")
        return tmp_path / name

    return save


def exported(lab, action="export_data", separator=",", **fields):
    content = lab.do(action, format="csv", **fields).downloads.popitem()[1].decode("utf-8-sig")
    return list(csv.reader(io.StringIO(content, newline=""), delimiter=separator))


def own_cells(rows, like):
    """Each row cut or filled to the length of its original."""
    assert len(rows) >= len(like)
    return [(row + [""] * len(old))[: len(old)] for row, old in zip(rows, like, strict=False)]


def rows_read(lab):
    return lab.find(having="data-rows")[0][1]["data-rows"]


def test_another_text_column_has_all_its_rows_and_labels(lab, saved):
    rows = [HEAD, *reviews()]
    assert rows_read(lab.open(saved(rows))) == 32
    assert rows_read(lab.role("What happened", "text")) == 40
    assert own_cells(exported(lab.role("Comment", "text")), rows) == rows


def test_a_column_that_was_the_label_keeps_its_cells(lab, saved):
    rows = [
        [*HEAD, "Team"],
        *([*r, (" Red", "red", "Blue", "a;b")[n % 4]] for n, r in enumerate(reviews())),
    ]
    lab.open(saved(rows)).role("Team", "label").role("Sentiment", "label")
    assert list(lab.experiment.table.columns[4].cells) == [row[4] for row in rows[1:]]
    assert lab.do("open_dialog", name="columns train").find("select")[3][1]["value"] == "label"


@pytest.fixture
def book(tmp_path):
    made = openpyxl.Workbook()
    page = made.active
    page.append(["Reviews of May"])
    page.append(["Day", "Comment", "Zip", "Sentiment", "Card", "Wait", "Twice"])
    for n, (_, text, _, mood) in enumerate(reviews(12)):
        wait, card = datetime.timedelta(minutes=90 + n), 4000_0000_0000_0000 + n
        page.append([datetime.datetime(2031, 5, n + 1), text or None, 2134, mood, card, wait])
        page.cell(n + 3, 3).number_format = "00000"
        page.cell(n + 3, 7, f"=C{n + 3}*2" if n else "#N/A")
    made.create_sheet("Notes")["A1"] = "=SUM(1, 2)"
    made.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def cells_of(content):
    pages = openpyxl.load_workbook(io.BytesIO(content))
    cells = (cell for page in pages for row in page for cell in row if cell.value is not None)
    return {(c.parent.title, c.coordinate): (c.value, c.number_format) for c in cells}


def test_keys_typed_in_the_box_change_one_cell_of_a_workbook(lab, book):
    box, before = lab.open(book).boxes["type_sentences"], cells_of(book.read_bytes())
    line = box.split("\n")[1]
    halves = [line[:end] for end in range(len(line), -1, -1)] + [
        "glad:",
        "glad: Top",
        "glad: Top marks",
    ]
    lab.keys(box.replace(line, half) for half in halves)
    after = cells_of(lab.reload().do("export_data", format="xlsx").downloads["book-data.xlsx"])
    added = {place: cell for place, cell in after.items() if place[1][0] == "H"}
    assert after == before | added | {("Sheet", "B5"): ("Top marks", "General")}
    assert [added["Sheet", f"H{row}"][0] for row in (4, 5)] == ["training"] * 2


@pytest.mark.parametrize("is_copied", [False, True])
def test_a_line_that_is_moved_stays_in_its_row(lab, saved, is_copied):
    rows = [HEAD, *reviews()]
    first, second, *rest = lab.open(saved(rows)).boxes["type_sentences"].splitlines(keepends=True)
    moved = [*rest[:3], second, *rest[3:]]
    lab.keys(
        ["".join([first, *([second, *moved] if is_copied else rest)]), "".join([first, *moved])]
    )
    out = exported(lab)
    assert (len(out), own_cells(out, rows)) == (len(rows), rows)
    assert lab.experiment.table.columns[0].cells[4] == "002"


def test_the_files_unused_lines_stay_listed_after_an_edit(lab, saved):
    lab.type(lab.open(saved([HEAD, *reviews()])).boxes["type_sentences"].replace("1\n", "1!\n", 1))
    assert "8 lines not used" in lab.do("open_dialog", name="columns train").text("dialog")


MEASURED = [["Id", "Mass", "Length", "Class"]]
MEASURED += [[f"A{n:02}", f"{n}.5", f"{n % 4}.25", str(n % 2)] for n in range(30)]


@pytest.mark.parametrize("key", ["x", " ", "\t", "\n", ",", '"'])
@pytest.mark.parametrize("at", [0, 4, 17])
def test_a_key_in_the_headings_and_backspace_leave_the_sheet_whole(lab, saved, key, at):
    box = lab.open(saved(MEASURED)).boxes["type_sentences"]
    lab.keys([box[:at] + key + box[at:], box])
    assert own_cells(exported(lab), MEASURED) == MEASURED


def test_backspace_between_two_cells_shifts_nothing(lab, saved):
    box = lab.open(saved(MEASURED)).boxes["type_sentences"]
    assert "Line 3 has too few cells" in lab.type(box.replace("\n1.5\t", "\n1.5")).alerts()[0]
    assert own_cells(exported(lab.do("undo")), MEASURED) == MEASURED
    assert exported(lab.type(box + "7\t8\n"))[-1] == ["", "7", "8", "", ""]


def test_a_label_typed_in_front_of_a_line_changes_only_the_label(lab, saved):
    rows = [["Id", "Message", "Category"], *([n, text, ""] for n, _, text, _ in reviews(12))]
    lab.open(saved(rows)).press("Label its rows").do("close_dialog")
    box = lab.boxes["type_sentences"]
    lab.keys("Late bus: "[:end] + box for end in range(1, 11))
    rows[1][2] = "Late bus"
    assert own_cells(exported(lab), rows) == rows


def test_quotation_marks_typed_into_a_cell_of_two_lines_are_text(lab, saved):
    rows = [HEAD, *reviews()]
    rows[2][1] = "Two lines\nI cannot log in"
    lab.type(lab.open(saved(rows)).boxes["type_sentences"].replace("Two lines", 'Two "x"'))
    assert exported(lab)[2][1] == 'Two "x"\nI cannot log in'


def test_a_heading_edited_in_the_box_changes_that_cell(lab, saved):
    lab.type(lab.open(saved(MEASURED)).boxes["type_sentences"].replace("Mass", "Weight"))
    wanted = [["Id", "Weight", "Length", "Class"], *MEASURED[1:]]
    assert own_cells(exported(lab), wanted) == wanted
    assert own_cells(exported(lab.role("Length", "carried").reload()), wanted) == wanted


def test_numbers_are_numbers_in_a_new_workbook_and_stay_so_when_edited(lab, saved, tmp_path):
    made = lab.open(saved(MEASURED)).do("export_data", format="xlsx").downloads["sheet-data.xlsx"]
    assert [cells_of(made)["Sheet1", f"{c}3"][0] for c in "ABCD"] == ["A01", 1.5, 1.25, "1"]
    (tmp_path / "own.xlsx").write_bytes(made)
    box = lab.open(tmp_path / "own.xlsx").boxes["type_sentences"]
    lab.type(box.replace("\n1.5\t1.25\t1", "\n1.50\t7\t0")).do("export_data", format="xlsx")
    after = cells_of(lab.downloads["own-data.xlsx"])
    assert [after["Sheet1", f"{c}3"][0] for c in "ABCD"] == ["A01", 1.5, 7, 0]


def test_answers_go_into_the_users_own_workbook(lab, book, saved, tmp_path):
    lab.open(saved([HEAD, *reviews()])).open(book, action="open_file_to_score")
    after = cells_of(lab.do("export_answers", format="xlsx").downloads["book-answers.xlsx"])
    assert cells_of(book.read_bytes()).items() < after.items()
    assert [after.get(("Sheet", f"H{n}"), [None])[0] for n in range(1, 6)] == [
        None,
        "model says",
        None,
        "cross",
        "glad",
    ]
    assert (
        main(["score", str(tmp_path / "sheet.csv"), str(book), "--out", str(tmp_path / "o.xlsx")])
        == 0
    )
    assert cells_of((tmp_path / "o.xlsx").read_bytes()) == after


@pytest.mark.parametrize("has_header", [True, False])
def test_a_pasted_range_keeps_its_empty_sentences_spaces_and_spellings(lab, has_header):
    rows = [[f" {text} " * bool(text), mood] for _, text, _, mood in reviews()]
    rows[3][1], rows[7][1], rows[11] = "Cross ", "glad;cross", ["", ""]
    lab.type(written([["Comment", "Sentiment"]] * has_header + rows, "\t"))
    rows[2][1] = "cross"
    assert own_cells(exported(lab.do("relabel", row=2, label="cross"))[1:], rows) == rows


def test_labels_go_into_the_sheets_empty_column_and_its_later_answers(lab, saved):
    rows = [
        ["Id", "Message", "Category", "Seen"],
        *([n, text, "", "x"] for n, _, text, _ in reviews(24)),
    ]
    lab.open(saved(rows)).press("Label its rows").do("close_dialog")
    lab.do("relabel", row=0, label="glad").do("relabel", row=1, label="cross")
    lab.press("Sort the rest").do("label_row", row_id=5, label="cross")
    rows[1][2], rows[2][2], rows[6][2] = "glad", "cross", "cross"
    (saved,) = lab.press("Download the sheet").downloads.values()
    answers = list(csv.reader(saved.decode("utf-8-sig").splitlines()))
    assert (own_cells(answers, rows), answers[0][5:7]) == (rows, ["label or answer", "model says"])
    assert all(row[5] == (row[2] or row[6]) for row in answers[1:])


def test_an_unlabelled_sheet_is_not_trained_on_its_staff(lab, saved):
    staff = ("Ana Ruiz", "Bo Lind")
    rows = [
        ["Id", "Message", "Assignee"],
        *([n, text, staff[int(n) % 2]] for n, _, text, _ in reviews()),
    ]
    example = lab.experiment
    assert "Which column holds the labels, if any?" in lab.open(saved(rows)).text("dialog")
    assert lab.experiment == example
    lab.press("Label its rows").do("close_dialog")
    assert "Ruiz" not in repr(link.from_link(lab.link()))
    assert lab.role("Assignee", "label").experiment.classes == staff


def test_csv_keeps_its_titles_separator_and_decimal_mark(lab, saved):
    rows = [["Plants"], [], ["Höhe", "Dichte", "Klasse"]]
    rows += [[f"{n},5", f"4,25{n}", ("hart", "weich")[n > 3]] for n in range(8)]
    path = saved(rows, separator=";")
    answers = exported(
        lab.open(path).open(path, action="open_file_to_score"), "export_answers", ";"
    )
    assert own_cells(answers, rows) == rows
    assert [float(row[-1].replace(",", ".")) for row in answers[3:]] == [
        c["weich"] for c in lab.probabilities()
    ]
    assert "." not in answers[3][-1]
    lab.type(lab.boxes["type_sentences"].replace("4.253", "4.259"))
    assert exported(lab, separator=";")[3:7:3] == [
        ["0,5", "4,250", "hart", "training"],
        ["3,5", "4,259", "hart", "training"],
    ]


def test_the_page_says_when_csv_would_change_a_cell(lab, saved):
    rows = [[*HEAD, "Phone"], *([*row, "020 7946 0000"] for row in reviews())]
    assert "apostrophe" not in lab.open(saved(rows)).do("open_dialog", name="export").text()
    rows[9][4] = "+44 20 7946 0000"
    assert "apostrophe" in lab.open(saved(rows, "b.csv")).do("open_dialog", name="export").text()
    assert list(lab.press("Download the sheet").downloads) == ["b-answers.xlsx"]


def test_a_cell_to_score_that_is_no_number_gets_a_reason_and_no_answer(lab, saved, capsys):
    train = saved([["x", "y", "class"], *([n, n % 3, "ab"[n > 4]] for n in range(10))])
    new = saved([["x", "y"], ["１８５", "٢"], ["about 3", 1], ["#DIV/0!", 1]], "new.csv")
    answers = exported(lab.open(train).open(new, action="open_file_to_score"), "export_answers")
    assert [row[2] for row in answers[1:]] == ["b", "", answers[3][2] or None]
    assert "“about 3” is not a number" in answers[2][3]
    assert "Row 2 has no answer" in lab.text()
    assert main(["score", str(train), str(new), "--out", str(new.with_name("out.csv"))]) == 0
    assert "Line 3 not scored" in capsys.readouterr().out


def test_a_pasted_heading_that_is_the_models_is_not_scored(lab, saved):
    lab.open(saved([HEAD, *reviews()])).score("comment\nThe soup was a treat")
    assert lab.experiment.to_score.texts == ("The soup was a treat",)


@pytest.mark.parametrize("typed", ["text,review", "x1 x2", "x1 y2\n3 4", "Room 101\nBus 7"])
def test_lines_to_try_are_not_taken_for_headings(lab, saved, typed):
    lab.open(saved([HEAD, *reviews()])).score(typed)
    assert lab.experiment.to_score.texts == tuple(typed.split("\n"))


def any_sheet(draw):
    rows = [
        [*row, draw.choice(["mail", "chat", " Chat", ""]), f"{draw.random():.2f}"]
        for row in reviews(30)
    ]
    for row in draw.sample(rows, 8):
        at = draw.randrange(1, 4)
        row[at] = draw.choice(
            ["", f" {row[at]}  ", row[at].upper(), f'{row[at]}, "so"\nthen' if at < 3 else ""]
        )
    for extra in draw.sample([[""] * 6, [*HEAD, "Channel", "Price"], [""] * 6], 2):
        rows.insert(draw.randrange(1, len(rows)), extra)
    return [
        *draw.choice([[], [["Our reviews"]], [["May"], []]]),
        [*HEAD, "Channel", "Price"],
        *rows,
    ]


ROLES = [
    ("Comment", "text"),
    ("What happened", "text"),
    ("Sentiment", "label"),
    ("Channel", "label"),
]
ROLES += [
    ("Channel", "category"),
    ("Channel", "carried"),
    ("Price", "number"),
    ("Price", "carried"),
]


@pytest.mark.parametrize("seed", range(12))
def test_three_laws_hold_for_any_sheet_and_any_changes(open_lab, saved, seed):
    draw = random.Random(seed)
    rows, separator = any_sheet(draw), draw.choice(",;\t")

    def opened():
        if seed % 2:
            return open_lab().type(written(rows, separator))
        return open_lab().open(saved(rows, separator=separator))

    lab, wanted = opened(), [list(row) for row in rows]
    by_id = {row[0]: row for row in wanted if row}
    for step in range(10):
        table, choice = lab.experiment.table, draw.random()
        place = draw.choice([n for n, text in enumerate(table.texts) if text] or [0])
        label, text = (
            next((n for n, c in enumerate(table.columns) if c.role == r), None)
            for r in ("label", "text")
        )
        row, box = by_id[table.columns[0].cells[place]], lab.boxes["type_sentences"]
        if choice < 0.5 or None in (label, text):
            lab.role(*draw.choice(ROLES))
        elif choice < 0.75:
            row[label] = f"new{step}"
            lab.do("relabel", row=place, label=row[label])
        elif box.count(old := table.texts[place]) == 1 and old == row[text]:
            row[text] = f"{old} now"
            lab.keys([box.replace(old, old + " "), box.replace(old, row[text])])
        elif choice > 0.9:
            lab = lab.reload()

    # Every cell that was not edited comes back in its place.
    out = "," if seed % 2 and separator == "\t" else separator
    assert own_cells(exported(lab, separator=out), wanted) == wanted

    # The order of role changes does not matter.
    final = [
        ("Channel", "carried"),
        ("Price", "number"),
        ("Sentiment", "label"),
        ("Comment", "text"),
    ]
    for role in draw.sample(final, 4):
        lab.role(*role)
    direct = (
        open_lab().open(saved(wanted, "edited.csv")).role("Comment", "text").role("Price", "number")
    )
    ours, theirs = (
        sorted(zip(*(c.cells for c in t.experiment.table.without_carried().columns), strict=True))
        for t in (lab, direct)
    )
    assert ours == theirs

    # Every line is used or listed.
    source = direct.lab.context.workspace.source
    listed = len(source.skipped) + sum("Passed over" in str(note) for note in source.notes)
    unusable = sum(
        not entry.unlabelled and "header" not in str(entry.reason) for entry in source.skipped
    )
    assert len(direct.experiment.table) - unusable + listed == sum(any(row) for row in wanted) - 1
