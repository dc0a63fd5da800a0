"""A label keeps its colour, its shape and its place, whatever happens to the others."""

import random

import pytest

from logitlab.views.kit import palette


def tally(lab):
    marked = [node for node in lab.find("bdi", "reading") if "marked" in node[1].get("class", "")]
    return [(lab.words(node), node[1]["class"]) for node in marked]


def lines(*labels):
    return "".join(f"{label}: about {label} {n}\n" for label in labels for n in "ab")


@pytest.mark.parametrize("seed", range(5))
def test_through_any_adding_merging_renaming_and_swapping(lab, open_lab, seed):
    draw = random.Random(seed)
    lab.type(lines(*draw.sample(["happy", "sad", "calm", "cross"], draw.randint(2, 4))))
    lab.score("about a")
    for number in range(8):
        before, new = tally(lab), f"{draw.choice('az')}{number}"
        old, other = (label for label, _ in draw.sample(before, 2))
        step = draw.choice(["add", "rename", "merge" if len(before) > 2 else "swap"])
        if step == "add":
            assert tally(lab.do("add_sentence", text=f"new {new}", label=new))[:-1] == before
        elif step == "rename":
            lab.do("rename_label", old=old, label=new)
            assert tally(lab) == [(new if name == old else name, look) for name, look in before]
        elif step == "merge":
            lab.do("rename_label", old=old, label=other)
            assert tally(lab) == [entry for entry in before if entry[0] != old]
        else:
            assert tally(lab.do("swap_classes")) == before
        looks = dict(tally(lab))
        assert len(set(looks.values())) == len(looks)
        for bar in lab.find("div", "scores", having="data-label"):
            assert bar[1]["class"].split()[1:3] == looks[bar[1]["data-label"]].split()[1:]
    assert tally(open_lab(lab.link().partition("#")[2])) == tally(lab)


def test_the_picture_and_its_legend_follow(lab):
    lab.type(lines("ant", "bee", "cat", "dog")).do("rename_label", old="ant", label="dog")
    marked = [layer["ink"] for layer in lab.picture()["layers"] if layer.get("shape")]
    assert [ink for ink in marked if ink.startswith("#")] == list(palette.COLOURS[1:4])
    (legend,) = (node for node in lab.find("ul", "picture") if node[1].get("class") == "legend")
    assert [
        f"colour-{n}" in key[1]["class"] for n, key in zip((1, 2, 3), legend[2], strict=False)
    ] == [True] * 3


def test_a_typo_that_is_fixed_leaves_no_trace(lab):
    before = lab.type(lines("happy", "sad")).experiment
    shown = tally(lab)
    assert tally(lab.type(lines("happy", "sad") + "hapy: oops\n"))[:2] == shown
    assert lab.type(lines("happy", "sad")).experiment == before
