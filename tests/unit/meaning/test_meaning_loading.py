"""What is fetched and encoded, and when; and what is left when that fails."""

import pytest

from logitlab.features.meaning import encoder as encoding
from logitlab.features.meaning.encoders import FIRST_PARTS
from support.driver import Driver
from support.meaning import FRESH, lines_of


def newly_encoded(lab, act):
    before = lab.network.sentences
    act()
    return lab.network.sentences - before


def until(lab, is_reached):
    while not is_reached():
        assert lab.advance()


def test_only_the_scripts_in_use_are_fetched(meaning):
    assert meaning.network.asked == list(FIRST_PARTS)
    assert meaning.score("Привет").network.asked == [*FIRST_PARTS, "cyrillic"]


def test_each_sentence_is_encoded_once(meaning):
    assert meaning.network.sentences == 16
    assert newly_encoded(meaning, lambda: meaning.type(lines_of() + "kind: Well done")) == 1
    assert not newly_encoded(meaning, lambda: meaning.do("undo").do("redo").set("c", 10))
    assert not newly_encoded(meaning, lambda: meaning.choose("Words").choose("Meaning"))
    assert newly_encoded(meaning, lambda: meaning.score("Lovely work")) == 3

    again = meaning.reload()
    assert (again.probabilities(), again.network.sentences) == (meaning.probabilities(), 0)
    assert newly_encoded(again, lambda: again.score("Lovely work\nBravo")) == 1


def test_typing_key_by_key_ends_as_pasting_does(meaning, open_lab):
    line = "mean: Get lost"
    for end in range(1, len(line) + 1):
        meaning.send("type_sentences", value=lines_of() + line[:end])
        meaning.advance()
    pasted = open_lab().type(lines_of() + line).choose("Meaning").score(FRESH[0])
    (card,) = meaning.score(FRESH[0]).probabilities()
    assert pasted.probabilities() == [pytest.approx(card, abs=1e-5)]


def test_a_link_fetches_it_at_once_and_gives_the_senders_numbers(meaning, open_lab):
    sent = meaning.score("\n".join(FRESH)).probabilities()
    opened = open_lab(meaning.link().partition("#")[2])
    assert opened.probabilities() == [pytest.approx(card, abs=1e-5) for card in sent]


def test_the_worker_ends_when_meaning_is_off(meaning):
    assert meaning.network.workers == 1
    assert meaning.choose("Words").network.workers == 0
    assert not list((meaning.folder / "meaning").iterdir())
    assert meaning.do("undo").score("Bravo").network.workers == 1


def test_a_download_shows_its_size_and_can_be_cancelled(lab, monkeypatch):
    monkeypatch.setattr("logitlab.app.lab.QUIET_SECONDS", 0)
    lab.type(lines_of()).send("set_field", path="words.encoder", value="minilm-1")
    lab.send("type_sentences", value=lines_of() + "kind: Bravo")
    until(lab, lambda: "Downloading Meaning: 3 of 31 MB" in lab.text("progress"))
    lab.press("Cancel")
    assert (lab.experiment.reads_meaning, lab.state, lab.network.workers) == (False, "ready", 0)
    assert lab.experiment.table.texts[-1] == "Bravo"
    assert (lab.press("Carry on").experiment.reads_meaning, lab.state) == (True, "ready")


def test_a_script_that_fails_to_come_costs_only_the_cards(meaning):
    meaning.network.failing = {"cyrillic": "unreachable"}
    (alert,) = meaning.score("Привет").alerts()
    assert "another script" in alert
    assert (meaning.state, bool(meaning.picture())) == ("ready", True)
    meaning.network.failing = {}
    assert len(meaning.press("Try again").probabilities()) == 1


def test_a_comparison_that_fails_can_be_tried_again(lab):
    lab.network.failing = {"network": "unreachable"}
    (alert,) = lab.set("display.tab", "quality").set("display.unfolded", ["meaning"]).alerts()
    assert alert.startswith("Meaning could not be downloaded")
    lab.network.failing = {}
    assert "They disagree on" in lab.press("Try again").text("panel-meaning")


def test_a_comparison_that_is_cancelled_leaves_words_working(lab):
    lab.network.failing = {"network": "unreachable"}
    lab.set("display.tab", "quality").set("display.unfolded", ["meaning"]).send("carry_on")
    lab.network.failing = {}
    until(lab, lambda: lab.network.asked.count("network") == 2)
    asked = len(lab.do("cancel").network.asked)
    assert len(lab.score("A fine day").probabilities()) == 1
    assert len(lab.network.asked) == asked


@pytest.mark.parametrize(
    ("failing", "said"),
    [
        ({"network": "unreachable"}, "Check your connection"),
        ({"latin": "absent"}, "published without Meaning"),
        ({"runtime-js": "unprepared"}, "Its terminal says why"),
        ({0: "crashed"}, "too little memory"),
    ],
)
def test_a_failure_is_explained_and_costs_nothing(lab, failing, said):
    by_words = lab.type(lines_of()).probabilities()
    lab.network.failing = failing
    (alert,) = lab.choose("Meaning").alerts()
    assert said in alert
    assert (lab.state, lab.boxes["type_sentences"]) == ("error", lines_of())
    assert lab.choose("Words").probabilities() == by_words

    assert lab.choose("Meaning").alerts() == [alert]
    lab.network.failing = {}
    assert (lab.press("Try again").state, lab.alerts()) == ("ready", [])


@pytest.mark.parametrize("failing", [{}, {1: "crashed"}])
def test_a_long_job_says_its_time_and_takes_a_second_worker(meaning, monkeypatch, failing):
    monkeypatch.setattr("logitlab.app.lab.QUIET_SECONDS", 0)
    monkeypatch.setattr(encoding, "_LONG_JOB_PIECES", 50)
    monkeypatch.setattr(encoding, "_USUAL_PIECES_A_SECOND", 10)
    meaning.network.failing = failing
    meaning.send("type_to_score", value="\n".join(f"It is number {n}" for n in range(60)))
    until(meaning, lambda: "Reading for meaning: about" in meaning.text("progress"))
    assert meaning.network.sentences < 16 + 10
    while meaning.advance():
        pass
    assert (meaning.state, len(meaning.chart.scored)) == ("ready", 60)
    assert (meaning.network.most_workers, meaning.network.workers) == (2, 1)
    assert meaning.network.sentences == 16 + 60


def test_too_many_rows_are_refused_before_any_download(tmp_path, monkeypatch):
    monkeypatch.setattr(encoding, "MAX_SENTENCES", 15)
    lab = Driver(tmp_path).type(lines_of()).choose("Meaning")
    (alert,) = lab.alerts()
    assert "Meaning reads up to 15 rows" in alert
    assert not lab.network.asked


def test_deleting_the_drafts_deletes_the_vectors(meaning):
    assert any(name.startswith("vectors") for name in meaning.storage.index)
    meaning.do("open_dialog", name="drafts")
    assert "vectors" not in meaning.text("dialog")
    meaning.press("Delete all drafts")
    assert not meaning.storage.files
    assert not meaning.reload().storage.files
