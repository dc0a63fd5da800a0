import pytest

from logitlab.analysis import study
from logitlab.app import drawing
from logitlab.app import lab as lab_module
from logitlab.base import work
from support.samples import PETS, as_lines, made_up_rows

MANY = as_lines(made_up_rows(6000, 3))


@pytest.fixture(autouse=True)
def pause_at_every_chance(monkeypatch):
    monkeypatch.setattr(lab_module, "SLICE_SECONDS", -1)
    monkeypatch.setattr(lab_module, "QUIET_SECONDS", -1)
    monkeypatch.setattr(work, "PAUSE_SECONDS", 0)


@pytest.fixture
def many_file(tmp_path):
    path = tmp_path / "many.tsv"
    path.write_text(MANY)
    return [{"name": path.name, "path": str(path)}]


def advance_until(lab, doing):
    while doing not in lab.text("progress"):
        assert lab.advance(), f"never reported “{doing}”"


def test_the_newest_input_wins(lab):
    lab.send("type_sentences", value=MANY)
    advance_until(lab, "best fit")
    assert len(lab.reload().experiment.table) == 6000  # stored before the fit ends
    assert lab.type(PETS).study.classes == ("cat", "dog")
    assert lab.text("progress") == ""


@pytest.mark.parametrize("stage", ["Reading the file", "Counting", "best fit"])
def test_cancelling_a_file_brings_back_the_earlier_work(lab, many_file, stage):
    lab.type(PETS).send("open_files", files=many_file)
    advance_until(lab, stage)
    lab.send("type_to_score", value="It barks")
    lab.press("Cancel")
    assert lab.boxes == {"type_sentences": PETS, "type_to_score": "It barks"}
    assert (lab.state, lab.study.classes) == ("ready", ("cat", "dog"))


@pytest.mark.parametrize("stage", ["Reading", "best fit"])
def test_cancelling_a_paste_keeps_it_and_can_carry_on(lab, stage):
    lab.send("type_sentences", value=MANY)
    advance_until(lab, stage)
    lab.press("Cancel")
    assert (lab.boxes["type_sentences"], lab.find("canvas")) == (MANY, [])
    assert len(lab.press("Carry on").experiment.table) == 6000


def test_settings_do_not_read_or_split_the_text_again(lab, many_file, monkeypatch):
    lab.score("").do("open_files", files=many_file)
    corpus, before = lab.study.data.corpus, lab.study.classifier
    monkeypatch.delattr("logitlab.app.sources.read_file")
    assert lab.set("c", 0.1).study.classifier is not before
    assert lab.set("words.pairs", True).study.data.corpus is corpus


def test_scoring_during_a_fit_does_not_start_it_again(lab, many_file, monkeypatch):
    lab.send("open_files", files=many_file)
    advance_until(lab, "best fit")
    monkeypatch.delattr(study.model, "fitting")
    assert len(lab.score("w1x").probabilities()) == 1


def test_a_job_that_would_not_fit_in_memory_is_refused(lab, monkeypatch):
    monkeypatch.setattr(study, "MAX_MEMORY_BYTES", 100_000)
    assert "MB of memory" in lab.type(MANY).alerts()[0]
    assert "Settings" in lab.text("settings")


def test_the_idle_rehearsal_ends_and_leaves_no_trace(lab):
    before = lab.experiment, lab.study, sorted(lab.folder.rglob("*"))
    assert 2 < sum(1 for _ in iter(lab.lab.idle, False)) < 20_000
    assert (lab.experiment, lab.study, sorted(lab.folder.rglob("*"))) == before


def test_a_long_fit_is_drawn_on_its_way_and_ends_as_if_it_had_not_been(open_lab, monkeypatch):
    text = as_lines(made_up_rows(9000, 3))
    unwatched = open_lab().type(text)
    monkeypatch.setattr(drawing, "FIRST_GLIMPSE_SECONDS", -1)
    lab = open_lab()
    lab.state = ""
    lab.send("type_sentences", value=text)
    while "Still learning" not in lab.text("picture"):
        assert lab.advance()
    assert lab.state == ""
    assert not lab.find("canvas", "picture", having="data-pointer")
    while lab.advance():
        pass
    assert lab.regions["picture"] == unwatched.regions["picture"]
    assert (lab.study.classifier.weights == unwatched.study.classifier.weights).all()


def test_a_typed_sentence_is_answered_before_the_picture_is_drawn(lab):
    before = lab.score("a lovely").regions["picture"]
    lab.send("type_to_score", value="an awful day")
    while "awful" not in lab.text("scores-cards"):
        assert lab.advance()
    assert lab.regions["picture"] == before
    while lab.advance():
        pass
    assert lab.regions["picture"] != before


def test_nothing_of_the_last_work_stands_beside_a_new_fit_and_cancel_brings_it_all_back(
    lab, many_file, monkeypatch
):
    monkeypatch.setattr(drawing, "FIRST_GLIMPSE_SECONDS", -1)
    boxes, said = dict(lab.boxes), lab.text("reading")
    lab.send("open_files", files=many_file)
    advance_until(lab, "best fit")
    assert "6,000" in lab.text("reading")
    assert (lab.text("scores"), lab.text("headline")) == ("", "")
    lab.press("Cancel")
    assert (lab.boxes, lab.text("reading")) == (boxes, said)
