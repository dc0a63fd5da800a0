"""Nothing goes out with an assignment that its teacher did not put in it."""

import pytest

from logitlab.experiment import link
from support.samples import PETS


def all_that_goes_out(room):
    teacher = room.teacher
    links = [link.from_link(address) for address in (teacher.link(), teacher.address.split("&")[0])]
    files = [teacher.do(do).downloads.popitem()[1] for do in ("save_file", "export_notebook")]
    return repr([links, files, room.save().read_text()])


@pytest.mark.parametrize("way", ["typed", "open_file_to_score", "open_test_file"])
def test_what_is_only_tried_stays_behind_however_it_is_worded(room, tmp_path, way):
    (path := tmp_path / "rows.txt").write_text("happy: a numbat sings\nsad: no numbat\n", "utf-8")
    teacher = room.teacher
    teacher.score("a numbat sings") if way == "typed" else teacher.open(path, action=way)
    room.teacher = teacher = teacher.reload().unlock()
    assert "numbat" in repr(teacher.experiment)
    assert "lovely day" in all_that_goes_out(room)
    assert "numbat" not in all_that_goes_out(room)


def test_rows_that_are_included_go_out_as_they_were_then(room, tmp_path):
    (path := tmp_path / "rows.txt").write_text("happy: a kite\nsad: a wasp\n", "utf-8")
    teacher = room.teacher.score("what a song").open(path, action="open_test_file")
    teacher.do("open_dialog", name="assignment tools").press("Include").press("Include")
    given = room.open(teacher.score("a numbat").link()).experiment
    assert (given.lines_to_score, given.test.texts) == (["what a song"], ("a kite", "a wasp"))
    assert "2 test rows, 1 to try" in teacher.do("open_dialog", name="teach").text("dialog")
    teacher.do("open_dialog", name="assignment tools").press("Leave out")
    assert not room.open(teacher.link()).experiment.to_score


def test_a_lesson_brings_its_own_rows_to_try_and_no_others(open_lab):
    lab = open_lab("lesson=fool")
    own = lab.experiment.lines_to_score
    assert own
    assert link.from_link(lab.score("a numbat").set_assignment().link()).lines_to_score == own


@pytest.mark.parametrize("with_sentences", [True, False])
def test_what_was_on_screen_goes_behind_the_password(lab, open_lab, with_sentences):
    lab.type(PETS + "\ncat: a quokka").score("a wombat").reload().set("c", 3)
    lab.set_assignment(with_sentences)
    stored = repr([lab.storage.index, lab.storage.files])
    assert [word for word in ("quokka", "wombat") if word in stored] == []
    later = open_lab(storage=lab.storage).unlock().do("open_dialog", name="drafts")
    rows = [row for row in later.find("li", "dialog") if "Teacher's" not in later.words(row)]
    later.use(next(node for node in later.walk(rows) if node[0] == "button"))
    assert (later.experiment.brief, later.experiment.table.texts[-1]) == (None, "a quokka")


def test_share_names_a_private_sentence_that_was_typed_into_the_data(room):
    teacher = room.teacher.type(room.starters + "happy: a warm cake")
    said = teacher.do("open_dialog", name="share").text("dialog")
    assert "a warm cake" in said
    assert "are left out" not in said


def test_an_assignment_starts_at_the_best_fit_and_the_overview_lists_what_is_added(lab):
    lab.type(PETS).do("seek", value=16).set_assignment()
    assert not lab.experiment.training.stepwise
    said = lab.do("seek", value=3).do("open_dialog", name="teach").text("dialog")
    assert "6 rows, training stopped at step 3" in said


def test_looking_around_leaves_the_link_as_it_was(room):
    teacher = room.teacher.set("display.tab", "quality").do("toggle_fold", name="roc")
    assert teacher.score("what a song").set("private.notes", "more").link() == room.link
