import base64
import zlib

import pytest

from logitlab.experiment import file, lessons, link
from logitlab.views.page.tabs import PANELS


def boxes(lab):
    return [node[1].get("value") for node in lab.find("textarea", "dialog")]


def private_screen(room):
    return room.teacher.do("open_dialog", name="assignment private")


def saved(lab, folder):
    name, content = lab.downloads.popitem()
    (folder / name).write_bytes(content)
    return folder / name


def inflated(address):
    """A link's bytes, read without our reader, which would drop the private part itself."""
    head, _, data = address.rpartition("#")[2].partition("=")
    dictionary = lessons.revision_bytes(
        head[len("v3") :].removeprefix(".work").lstrip(".") or "blank.1"
    )
    return zlib.decompressobj(zdict=dictionary).decompress(
        base64.urlsafe_b64decode(data.removesuffix(link.AT_WORK) + "==")
    )


def test_private_text_can_be_read_in_no_link_or_file(room):
    teacher = private_screen(room)
    teacher.change("Private test sentences", room.private_test + "numbat with no label")
    teacher.press("Done")
    preview = teacher.find("a", "dialog")[0][1]["href"]
    teacher.press("Save my teacher's copy")
    name, own = teacher.downloads.popitem()
    assert name == "TEACHER-ONLY-moods.logitlab.json"

    student = room.student("happy: a warm cake\n")
    handed = room.hand_in(student, "Ana")
    links = [preview, teacher.link(), teacher.address, handed, student.address]
    files = [teacher.do("save_file").downloads.popitem()[1]]
    files.append(student.press("Save as a file").downloads.popitem()[1])
    room.paste(handed).press("Pool their sentences").press("Pool 5 sentences")
    links.append(teacher.link())
    assert teacher.address == link.AT_WORK
    files.append(teacher.do("save_file").downloads.popitem()[1])

    for secret in (b"quokka", b"wombat", b"numbat"):
        for content in [*map(inflated, links), *files, own]:
            assert b"happy" in content
            assert secret not in content


def test_the_teachers_copy_opens_again_next_year(room, tmp_path):
    room.teacher.do("open_dialog", name="teach").press("Save my teacher's copy")
    path = saved(room.teacher, tmp_path)
    for action in ("open_files", "open_teachers_copy", "add_files"):
        assert (
            room.open_lab().open(path, action=action).unlock().lab.context.workspace.record.copy
            == room.teacher.lab.context.workspace.record.copy
        )


def test_the_students_file_is_not_taken_for_the_teachers_copy(room, tmp_path):
    path = saved(room.teacher.do("save_file"), tmp_path)
    lab = room.open_lab().do("open_dialog", name="teach").open(path, action="open_teachers_copy")
    assert "is not a teacher's copy" in lab.text("dialog")
    assert lab.experiment.brief is None


def test_a_lessons_answer_moves_to_the_notes(open_lab):
    lab = open_lab("lesson=aliens").do("open_dialog", name="teach")
    lesson = lab.experiment.brief
    lab.press("Start from this lesson").lock()
    shared = link.from_link(lab.link())
    assert lesson.answer in lab.experiment.private.notes
    assert (shared.brief.kind, shared.brief.answer) == ("assignment", "")
    assert lesson.try_this in shared.brief.text
    assert shared.brief.panels == lesson.panels
    assert len(lab.link()) < 1000  # its prose is spelled out, and its rows cost next to nothing


def test_back_to_the_start_keeps_the_name_and_the_answer(room):
    student = room.student("sad: cold soup\n")
    room.hand_in(student, "Ana", "soup")
    signed = student.experiment.hand_in
    back = student.press("Back to the start").experiment
    assert (len(back.table), back.hand_in, student.layout) == (4, signed, "student")


def test_students_start_from_what_was_last_shared(room):
    room.teacher.type(room.starters + "sad: cold soup\n")
    student = room.open(room.teacher.link()).type("happy: yes\nsad: no\n")
    assert len(student.press("Back to the start").experiment.table) == 5


