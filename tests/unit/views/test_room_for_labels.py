"""Nothing in the main picture covers its words or its badges."""

from itertools import combinations

import numpy as np
import pytest

from logitlab.experiment import lessons
from support.panel_lab import fragment_showing, noisy_sentences

LETTER, LINE = 6.2, 12  # pixels, in the page's type


def things(picture, width):
    """(kind, left, right, bottom, top) in pixels, for a plot of this width."""

    def pixels(x, y):
        shares = [
            (v - a["low"]) / (a["high"] - a["low"])
            for v, a in ((x, picture["x"]), (y, picture["y"]))
        ]
        return shares[0] * width, shares[1] * width / picture["aspect"]

    for layer in picture["layers"]:
        if layer["type"] == "text" and layer["ink"] != "paper":
            (x, y), length = pixels(layer["x"], layer["y"]), LETTER * len(layer["text"])
            left = x + layer["dx"] - length * ["left", "center", "right"].index(layer["align"]) / 2
            yield (
                "words",
                left,
                left + length,
                y + layer["dy"] - LINE / 2,
                y + layer["dy"] + LINE / 2,
            )
        elif layer["type"] == "points" and (layer["shape"] or layer["ink"] == "paper"):
            kind, r = "point" if layer["shape"] else "badge", layer["radius"]
            for x, y in map(pixels, layer["x"], layer["y"]):
                yield kind, x - r, x + r, y - r, y + r


def assert_clear(picture):
    for width in (290, 490):
        found = list(things(picture, width))
        is_crowded = sum(thing[0] == "point" for thing in found) > 60
        for a, b in combinations(found, 2):
            if is_crowded and a[0] == "point":  # painted first, so it lies under the words
                continue
            if "words" in (a[0], b[0]) or a[0] == b[0] == "badge":
                assert a[2] <= b[1] or b[2] <= a[1] or a[4] <= b[3] or b[4] <= a[3], (a, b)
        assert all(left >= 0 and right <= width for k, left, right, *_ in found if k == "words")


@pytest.mark.parametrize("name", lessons.current_revisions())
def test_every_lesson_is_clear_as_it_opens_and_as_it_learns(open_lab, name):
    lab = open_lab(f"lesson={name}")
    assert_clear(lab.picture())
    for step in (1, 40):
        assert_clear(lab.do("seek", value=step).picture())


@pytest.mark.parametrize("name", ["example", "compare", "reviews", "softmax", "penguins"])
def test_every_region_finds_room_for_its_name(open_lab, name):
    lab = open_lab(f"lesson={name}")
    words = {layer.get("text") for layer in lab.picture()["layers"]}
    assert {f"says “{label}”" for label in lab.study.classes} <= words


def test_badges_on_one_spot_stand_apart(lab):
    picture = lab.score("\n".join(["I love a great party"] * 12)).picture()
    assert [thing[0] for thing in things(picture, 290)].count("badge") == 12
    assert_clear(picture)


def test_a_regions_name_never_strays_over_the_line(open_lab):
    lab = open_lab("lesson=aliens")
    for step in range(0, 60, 3):
        picture, field = lab.change("Timeline", step).picture(), lab.study.classifier
        texts = [t["text"] for t in picture["layers"] if t["type"] == "text"]
        boxes = [thing for thing in things(picture, 490) if thing[0] == "words"]
        assert "says “happy”" in texts
        unit = (picture["x"]["high"] - picture["x"]["low"]) / 490
        for text, (_, left, right, bottom, top) in zip(texts, boxes, strict=True):
            middle = np.array([[left + right, bottom + top]]) / 2 * unit + picture["x"]["low"]
            if text.startswith("says"):
                assert text == f"says “{lab.study.classes[field.predict(middle).item()]}”"


def test_a_tooltip_says_how_many_labels_it_leaves_out(open_lab):
    lab = open_lab(fragment_showing(noisy_sentences(6), "words"))
    assert "2 less likely labels" in lab.do("browse", by=1).text("tooltip")


def test_a_ties_sum_names_no_winner(lab):
    lab.type("up: rise\ndown: fall").score("rise fall")
    (total,) = (lab.words(p) for p in lab.find("p", "scores") if p[1].get("class") == "sum")
    assert total.endswith("→ a tie")
