"""Whatever is pressed, in whatever order, the lab answers, and its address matches its screen."""

import random

import pytest

from logitlab.experiment import link
from logitlab.experiment.spelling import for_sharing
from logitlab.views.page.brief import lesson_names
from logitlab.views.page.regions import is_apart_from_scoring
from support.driver import PASSWORD
from support.samples import PETS, as_lines, made_up_rows

TEXTS = (
    *("", " ", "yes", "no labels here", "one: label\none: only", "a: ...\nb: !!!", "x: a\ny: b"),
    *(
        PETS,
        PETS + "\nbird: It sings\nstray",
        "up: aa bb\ndown: bb bb\nflat: aa",
        "猫 👩‍🔬 w1x w2x",
    ),
    *(as_lines(made_up_rows(count, classes)) for count, classes in ((60, 2), (9, 3), (70, 12))),
)
NUMBERS = ("", "0", "1", "2", "-1", "0.5", "7", "1e400", "1e12")
DIALOGS = ("teach", "export", "share", "drafts")


def any_action(lab, draw, folder):
    """One thing that the page as it stands could send."""
    in_dialog = lab.find(region="dialog", having="action")
    controls = in_dialog or lab.find(having="action")
    if not in_dialog and (not controls or draw.random() < 0.25):
        return any_standing_action(lab, draw, folder)
    tag, props, children = draw.choice(controls)
    kind, action = props.get("type"), props["action"]
    if kind == "file":
        return action | {"files": any_file(draw, folder)}
    if props.get("data-takes") == "password":
        return action | {"password": PASSWORD}
    if tag == "select":
        return action | {"value": draw.choice(children)[1]["value"]}
    if kind == "range":
        return action | {"value": str(draw.choice([props["min"], props["max"], props["value"]]))}
    if kind == "checkbox" or "copy" in props:
        return action | {"value": not props.get("checked")}
    if tag in ("input", "textarea") and kind != "radio":
        texts = NUMBERS if kind == "number" else (*TEXTS, f"{lab.site}#{lab.address}")
        return action | {"value": draw.choice(texts)}
    return action


def any_standing_action(lab, draw, folder):
    spot = {"x": draw.uniform(-0.4, 3), "y": draw.uniform(-0.4, 3)}
    pointing = [{"do": name, **spot, "reach": 0.3} for name in ("click", "hover", "grab")]
    return draw.choice(
        [
            {"do": "type_sentences", "value": draw.choice(TEXTS)},
            {"do": "type_to_score", "value": draw.choice(TEXTS)},
            {"do": "open_files", "files": any_file(draw, folder)},
            {"do": "open_address", "fragment": f"lesson={draw.choice(lesson_names())}"},
            {"do": "open_dialog", "name": draw.choice(DIALOGS)},
            {"do": "tick", "seconds": 0.1},
            *([*pointing, {"do": "drag", **spot}, {"do": "release"}] if lab.chart else []),
        ]
    )


def any_file(draw, folder):
    path = folder / f"{draw.random()}.txt"
    path.write_text(draw.choice(TEXTS), encoding="utf-8")
    return [{"name": path.name, "path": str(path)}]


def assert_nothing_is_stale(lab):
    """A region that was spared a drawing shows what a fresh one would."""
    if lab.playing:
        return
    spared = {name: lab.regions[name] for name in lab.regions if is_apart_from_scoring(name)}
    lab.lab.context.outbox.keep_only(set())
    lab.do("tick", seconds=0)
    assert spared == {name: lab.regions[name] for name in spared}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(10))
def test_any_sequence_of_actions(open_lab, tmp_path, request, seed):
    """The first eight are on a site without Meaning, and the others begin with it."""
    draw = random.Random(seed)
    lab = open_lab() if seed < 8 else open_lab(encoder=request.getfixturevalue("encoder"))
    lab.choose("Words" if seed < 8 else "Meaning")
    for _ in range(80):
        action = dict(any_action(lab, draw, tmp_path))
        lab.send(action.pop("do"), **action)
        if draw.random() < 0.2:  # an impatient user, who acts on the page as it was
            action = dict(any_action(lab, draw, tmp_path))
            lab.send(action.pop("do"), **action)
        while lab.advance():
            pass
        assert lab.state == "ready" or lab.alerts()
        assert_nothing_is_stale(lab)
        is_spelled_out = lab.address and not link.lesson_name(lab.address)
        if is_spelled_out and lab.state == "ready" and not lab.lab.context.workspace.owner:
            assert link.from_link(lab.address) == for_sharing(lab.experiment)
    lab.do("pause").do("release")
    again = lab.reload()
    kept = lab.experiment if lab.draft else for_sharing(lab.experiment)  # all drafts were deleted
    assert (again.unlock() if lab.kept["is_teachers"] else again).experiment == kept
