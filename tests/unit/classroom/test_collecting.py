import csv
import io
import random
import textwrap
import time
import zipfile
from datetime import datetime
from urllib.parse import quote

import pytest
import xlsxwriter
from msgspec.structs import replace
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from logitlab.classroom.collecting import marking, reading
from logitlab.experiment import file, link
from logitlab.experiment.document import Brief, HandIn, Training
from support.driver import SITE

WORDS = "lovely sunshine warm cake team won lost rain cold dinner my the in".split()  # noqa: SIM905


def altered(student, **changes):
    return f"{SITE}#{link.to_fragment(replace(student.experiment, **changes))}"


def test_counts_agree_with_scikit_learn_at_each_students_settings(room):
    draw, links, expected = random.Random(5), [], []
    test = [line.split(": ") for line in room.private_test.splitlines()]
    for number in range(12):
        labels = ["happy", "sad", "angry"][: 2 + number % 3 // 2]
        added = "".join(
            f"{draw.choice(labels)}: {' '.join(draw.choices(WORDS, k=4))}\n" for _ in range(15)
        )
        c, threshold, pairs = draw.choice([0.03, 1, 30]), draw.choice([0.3, 0.5, 0.8]), number % 2
        student = room.student(added).set("c", c).set("threshold", threshold)
        links.append(room.hand_in(student.set("words.pairs", bool(pairs)), f"S{number}"))

        own = student.experiment.table
        counter = CountVectorizer(token_pattern=r"\w+", ngram_range=(1, 1 + pairs))
        oracle = LogisticRegression(C=c, tol=1e-10, max_iter=5000)
        oracle.fit(counter.fit_transform(own.texts), own.labels)
        counts = counter.transform([text for _, text in test])
        given = oracle.predict(counts)
        if len(oracle.classes_) == 2:
            given = [
                "happy" if p >= threshold else "sad" for p in oracle.predict_proba(counts)[:, 0]
            ]
        right = sum(label == answer for (label, _), answer in zip(test, given, strict=True))
        expected.append([f"S{number}", "lovely", "19", f"{right} of 6"])
    room.paste("\n".join(links))
    assert room.table("Answer", "Sentences", "Right") == expected
    assert len({row[3] for row in expected}) > 2
    assert "too noisy to be a grade" in room.teacher.text("dialog")


def test_a_students_place_in_the_descent_is_what_is_tested(room):
    # At zero weights every sentence scores 0, so one label is given to all six.
    fitted = room.student(room.private_test)
    stepping = room.student(room.private_test).set("training.stepwise", True)
    room.paste(room.hand_in(fitted, "Ana") + "\n" + room.hand_in(stepping, "Ben"))
    assert room.table("Right") == [["Ana", "6 of 6"], ["Ben", "3 of 6"]]


WRAPPINGS = {
    "prose": lambda a, b: f"Hi, here is mine: {a}.\nThanks, Ana\n\n(and Ben's <{b}>)",
    "one line": lambda a, b: f"{a} {b}",
    "commas": lambda a, b: f"{a},{b}",
    "markdown": lambda a, b: f"[{a}]({a})\n[work]({b})",
    "mail filter": lambda a, b: f"https://filter.example/?url={quote(a, safe='')}&data=05\n{b}",
    "wrapped": lambda a, b: "\n".join(
        ["> " + line for line in textwrap.wrap(a, 72, break_on_hyphens=False)] + ["Thanks", "", b]
    ),
    "unclosed quote": lambda a, b: f'"Ana, {a}\nBen, {b}\n',
    "windows": lambda a, b: f"Ana\t{a}\r\n\r\nBen\t{b}\r\n",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_links_are_found_among_other_text(room, wrapping):
    room.paste(WRAPPINGS[wrapping](room.work("Ana", "sad: one\n"), room.work("Ben", "sad: two\n")))
    assert room.table("Sentences", "Notes") == [["Ana", "5", ""], ["Ben", "5", ""]]


def test_a_reply_may_quote_the_assignments_own_link(room):
    work = room.work("Ana", "sad: one\n")
    room.paste(f"Here it is {work}\n\nOn Monday, Ms Oz wrote:\n> Homework: {room.link}\n")
    assert room.names() == ["Ana"]
    assert "1 link was the assignment's own" in room.teacher.text("dialog")
    room.paste(f"Name\tLink\nAna\t{work}\nBen\t{room.link}")
    assert [(name, notes[:29]) for name, notes in room.table("Notes")] == [
        ("Ana", ""),
        ("Ben", "This is the assignment itself"),
    ]


def sheet(room):
    return [
        ["Responses, week 3"],
        [],
        ["Timestamp", "Email", "First name", "Last name", "Your link"],
        ["1/9/2026 10:01", "d@school.example", "Dee", "Ray", "sorry, I forgot"],
        ["1/9/2026 10:02", "a@school.example", "Ana", "Li", room.work("Ana Li", "sad: one\n")],
        ["1/9/2026 10:03", "b@school.example", "Ben", "Oz", room.work("Ben", "sad: two\n")[:-20]],
        ["1/9/2026 10:04", "c@school.example", "Cy", "Po", room.work("Cy Po", "sad: six\n")],
        ["1/9/2026 10:05", "e@school.example", "Eve", "Wu", ""],
    ]


def as_text(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def write_workbook(path, rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row or ['']))}</table:table-row>"
        for row in rows
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet>",
        )


