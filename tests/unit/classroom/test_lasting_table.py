"""One row for each student, kept from day to day and from one computer to another."""

import csv
import io

import openpyxl
import pytest

from logitlab.experiment import file


def again(room, student, added, answer="lovely"):
    student.do("close_dialog").type(student.boxes["type_sentences"] + added)
    return room.hand_in(student, "", answer)


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_hand_in_counts_whichever_is_pasted_first(room, order):
    ana = room.student("happy: a tpyo\n")
    first = room.hand_in(ana, "Ana", "first")
    ana.do("close_dialog").type(room.starters)
    second = again(room, ana.reload(), "happy: a typo\nsad: more\n", "second")
    for work in [first, second][::order]:
        room.paste(work)
    assert room.table("Answer", "Added", "Notes") == [
        ["Ana", "second", "2", "Replaces 1 earlier hand-in."]
    ]
    teacher = room.teacher.press("Open")
    assert "a typo" in teacher.text("dialog")
    (earlier,) = (
        b for b in teacher.find("button", "dialog") if b[1].get("aria-pressed") == "false"
    )
    assert "a tpyo" in teacher.use(earlier).text("dialog")
    assert teacher.do("open_pool").experiment.table.texts[4:] == ("a typo", "more")


def test_namesakes_are_two_rows_until_the_teacher_says_otherwise(room):
    other = room.student("sad: two\n")
    room.paste(room.work("Sam", "happy: one\n") + "\n" + room.hand_in(other, "sam"))
    assert ["Another row has this name" in notes for _, notes in room.table("Notes")] == [True] * 2
    room.teacher.press("It is the same student")
    room.paste(again(room, other, "sad: three\n"))
    assert room.table("Added", "Notes") == [["sam", "2", "Replaces 2 earlier hand-ins."]]
    room.teacher.press("Open").press("They are different students")
    assert room.table("Added") == [["Sam", "1"], ["sam", "2"]]


def test_a_sheets_addresses_tell_namesakes_from_one_student_on_two_devices(room):
    senders = ["sam.a", "sam.b", "sam.a"]
    rows = [
        f"{s}@school.example\t{room.work('Sam', f'sad: n{n}', s)}" for n, s in enumerate(senders)
    ]
    room.paste("\n".join(rows))
    assert room.table("Answer") == [["Sam", "sam.a"], ["Sam", "sam.b"]]
    assert room.teacher.do("open_pool").experiment.table.texts[4:] == ("n2", "n1")


def test_the_same_work_is_one_row_as_a_link_and_as_a_file(room, tmp_path):
    student = room.student("happy: one\n")
    work = room.hand_in(student, "Ana")
    name, content = student.press("Save as a file").downloads.popitem()
    (tmp_path / name).write_bytes(content)
    for text in (work, f"Late, sorry: {work}", f"Mum: {work}", f"Name\tLink\nalopez\t{work}"):
        room.paste(text)
    room.teacher.open(tmp_path / name, action="add_files")
    assert room.table("Notes") == [["Ana", ""]]


def test_the_table_tells_added_changed_and_labelled_apart(room):
    room.link = room.teacher.type(room.starters + "so so\nwho knows\nleft alone\n").link()
    typed = (
        "happy: what a lovely night\nsad: I love this song\nsad: awful rain\n"
        "happy: so so\nsad: who knows\nleft alone\nhappy: brand new\n"
    )
    room.paste(room.hand_in(room.student().type(typed), "Ana"))
    assert room.table("Sentences", "Added", "Changed", "Labelled") == [["Ana", "7", "1", "2", "2"]]
    assert "Removedsad: I lost my keys" in room.teacher.press("Open").text("dialog")


def test_the_pool_shows_where_the_class_disagreed(room):
    room.link = room.teacher.type(room.starters + "so so\nwho knows\nleft alone\n").link()
    for name, label in (("Ana", "happy"), ("Ben", "sad"), ("Cy", "sad")):
        typed = f"{room.starters}{label}: so so\nsad: who knows\nleft alone\n"
        room.paste(room.hand_in(room.student().type(typed), name))
    teacher = room.teacher.press("Pool their sentences").press("Show where")
    assert teacher.words(teacher.find("tr", "dialog")[-1]) == "so sosad 2happy 1"
    assert "1 row that nobody labelled" in teacher.text("dialog")
    pooled = teacher.press("Pool 7 sentences").experiment.table
    assert pooled.texts[4:] == ("so so", "who knows", "so so")


def test_a_students_model_is_looked_at_and_their_code_is_not_run(room):
    student = room.student("sad: lovely gloom\n").set("c", 10).score("lovely day")
    code = "raise SystemExit('<b>ran</b>')"
    room.paste(room.hand_in(student.do("type_code", value=code), "Ana"))
    teacher = room.teacher
    before = teacher.lab.context.workspace
    teacher.press("Open").change("Try a sentence", "lovely day")
    happy = round(100 * student.probabilities()[0]["happy"])
    assert f"{happy}%" in teacher.text("dialog")
    assert [teacher.words(pre).strip() for pre in teacher.find("pre", "dialog")] == [code]
    assert teacher.find("canvas", "dialog")
    after = teacher.do("look", dialog="pool", work=room.row("Ana")).lab.context.workspace
    assert (after.settled, after.history, after.trial) == (before.settled, before.history, None)


