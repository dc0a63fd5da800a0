"""The lessons in a browser, from the first to the last."""

from playwright.sync_api import expect

from logitlab.experiment.lessons import load_lesson
from logitlab.views.lessons import written_out
from logitlab.views.page.brief import lesson_names
from support import wait_ready


def test_a_student_walks_through_every_lesson(page, site_url):
    names, formulas_seen = lesson_names(), 0
    card, box = page.locator("article.brief"), page.get_by_label("Sentences to score")
    following = card.get_by_role("link", name="Next lesson")
    page.goto(f"{site_url}#lesson={names[0]}")
    for number, name in enumerate(names, start=1):
        lesson = written_out(load_lesson(name))
        expect(card).to_contain_text(f"Lesson {number} of {len(names)}")
        wait_ready(page)
        expect(card.get_by_role("heading", name=lesson.brief.title)).to_be_in_viewport()
        expect(card.locator(".task").first).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("alert")).to_have_count(0)

        answer = card.get_by_text(lesson.brief.answer.splitlines()[0])
        expect(answer).to_be_hidden()
        card.get_by_text("Show the answer").click()
        expect(answer).to_be_visible()
        for formula in card.locator("math").all():
            assert formula.evaluate("node => node instanceof MathMLElement")
            expect(formula).to_be_visible()
            formulas_seen += 1

        as_it_opened = box.input_value()
        assert all(sentence in as_it_opened for sentence in lesson.to_score.texts)
        box.fill("Something of my own")
        wait_ready(page)
        card.get_by_role("button", name="Back to the start").click()
        expect(box).to_have_value(as_it_opened)
        wait_ready(page)
        if number < len(names):
            following.click()
    expect(following).to_have_count(0)
    assert formulas_seen >= 4


def test_a_weight_takes_effect_as_it_is_typed(page, site_url):
    page.goto(f"{site_url}#lesson=compare")
    for word, weight in (("aack", "-2.00"), ("beep", "2.0")):
        box = page.get_by_role("spinbutton", name=word)
        wait_ready(page)
        box.select_text()
        box.press_sequentially(weight, delay=120)
        expect(box).to_have_value(weight)
    expect(page.get_by_text("Total log loss 0.399")).to_be_visible()