@pytest.mark.parametrize("form", ["pasted", ",", ";", "utf-16", "workbook"])
def test_a_response_sheet_reports_every_response(room, tmp_path, form):
    rows, path = sheet(room), tmp_path / "responses"
    if form == "pasted":
        room.paste(as_text(rows, "\t"))
    else:
        if form == "workbook":
            write_workbook(path, rows)
        else:
            encoding, separator = ("utf-16", "\t") if form == "utf-16" else ("utf-8", form)
            path.write_bytes(as_text(rows, separator).encode(encoding))
        room.teacher.do("open_dialog", name="collect").open(path, action="add_files")
    names, counts, notes = zip(*room.table("Sentences", "Notes"), strict=True)
    assert names == ("Dee Ray", "Ana Li", "Ben Oz", "Cy Po", "Eve Wu")
    assert counts == ("", "5", "", "5", "")
    assert "no whole link" in notes[0]
    assert "cut short" in notes[2]
    assert "Ben OzRow 6" in room.teacher.text("dialog")


@pytest.mark.parametrize("columns", [slice(None), slice(2, None, 2), slice(2, None)])
@pytest.mark.parametrize("top", [2, 3])
def test_a_first_response_with_no_link_is_not_taken_for_headings(room, columns, top):
    room.paste(as_text([row[columns] for row in sheet(room)[top:]], "\t"))
    assert len(room.table()) == 5


@pytest.mark.parametrize("kind", ["hyperlink", "formula", "ods"])
def test_a_link_may_lie_behind_a_cells_words(room, tmp_path, kind):
    path, work = tmp_path / "responses", room.work("Ana", "sad: one\n")
    if kind == "ods":
        cell = f'<text:a xlink:href="{work}" xlink:type="simple">my work</text:a>'
        write_workbook(path, [["Name", "Link"], ["Ben", "my work"], ["Ana", cell]])
    else:
        with xlsxwriter.Workbook(path) as book:
            cells = book.add_worksheet()
            cells.write_column("A1", ["Name", "Ben", "Ana"])
            cells.write_column("B1", ["Link", "my work"])
            if kind == "formula":
                cells.write_formula("B3", f'=HYPERLINK("{work}","my work")', None, "my work")
            else:
                cells.write_url("B3", work, string="my work")
    room.teacher.open(path, action="add_files")
    assert room.table("Sentences") == [["Ben", ""], ["Ana", "5"]]