def test_an_assignment_with_no_sentences_and_fixed_labels(lab, open_lab):
    lab.do("open_dialog", name="teach").press("Start with no sentences").lock().press("Next")
    lab.change("Labels to use", "cats,  Dogs; CATS,")
    assert boxes(lab) == [None]  # nothing is written into it while it is being typed in
    student = open_lab(lab.link().partition("#")[2])
    assert not student.experiment.table
    assert not student.experiment.to_score
    assert "Use these labels: cats and Dogs" in student.text("brief")
    assert student.type("cats: purr\ndogs: woof").experiment.classes == ("cats", "Dogs")
    student.type("cats: purr\nfish: blub\ndogs: woof")
    assert (student.state, student.experiment.classes) == ("ready", ("cats", "Dogs"))
    assert "fish" in student.text("reading")


def test_fixed_labels_always_cover_the_teachers_sentences(room):
    teacher = room.teacher.do("open_dialog", name="assignment tools").change("Fix the", True)
    teacher.change("Any more labels", "angry, HAPPY")
    assert set(teacher.experiment.brief.fixed_labels) == {"happy", "sad", "angry"}
    teacher.change("Any more labels", "x" * 101)
    assert "at most 100 characters" in teacher.text("dialog")
    assert teacher.change("Fix the", False).experiment.brief.fixed_labels == ()


def test_students_see_the_chosen_tools(room):
    teacher = room.teacher.do("open_dialog", name="assignment tools")
    teacher.change(str(PANELS["accuracy"].title), True).change("Settings, and", False)
    student = room.open(teacher.link())
    assert str(PANELS["accuracy"].title) in student.text("side")
    assert (student.text("tabs"), student.text("settings")) == ("", "")
    teacher.do("open_dialog", name="assignment tools").choose(
        "Explore: every tool, under its usual tab"
    )
    assert "Learning" in room.open(teacher.link()).text("tabs")


@pytest.mark.parametrize(
    "typed", ["happy: one\n\n  SAD:two \nno label here\nsa", "just words", '{"broken', " \n"]
)
def test_typed_test_text_is_kept_as_it_is(room, typed):
    teacher = private_screen(room).change("Private test sentences", typed)
    assert boxes(teacher)[0] == typed
    assert boxes(teacher.reload().unlock().do("open_dialog", name="assignment private"))[0] == typed
    assert "lovely sunshine quokka" not in teacher.experiment.private.test.texts


def test_the_test_reports_what_would_make_it_unfair(room):
    typed = "happy: What a lovely DAY\nsad: two\nsadd: three\nno label here\n"
    said = private_screen(room).change("Private test sentences", typed).text("dialog")
    assert "1 line not used" in said
    assert "Line 4" in said
    assert "lacks the label sadd" in said
    assert "already get 1 of these" in said


@pytest.mark.parametrize("has_labels", [True, False])
def test_a_typo_in_the_test_is_mended_by_one_press(room, has_labels):
    typed = "happy: one\n\nhappy:  two\nsad: three\n{}: four\nunfinished"
    if not has_labels:
        room.teacher.type("")
    teacher = private_screen(room).change("Private test sentences", typed.format("hapy"))
    assert "Is hapy a typo?" in teacher.text("dialog")
    assert "lacks" not in teacher.text("dialog")
    teacher.press("Change it to happy")
    assert boxes(teacher)[0] == typed.format("happy")
    assert teacher.experiment.private.test.labels == ("happy", "happy", "sad", "happy")
    assert "typo" not in teacher.text("dialog")
    assert boxes(teacher.do("undo").do("open_dialog", name="assignment private"))[0].count("hapy")


def test_renaming_a_label_keeps_the_unfinished_lines_of_the_test(room):
    typed = "{}: one\nunfinished\nsad: two\n"
    teacher = private_screen(room).change("Private test sentences", typed.format("happy"))
    teacher.do("rename_label", old="happy", label="glad")
    assert teacher.experiment.private.typed == typed.format("glad")


