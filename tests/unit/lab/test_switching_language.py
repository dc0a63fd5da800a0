"""Switching language, with a scrap of Spanish."""

import re

import pytest
from babel import Locale

from logitlab.base.language import speaking
from logitlab.experiment import lessons, link
from logitlab.site import SiteError
from logitlab.site.languages.compiling import compile_language, load_language, shipped_codes
from logitlab.site.languages.template import new_catalogue
from support.pseudo import pseudo_language

WORDS = {"yay": "bien", "ugh": "uf", "happy": "feliz", "sad": "triste"}


def reworded(text):
    return re.sub(r"\w+", lambda word: WORDS.get(word[0].lower(), word[0]), text)


def spanish(reword=reworded):
    catalogue = new_catalogue(Locale("es"), "")
    catalogue.add("Best fit", "Mejor ajuste")
    catalogue.add("Undo", "Deshacer")
    for name, revision in lessons.current_revisions().items():
        for text in lessons.messages_of(revision):
            catalogue.add(text, reword(text), context=lessons.message_context(name))
    return compile_language("es", catalogue)


@pytest.fixture
def tab(open_lab):
    def opened(fragment, language, languages=None):
        return open_lab(fragment, language=language, languages=languages or [spanish()])

    return opened


def chances(lab):
    return [sorted(card.values()) for card in lab.probabilities()]


def test_an_untouched_lesson_becomes_the_languages_own_and_back(tab):
    lab = tab("lesson=sigmoid", "en")
    english, numbers = lab.boxes.copy(), chances(lab)
    lab.choose_language("es")
    assert "feliz: bien, no homework!" in lab.boxes["type_sentences"]
    assert lab.experiment.training.by_hand.words == {"bien": (1.0,), "uf": (-1.0,)}
    assert chances(lab) == numbers
    assert "0,018" in lab.text("brief")
    assert (lab.address, lab.storage.index) == ("lesson=sigmoid", {})
    assert lab.choose_language("en").boxes == english


def test_a_mended_typo_leaves_the_labels_in_the_lessons_order(tab):
    lab = tab("lesson=sigmoid", "es")
    text = lab.boxes["type_sentences"]
    lab.type(text.replace("feliz", "felz", 1)).type(text)
    assert lab.experiment.classes == ("triste", "feliz")


def test_work_is_kept_and_a_switch_is_no_change_to_undo(tab):
    lab = tab("", "en")
    first = lab.boxes["type_sentences"]
    before = lab.type(first + "\nhappy: one of my own").experiment
    assert lab.choose_language("es").experiment == before
    assert "Mejor ajuste" in lab.text()
    assert lab.reload().experiment == before
    assert lab.do("undo").boxes["type_sentences"] == first


def test_a_link_keeps_its_senders_sentences_whatever_the_catalogue_says_later(tab):
    sender = tab("lesson=sigmoid", "es")
    fragment = sender.link().partition("#")[2]
    corrected = [spanish(lambda text: reworded(text).replace("bien", "genial"))]
    for reader in (tab(fragment, "en"), tab(fragment, "es", corrected)):
        assert reader.experiment == sender.experiment
        assert reader.probabilities() == sender.probabilities()


@pytest.mark.parametrize("name", lessons.current_revisions())
def test_every_lesson_keeps_its_rows_and_numbers_under_other_labels(tab, name):
    relabelled = [spanish(lambda text: WORDS.get(text, text))]
    english, other = tab(f"lesson={name}", "en"), tab(f"lesson={name}", "es", relabelled)
    assert other.experiment.classes == tuple(map(reworded, english.experiment.classes))
    assert other.study.fit.train_scores == pytest.approx(english.study.fit.train_scores)


@pytest.mark.parametrize("code", ["en", *shipped_codes()])
def test_every_lesson_opens_in_each_shipped_language(tab, code):
    languages = [load_language(code)]
    for name in lessons.current_revisions():
        lab = tab(f"lesson={name}", code, languages)
        assert (lab.state, lab.alerts()) == ("ready", []), name
        by_hand = lab.experiment.training.by_hand
        assert set(by_hand.words if by_hand else ()) <= set(lab.study.data.featurizer.names), name


def test_a_lesson_with_no_sentences_of_its_own_keeps_the_english():
    english = lessons.load_lesson("reviews")
    with speaking(pseudo_language()):
        assert lessons.load_lesson("reviews") == english


@pytest.mark.parametrize(
    ("reword", "fault"),
    [
        (lambda text: text.replace("Ugh, more rain\n", ""), "a line for each line"),
        (lambda text: "igual" if text in ("happy", "sad") else text, "the same translation"),
    ],
)
def test_lesson_data_that_does_not_line_up_stops_the_build(reword, fault):
    with pytest.raises(SiteError, match=fault):
        spanish(reword)


def test_an_assignment_fixes_the_students_language_and_not_the_teachers(tab):
    teacher = tab("", "en").set_assignment()
    teacher.do("open_dialog", name="assignment tools").change("Language of the page", "es")
    assert "Undo" in teacher.text("history")
    assert "Give your password" in teacher.reload().text("dialog")
    student = tab(link.to_fragment(teacher.experiment), "en")
    assert "Deshacer" in student.text("history")
    assert student.experiment.table == teacher.experiment.table
    student.do("open_address", fragment="lesson=sigmoid")
    assert "Undo" in student.text("history")
    assert student.experiment == lessons.load_lesson("sigmoid")


def test_a_language_that_cannot_be_loaded_is_said_and_can_be_tried_again(tab):
    lab = tab("", "en")
    files, lab.site_files = lab.site_files, {}
    assert "could not be loaded" in lab.choose_language("es").alerts()[0]
    assert "Best fit" in lab.text()
    lab.site_files = files
    assert "Mejor ajuste" in lab.choose_language("es").text()
    assert lab.alerts() == []


def test_switching_leaves_nothing_in_the_old_language(tab):
    pseudo = pseudo_language()
    for name in lessons.current_revisions():
        switched = tab(f"lesson={name}", pseudo.code, [pseudo]).choose_language("en")
        assert "⟦" not in str(switched.regions), name