def test_additions_accumulate_and_repeats_do_not(room, tmp_path):
    rows = sheet(room)
    room.paste(as_text(rows[:6], "\t"))
    room.paste(as_text(rows, "\t"))
    assert "Added 2 rows. Already in the table: 3." in room.teacher.text("dialog")
    room.paste(rows[4][4])
    paths = [tmp_path / name for name in ("fay.json", "cut.json", "photo.png", "other.json")]
    room.hand_in(fay := room.student("sad: ten\n"), "Fay")
    work = fay.press("Save as a file").downloads.popitem()[1]
    other = file.to_bytes(replace(room.teacher.experiment, brief=Brief(title="Spam")))
    for path, content in zip(
        paths, [work, work[:-9], b"\x89PNG\r\n\x1a\n\0\0", other], strict=True
    ):
        path.write_bytes(content)
    room.teacher.open(*paths, action="add_files")
    assert room.names()[5:] == ["Fay", "cut.json", "photo.png", "other.json"]
    assert [bool(notes) for _, notes in room.table("Notes")[5:]] == [False, True, True, True]
    room.teacher.press("×")
    assert len(room.table()) == 8


def test_text_with_no_link_stays_in_the_box(room):
    teacher = room.paste("see you on Monday")
    assert "No Logit Lab link was found" in teacher.text("dialog")
    assert teacher.find("textarea", "dialog")[0][1]["value"] == "see you on Monday"


def test_flags(room):
    other = altered(room.student("sad: ten\n"), brief=Brief(title="Spam"), hand_in=HandIn("Fay"))
    links = [
        room.work("Ana", "sad: one\nsad: two\n"),
        room.work("Ben", "sad: TWO\nsad: one\n"),
        room.work("Cy", "sad: one\nsad: two\n", answer="rain"),
        room.hand_in(room.student().set("display.tab", "words").score("hello"), "Dee", "day"),
        room.hand_in(room.student().set("c", 10), "Eve", "song"),
        other,
        room.student("sad: six\n").sign_in("Gus").link(),
        f"{SITE}#lesson=example",
    ]
    room.paste("\n".join(links))
    notes = [notes for _, notes in room.table("Notes")]
    assert notes[:7] == [
        "Identical to Ben.",
        "Identical to Ana.",
        "Same data as Ana and Ben.",
        "Unchanged: the same data and settings as at the start.",
        "Only the settings were changed.",
        "For another assignment: “Spam”.",
        "Unsigned: it was made with “Share”, not “Hand in”.",
    ]
    assert notes[7].startswith("Not made from this assignment.")


def test_a_response_with_another_students_link_gets_a_row_that_says_so(room):
    work = room.work("Ana", "sad: one\n")
    for _ in range(2):
        room.paste(f"Name\tLink\nBen\t{work}\nAna Li\t{work}\n")
    assert room.table("Notes") == [["Ben", "This is the link that Ana handed in."], ["Ana", ""]]


def test_a_million_steps_do_not_hold_up_the_rest(room):
    student = room.student("".join(f"sad: rain {n}\n" for n in range(8)))
    work = room.hand_in(student, "Ana")
    endless = Training(stepwise=True, step=1_000_000, epochs=100_000)
    room.paste(altered(student, training=endless, hand_in=HandIn("Mal")) + "\n" + work)
    slow, quick = room.table("Right", "Notes")
    assert (slow[1], quick[1][1:]) == ("", " of 6")
    assert "takes long to train" in slow[2]
    room.teacher.send("wait_for_submission", work=room.row("Mal"))
    assert room.teacher.advance()
    room.teacher.do("cancel")
    assert room.table("Right", "Notes") == [slow, quick]
    assert room.teacher.state == "ready"


def test_work_that_runs_out_of_time_can_be_waited_for(room, monkeypatch):
    monkeypatch.setattr(marking, "PATIENCE_SECONDS", 1e-9)
    room.paste(room.work("Ana", room.private_test))
    assert room.table("Right") == [["Ana", ""]]
    room.teacher.press("Test it anyway")
    assert room.table("Right") == [["Ana", "6 of 6"]]


