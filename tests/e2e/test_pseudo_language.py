"""In a language that is 40% longer, nothing is left in English and nothing is clipped."""

import inspect
import re

import pytest
from msgspec.structs import replace

from logitlab.experiment import lessons, link
from logitlab.experiment.document import Brief, Display, Training
from logitlab.experiment.edits import from_sentences
from logitlab.model import logistic
from logitlab.reading.table import Table
from logitlab.views.page.regions import DIALOGS
from logitlab.views.page.tabs import PANELS, TABS
from support import serve_folder, wait_ready
from support.pseudo import CODE
from support.samples import made_up_rows

NAMES = {"logit", "lab", "english", "pseudo", "espa", "fran", "ais", "deutsch", "png", "sigmoid"}
NOTE_PAINTED_WORDS = """{
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  window.painted = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    painted.push(text);
    fillText.call(this, text, ...place);
  };
}"""
LOOK = """() => {
  const texts = painted.splice(0), clipped = [];
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const element of document.querySelectorAll(".page *")) {
    if (element.closest("noscript, pre, code, math, textarea *, [translate=no]")) continue;
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
      texts.push(element.getAttribute(name) ?? "");
    }
    if (element.matches("select") && element.checkVisibility()) {
      pen.font = getComputedStyle(element).font;
      const shown = element.selectedOptions[0]?.text ?? "";
      const isTooWide = pen.measureText(shown).width > element.clientWidth;
      if (shown.includes("⟦") && isTooWide) clipped.push(shown);
    }
    for (const node of element.matches("textarea") ? [] : element.childNodes) {
      if (!(node instanceof Text)) continue;
      texts.push(node.data);
      if (!node.data.includes("⟦") || element.closest(".unseen")) continue;
      if (!element.checkVisibility()) continue;
      const range = new Range();
      range.selectNode(node);
      const text = range.getBoundingClientRect();
      for (let box = element; box && text.width; box = box.parentElement) {
        const { overflowX } = getComputedStyle(box), edge = box.getBoundingClientRect();
        const isMeantToScroll = /auto|scroll/.test(overflowX) && !box.matches(".column, dialog");
        if (isMeantToScroll) break;
        const isLimit = overflowX !== "visible" || box.matches("button, html");
        const isBeyond = text.right > edge.right + 1 || text.left < edge.left - 1;
        if (isLimit && isBeyond) clipped.push(node.data);
        if (box.matches("dialog")) break;
      }
    }
  }
  return [texts, clipped];
}"""
GO_TO = """fragment => new Promise(done => {
  addEventListener("hashchange", () => done(), {once: true});
  location.hash = fragment;
})"""
OPEN_DIALOG = """name => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dataset.dialog = name;
  button.click();
  button.remove();
}"""


def plain_words(text):
    """The pseudo-language has no plain letters, so these are English or the user's own."""
    return set(re.findall("[a-z]{3,}", text.lower()))


def words_in(experiment):
    data = [text for column in experiment.table.columns for text in (column.name, *column.cells)]
    return plain_words(" ".join([*data, *experiment.lines_to_score]))


def faults(page, own):
    wait_ready(page)
    texts, clipped = page.evaluate(LOOK)
    assert any("⟦" in text for text in texts)
    english = {f"in English: {text}" for text in texts if plain_words(text) - own - NAMES}
    return english | {f"clipped: {text}" for text in clipped}


def with_everything_open(n_classes, tab):
    rows = [(text, label.replace("kind", "k")) for text, label in made_up_rows(60, n_classes)]
    experiment = from_sentences(Table.of(*zip(*rows, strict=True)))
    unfolded = (*PANELS, "settings", "points")
    display = Display(tab.name, unfolded, word="w1x", cell=experiment.classes[:2])
    to_score = lessons.load_lesson("example").to_score
    training = Training(stepwise=True, step=9)
    return replace(experiment, to_score=to_score, display=display, training=training)


@pytest.mark.parametrize("width", [1366, 360])
def test_every_lesson_panel_and_dialog(new_page, pseudo_site_folder, width):
    page, found = new_page(locale=CODE, viewport={"width": width, "height": 768}), set()
    # The data's words. They add up, as a picture may be painted again just before it is replaced.
    own = words_in(lessons.load_lesson("example"))
    page.add_init_script(NOTE_PAINTED_WORDS)

    def look_at(experiment, fragment=None):
        page.evaluate(GO_TO, fragment or link.to_fragment(experiment))
        own.update(words_in(experiment))
        found.update(faults(page, own))

    with serve_folder(pseudo_site_folder) as url:
        page.goto(url)
        wait_ready(page)
        for n_classes in (2, 3):
            for tab in TABS:
                look_at(with_everything_open(n_classes, tab))
        task = replace(with_everything_open(2, TABS[0]), brief=Brief(title="T", question="Q?"))
        look_at(task)
        for name in DIALOGS:
            page.evaluate(OPEN_DIALOG, name)
            found.update(faults(page, own))
        for name in lessons.current_revisions():
            if name == "code":  # its text quotes Python
                own.update(plain_words(inspect.getsource(logistic)), ["outer", "push", "error"])
            if name in ("reviews", "fool", "meaning"):  # these quote sentences, which are data
                own.update(plain_words(" ".join(lessons.quoted_in(name))))
            look_at(lessons.load_lesson(name), f"lesson={name}")
    assert not found, "\n".join(sorted(found))
