"""Whatever a link's types allow, the Words and Learning tabs draw it, in finite numbers."""

import json
import random
import re

import pytest
from msgspec.structs import replace

from logitlab.experiment import link
from logitlab.experiment.document import MAX_WEIGHT, Brief, Display, Pin, Training, Weights, Words
from support.panel_lab import LEARNING_PANELS, WORDS_PANELS, experiment_of, noisy_sentences

PANELS = WORDS_PANELS + LEARNING_PANELS
SIZES = (0.0, 1e-300, 1.0, -1000.0, 1000.0, MAX_WEIGHT, -MAX_WEIGHT)
TERMS = ("cue0", "cue1", "word3", "cue0 word3", "missing", "", "a b c", "<b>")


def odd_experiment(seed):
    draw = random.Random(seed)
    pick = draw.choice
    experiment = pick(
        [
            experiment_of([("yes", "cue0"), ("no", "cue0"), ("no", "...")]),
            noisy_sentences(2, 80),
            noisy_sentences(2, 5),
            noisy_sentences(3, 9),
            noisy_sentences(11, 70),
        ]
    )

    def weights():
        def row():
            return tuple(pick(SIZES) for _ in range(experiment.score_count))

        return pick([None, Weights(row(), {term: row() for term in draw.sample(TERMS, 3)})])

    training = Training(
        stepwise=draw.random() < 0.7,
        step=pick([0, 1, 999]),
        batch=pick([0, 1, 3, 999]),
        rate=pick([0.0001, 1000]),
        epochs=2,
        penalised=pick([False, True]),
        start=pick(["zeros", "random", "best"]),
        by_hand=weights(),
    )
    display = Display(
        unfolded=PANELS,
        focus=pick(["kind2", "nobody"]),
        sentence=pick([1, 9999]),
        probe=pick([-100, 0, 100]),
        nudges=tuple(pick(SIZES) for _ in range(pick([0, 1, 20]))),
        search=pick(["", " ", "cue", "?", "(", "cue0 word3"]),
        word=pick(TERMS),
    )
    only = tuple(draw.sample(TERMS, pick([0, 0, 1, 2])))
    return replace(
        experiment,
        brief=pick([None, Brief(panels=PANELS)]),
        words=Words(pairs=pick([False, True]), only=only, min_count=pick([1, 999]) if only else 1),
        c=pick([0.001, 1000]),
        threshold=pick([0.001, 0.5, 0.999]),
        training=training,
        pinned=(kept := weights()) and Pin(kept),
        display=display,
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_every_panel_draws(open_lab, seed):
    lab = open_lab(link.to_fragment(odd_experiment(seed)))
    for tab, panels in (("words", WORDS_PANELS), ("learning", LEARNING_PANELS)):
        lab.set("display.tab", tab)
        for name in panels:
            assert lab.text(f"panel-{name}")
            assert not re.search(r"\b(nan|inf)\b", lab.text(f"panel-{name}"))
            for canvas in lab.find("canvas", f"panel-{name}"):
                picture = canvas[1]["picture"]
                # JSON writes a number that is not finite as null, which only a line may hold.
                markers = [layer for layer in picture["layers"] if layer["type"] == "points"]
                assert "null" not in json.dumps([picture["x"], picture["y"], markers])
                assert picture["x"]["low"] < picture["x"]["high"]