def test_work_with_no_model_or_other_labels_says_so(room):
    students = [room.student().type(text) for text in ("sad: one\n", "glad: cake\nSAD: lost\n")]
    room.paste("\n".join(room.hand_in(student, f"S{n}") for n, student in enumerate(students)))
    one, other = room.table("Right", "Notes")
    assert one[1:] == ["", "Not tested: it has fewer than two labels."]
    assert "lacks the label happy" in other[2]
    assert other[1] in ("2 of 6", "3 of 6")


def test_limits_are_told_in_words(room, monkeypatch):
    assert "up to 500" in room.paste(f"{room.link}\n" * 501).text("dialog")
    monkeypatch.setattr(reading, "MAX_CHARS", 2_000)
    room.paste(room.work("Ana", f"sad: {'rain ' * 500}\n") + "\n" + room.work("Ben"))
    assert [
        ("too full" in notes, count) for _, notes, count in room.table("Notes", "Sentences")
    ] == [(True, ""), (False, "4")]


def test_the_teachers_copy_can_be_opened_after_the_links(room):
    path = room.save()
    room.teacher = room.open_lab()
    room.paste(room.work("Ana", room.private_test)).lock("another password")
    assert "teacher's copy is not open" in room.teacher.text("dialog")
    room.teacher.open(path, action="open_teachers_copy").unlock()
    assert room.table("Sentences", "Right", "Notes") == [["Ana", "10", "6 of 6", ""]]


def test_the_table_downloads_with_formulas_as_text(room):
    room.paste(room.work("=1+1", room.private_test, 'two\nlines, "quoted"') + f"\n{SITE}#v1=AAAA")
    content = room.teacher.press("Download the table").downloads["moods-class-results.csv"]
    head, first, broken = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert "too noisy to be a grade" in head[8]
    assert abs(datetime.fromisoformat(first.pop(1)).timestamp() - time.time()) < 600
    assert first == [
        "'=1+1",
        'two\nlines, "quoted"',
        "10",
        "6",
        "0",
        "0",
        "0",
        "6",
        "6",
        "0",
        "",
        "Line 1",
    ]
    assert "cut short" in broken[-2]


def test_the_table_outlives_a_reload(room):
    room.paste(f"{room.work('Ana', 'happy: a warm cake')}\nBen: {room.link[:-9]}")
    before = room.table()
    room.teacher = room.teacher.reload().unlock().do("open_dialog", name="collect")
    assert room.table() == before
    assert len(before) == 2


@pytest.mark.parametrize("slip", ["hapy", "sadd"])
def test_a_slip_in_the_private_test_is_told_to_the_teacher_alone(room, slip):
    room.teacher.do("type_private_test", value=f"{room.private_test}{slip}: a picnic\n")
    other = room.hand_in(room.student().type("glad: cake\nsad: lost\n"), "Ben")
    said = room.paste(room.work("Ana", "happy: a kite\n") + "\n" + other).text("dialog")
    assert room.table("Notes") == [
        ["Ana", ""],
        ["Ben", "It lacks the label happy, so those tests count as wrong."],
    ]
    assert said.count(slip) == said.count(f"spelling of {slip} in your private test") == 1
    assert slip not in room.teacher.press("Download the table").downloads.popitem()[1].decode()
    room.teacher.press("Change").change("Private test sentences", room.private_test)
    assert "spelling" not in room.teacher.do("open_dialog", name="collect").text("dialog")


@pytest.mark.parametrize(("label", "is_slip"), [("angry", False), ("hapy", True)])
def test_a_label_that_one_student_added_is_no_slip_unless_it_is_a_typo(room, label, is_slip):
    room.teacher.do("type_private_test", value=f"{room.private_test}{label}: a queue\n")
    room.paste(room.work("Ana", f"{label}: a wasp\n") + "\n" + room.work("Ben", "sad: fog\n"))
    assert (label not in room.table("Notes")[1][1]) == is_slip
    assert ("spelling" in room.teacher.text("dialog")) == is_slip