def test_removing_a_row_is_undone_inside_the_dialog(room):
    room.paste(room.work("Ana", "sad: one\n") + "\n" + room.work("Ben", "sad: two\n"))
    teacher = room.teacher.do("remove_row", work=(ana := room.row("Ana"))).do(
        "remove_row", work=ana
    )
    assert room.names() == ["Ben"]
    (undo,) = (b for b in teacher.find("button", "dialog") if teacher.words(b) == "Undo")
    assert undo[1]["title"] == "Undo: removing a row"
    teacher.use(undo)
    assert room.names() == ["Ana", "Ben"]


def test_the_table_goes_to_another_computer_and_back(room):
    school = room.teacher.storage
    room.paste(room.work("Ana", "sad: one\n") + "\n" + room.work("Ben", "sad: two\n"))
    path = room.save()
    room.paste(room.work("Cy", "sad: three\n"))
    room.come_back(path).press("Close").do("remove_row", work=room.row("Ben")).set(
        "private.notes", "from home"
    )
    room.paste(room.work("Dee", "sad: four\n"))
    teacher = room.come_back(room.save(), school)
    assert room.table("Added") == [["Ana", "1"], ["Cy", "1"], ["Dee", "1"]]
    assert teacher.experiment.private.notes == "from home"
    assert teacher.press("Close").do("undo").experiment.private.notes == "wombat notes"


def test_the_assignment_is_what_opens_after_a_day_that_ended_on_the_pool(room):
    path, before = room.save(), room.teacher.experiment
    room.paste(room.work("Ana", "sad: one\n")).do("open_pool")
    room.paste(room.work("Ben", "sad: two\n"))
    assert room.come_back(path, room.teacher.storage).experiment == before
    assert room.table("Added") == [["Ana", "1"], ["Ben", "1"]]


def test_another_assignment_has_its_own_table_even_with_the_same_title(room):
    work, path = room.work("Ana", "sad: one\n"), room.save()
    teacher = room.paste(work).do("open_dialog", name="teach").press("Set it for another class")
    teacher.do("open_dialog", name="collect")
    assert room.names() == []
    room.paste(work)
    assert room.table("Notes") == [["Ana", "For another assignment: “Moods”."]]
    room.come_back(path, teacher.storage)
    assert room.table("Notes") == [["Ana", ""]]


def test_the_teachers_copy_may_be_among_the_students_files(room, tmp_path):
    student = room.student(room.private_test)
    room.hand_in(student, "Ana")
    (tmp_path / "ana.json").write_bytes(student.press("Save as a file").downloads.popitem()[1])
    files = tmp_path / "ana.json", room.save()
    for tab in (room.teacher, room.open_lab()):
        room.teacher = tab.do("open_dialog", name="collect").open(*files, action="add_files")
        if "Unlock" in tab.text("dialog"):
            tab.unlock()
        assert room.table("Right", "Notes") == [["Ana", "6 of 6", ""]]
        assert not tab.downloads


def test_carried_columns_are_in_no_link_or_file(room, tmp_path):
    rows = [
        ("id", "text", "label"),
        *((f"numbat{n}", f"day {n} was so", "ab"[n % 2]) for n in range(6)),
    ]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    (path := tmp_path / "rows.csv").write_text(text.getvalue())
    room.link = room.teacher.open(path).link()
    student = room.student().open(path)
    assert student.experiment.table.column("carried")
    room.paste(room.hand_in(student, "Ana"))
    assert room.table("Added", "Changed") == [["Ana", "0", "0"]]
    assert b"numbat" not in student.press("Save as a file").downloads.popitem()[1]
    assert b"numbat" not in room.save().read_bytes()


def test_a_files_name_keeps_the_students_name(room):
    room.link = room.teacher.set("brief.title", "A very long title " * 10).link()
    student = room.student()
    room.hand_in(student, "प्रिया Zoë")
    name, content = student.press("Save as a file").downloads.popitem()
    assert name.endswith("-प्रिया-zoë.logitlab.json")
    assert file.from_bytes(content).hand_in.name == "प्रिया Zoë"


def test_an_assignment_on_a_table_of_numbers(room, tmp_path):
    def rows(*points):
        return "width,height,kind\n" + "".join(f"{x},{y},{int(x > y)}\n" for x, y in points)

    given = [(1, 4), (2, 5), (1, 3), (5, 1), (4, 2), (6, 3)]
    for name, text in (("given", rows(*given)), ("test", rows((0, 6), (7, 1), (1, 7)))):
        (tmp_path / name).write_text(text)
    teacher = room.teacher.do("type_private_test", value="").open(tmp_path / "given")
    room.link = teacher.open(tmp_path / "test", action="open_private_test").link()
    room.paste(room.hand_in(room.student("8\t2\t1\n"), "Ana"))
    assert room.table("Added", "Changed", "Right", "Notes") == [["Ana", "1", "0", "3 of 3", ""]]
    pooled = teacher.do("open_pool").experiment.table
    assert pooled.columns[0].cells == (*(str(x) for x, _ in given), "8")


def test_the_table_downloads_as_a_workbook_in_which_text_stays_text(room):
    teacher = room.paste(room.work("=1+1", room.private_test, "7/10"))
    content = teacher.press("Download as a workbook").downloads["moods-class-results.xlsx"]
    head, row = openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()
    cells = {top.value: (cell.value, cell.data_type) for top, cell in zip(head, row, strict=True)}
    assert [cells[n] for n in ("Name", "Answer", "Added")] == [
        ("=1+1", "s"),
        ("7/10", "s"),
        (6, "n"),
    ]


def test_undo_over_the_link_asks_to_hand_in_again(room):
    student = room.student("sad: one\n")
    room.hand_in(student, "Ana")
    again(room, student, "sad: two\n")
    assert "Link to your work" not in student.do("undo").text("dialog")
    assert "Link to your work" in student.press("Get my link or file").text("dialog")
