import re

import pytest

from logitlab.experiment import lessons
from logitlab.experiment.document import Brief, Experiment, Private
from logitlab.export.figures import handout
from logitlab.export.figures.lesson import plan_handout
from logitlab.export.figures.sheet import to_pdf
from logitlab.reading.table import Table
from logitlab.site.lessons import write_lessons
from logitlab.views.kit.formulas import formulas
from logitlab.views.lessons import written_out
from logitlab.views.page.brief import lesson_names


@pytest.fixture
def printed(monkeypatch):
    """Make an experiment's handout, and give its PDF and the text that is drawn on it."""

    def make(experiment):
        pages = []
        monkeypatch.setattr(handout, "to_pdf", lambda s, t: pages.extend(s) or to_pdf(s, t))
        pdf = handout.handout_pdf(plan_handout(experiment, "name", "Logit Lab"))
        for page in pages:
            assert all(0 < text.get_position()[1] < 1100 for text in page.pen.texts)
        return pdf, " ".join(text.get_text() for page in pages for text in page.pen.texts)

    return make


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.mark.parametrize("name", lesson_names())
def test_a_lesson_fits_one_a4_page_without_its_answer(name, printed):
    lesson = written_out(lessons.load_lesson(name))
    pdf, text = printed(lesson)
    assert page_count(pdf) == 1
    assert re.search(rb"/MediaBox \[ 0 0 595\.\d+ 841\.\d+ \]", pdf)
    assert b"CreationDate" not in pdf
    for part in (lesson.brief.title, lesson.brief.try_this, lesson.brief.question):
        assert " ".join(part.split()) in text
    assert lesson.brief.answer[:40] not in text
    assert "[formula" not in text


def test_long_text_runs_on_and_only_our_formulas_are_mathematics(printed):
    text = "\n".join(f"[formula: {name}]" for name in formulas())
    text = f"{text}\nIt costs $\\oops{{$.\n{'word ' * 700}\n{'x' * 400}\nThe end."
    pdf, drawn = printed(Experiment(brief=Brief(title="$x$", text=text, question="Why?")))
    assert page_count(pdf) >= 2
    assert "It costs $\\oops{$." in drawn
    assert drawn.count("word") == 700
    assert "x" * 200 not in drawn
    assert "The end." in drawn


def test_a_teachers_handout_has_nothing_private(made_up, printed):
    private = Private(Table.of(("secretword",), ("yes",)), "secretnote")
    experiment = made_up(("no", "yes"), 8, private=private, brief=Brief(answer="secret"))
    pdf, text = printed(experiment)
    assert "secret" not in text
    assert "w1x" in text
    assert printed(experiment)[0] == pdf


def test_the_build_draws_a_handout_only_when_it_changes(made_up, save, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(handout, "handout_pdf", lambda h: drawn.append(h) or h.title.encode())
    for title in ("First", "Second"):
        drawn.clear()
        folder = tmp_path / title
        folder.mkdir()
        write_lessons(folder, [save(made_up(("no", "yes"), 8, brief=Brief(title=title)), "mine")])
        assert (folder / "mine.pdf").read_text() == title
        assert {path.stem for path in folder.glob("*.pdf")} >= set(lesson_names())
    assert len(drawn) == 1
