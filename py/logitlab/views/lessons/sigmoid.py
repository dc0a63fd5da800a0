"""From step to sigmoid."""

import math

import numpy as np

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import sigmoid
from logitlab.views.kit.numbers import decimal, general, percent
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    made_up,
)


def prose(lesson: Experiment) -> Prose:
    cheer, groan = lesson.words.only

    def chance(score: float) -> float:
        return float(sigmoid(np.array(score)))

    return Prose(
        text=[
            say(
                "Can a computer tell happy from sad? This one keeps a score. Each “{cheer}” adds 1 "
                "and each “{groan}” adds −1. Those numbers are the words' weights.",
                cheer=cheer,
                groan=groan,
            ),
            say(
                "The step function makes a score into a verdict: happy from 0 up, sad below. But "
                "it sounds just as sure about one “{cheer}” as about four.",
                cheer=cheer,
            ),
            say(
                "The sigmoid smooths the step into a slope. It turns any score, z, into a "
                "probability, p, between 0 and 1. (The number e is about {e}.)",
                e=decimal(math.e, 1),
            ),
            formula("sigmoid"),
            made_up(),
        ],
        try_this=[
            say(
                "Slide “Try a score” from −4 to 4. The step jumps once, at 0. The sigmoid climbs "
                "all the way, from {low} through {middle} to {high}.",
                low=decimal(chance(-4), 3),
                middle=general(chance(0)),
                high=decimal(chance(4), 3),
            ),
        ],
        question=say(
            "A happy sentence scores −2. You change a weight, and now it scores −1. Which "
            "curve can tell that you helped?"
        ),
        answer=[
            say(
                "Only the sigmoid: it rises from {before} to {after}, or from {share_before} to "
                "{share_after} happy. The step says 0 both times.",
                before=decimal(chance(-2), 3),
                after=decimal(chance(-1), 3),
                share_before=percent(chance(-2)),
                share_after=percent(chance(-1)),
            ),
            say(
                "So the sigmoid does two jobs. It says how sure the model is, and it says "
                "“warmer” or “colder” after every small change. That is what lets a model learn."
            ),
        ],
    )
