"""The quality tab in the browser."""

import pytest
from playwright.sync_api import expect

from support import wait_ready

TRAINING = "\n".join(
    [f"spam: win cash prize{n}" for n in range(4)] + [f"ham: lunch today at{n}" for n in range(6)]
)
TEST = b"text,label\nwin cash,spam\nlunch today,ham\ntoday,ham\ncash cash win win,ham\nstray,\n"


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    wait_ready(page)


def panel(page, name):
    return page.locator(f"[data-region=panel-{name}]")


def open_tab(page, site_url, sentences):
    page.goto(site_url)
    wait_ready(page)
    page.get_by_role("textbox", name="Labelled sentences").fill(sentences)
    wait_ready(page)
    press(page, "How good is it?")


@pytest.fixture
def tested(page, site_url):
    open_tab(page, site_url, TRAINING)
    expect(panel(page, "accuracy")).to_contain_text("Not tested yet.")
    file = {"name": "test.csv", "mimeType": "text/csv", "buffer": TEST}
    page.get_by_label("Use a test file").set_input_files(file)
    wait_ready(page)
    return page


def test_a_wrong_label_in_a_test_file_is_found_and_fixed(tested):
    accuracy = panel(tested, "accuracy")
    expect(accuracy).to_contain_text("3 of 4 test rows right")
    expect(accuracy).to_contain_text("Line 6")
    press(tested, "1 wrong: labelled ham, model says spam")
    expect(accuracy.get_by_role("listitem").last).to_contain_text("cash cash win win")
    press(tested, "Relabel as")
    expect(accuracy).to_contain_text("4 of 4 test rows right")
    press(tested, "Remove the test file")
    expect(accuracy).to_contain_text("Not tested yet.")


def test_the_threshold_answers_to_the_keyboard(tested):
    for name in ("Move the threshold", "ROC curve", "cross-validation"):
        press(tested, name)
    slider = tested.get_by_role("slider", name="Threshold")
    slider.press("Home")
    wait_ready(tested)
    expect(slider).to_be_focused()
    expect(panel(tested, "threshold")).to_contain_text("right 1 of the 4 times")
    expect(panel(tested, "roc")).to_contain_text("false alarm on 3 of 3")
    expect(panel(tested, "folds")).to_contain_text("4 of 10 test rows right")
    expect(tested.get_by_role("img", name="Decision boundary")).to_have_count(1)


@pytest.mark.parametrize("n_classes", [7, 14])
def test_many_long_labels_fit_a_phone(new_page, site_url, n_classes):
    page = new_page(viewport={"width": 360, "height": 740})
    rows = [f"a_long_name_for_topic_{n % n_classes}: word{n % 9} text{n}" for n in range(100)]
    open_tab(page, site_url, "\n".join(rows))
    for name in ("confident mistakes", "ROC curve", "cross-validation", "wrong: labelled"):
        press(page, name)
    expect(
        panel(page, "mistakes").get_by_role("button", name="Another label").first
    ).to_be_visible()
    assert page.locator(".tab-panels").evaluate("tab => tab.scrollWidth <= tab.clientWidth")