def test_a_file_adds_to_the_typed_test(room, tmp_path):
    teacher = private_screen(room).change(
        "Private test sentences", "sad: one\nsad: two\nunfinished"
    )
    path = tmp_path / "test.csv"
    path.write_text("text;label\nfine day;HAPPY\nlabel is missing;\nbad day;sad\n")
    for _ in range(2):
        teacher.open(path, action="open_private_test")
        test = teacher.experiment.private.test
        assert test.texts == ("one", "two", "fine day", "bad day")
        assert test.labels == ("sad", "sad", "happy", "sad")
        assert boxes(teacher)[0].endswith("\nunfinished")
        assert "Its line 3 was not used" in teacher.text("dialog")


def test_a_file_that_cannot_be_the_test_changes_nothing(room, tmp_path):
    teacher, path = private_screen(room), tmp_path / "test.csv"
    before = teacher.experiment
    rows = "".join(f"sentence number {n},{'happy' if n % 2 else 'sad'}\n" for n in range(5001))
    for content, said in ((b"", "was not opened"), (rows.encode(), "up to 5,000 rows")):
        path.write_bytes(content)
        assert said in teacher.open(path, action="open_private_test").text("dialog")
        assert teacher.experiment == before


def test_its_sentences_can_be_used_alone_and_it_is_then_locked(room):
    before = room.teacher.score("lovely sunshine quokka").experiment
    teacher = room.teacher.do("open_dialog", name="teach").press("Use its data alone")
    alone = teacher.do("undo").experiment
    assert (alone.brief, alone.private, alone.table) == (None, None, before.table)
    assert not alone.to_score
    assert teacher.unlock().experiment == before


def test_three_presets_stand_for_the_tools(room):
    def tools():
        radios = [n[1] for n in teacher.find("input", "dialog") if n[1]["type"] == "radio"]
        return [bool(radio.get("checked")) for radio in radios], teacher.experiment.brief.panels

    teacher = room.teacher.do("open_dialog", name="assignment tools")
    assert tools() == ([True, False, False], ("settings", "words"))
    teacher.choose("Watch it learn: also training step by step")
    assert tools() == ([False, True, False], ("settings", "words", "training", "descent"))
    teacher.choose("Explore: every tool, under its usual tab").change("The matrices", False)
    assert tools() == (
        [False] * 3,
        ("settings", "training", *(p for p in PANELS if p != "matrices")),
    )
    (folded,) = teacher.find("details", "dialog")
    assert teacher.words(folded).startswith(f"Your own choice: {len(PANELS) + 1} tools")


def test_handing_in_needs_a_name_and_tells_what_is_missing(room):
    student = room.student("no label here\nsad:\n").do("open_dialog", name="hand-in")
    assert "Type your name first" in student.sign_in(" ").text("dialog")
    assert "4 or more digits" in student.sign_in("Zoë", "12a4").text("dialog")
    student.sign_in("Zoë").press("Get my link or file")
    assert "not answered the question" in student.text("dialog")
    assert "1 line was not used" in student.text("dialog")
    assert "1 row has no label yet" in student.text("dialog")
    name, content = student.press("Save as a file").downloads.popitem()
    assert (name, file.from_bytes(content).hand_in.name) == ("moods-zoë.logitlab.json", "Zoë")


def test_long_work_leads_with_the_file(room):
    student = room.student("".join(f"sad: {n * 7919:x} {n**3}\n" for n in range(400)))
    room.hand_in(student, "Ana")
    said = student.text("dialog")
    assert said.index("Send it as a file") < said.index("too long for most chat")


def test_a_mistyped_label_is_counted_once_at_hand_in(room):
    room.link = room.teacher.do("fix_labels", value=True).link()
    student = room.student("hapy: a warm cake\n")
    room.hand_in(student, "Ana")
    assert "1 row has no label yet." in student.text("dialog")
    assert "not used" not in student.text("dialog")
