"""Three classes and softmax."""

import math

import numpy as np

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import probabilities
from logitlab.views.kit.numbers import decimal
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    made_up,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    study, row = trained(lesson), lesson.display.sentence
    nudges = np.array([[0, 0, 0], [0, 3, 0]])
    before, after = probabilities(study.fit.train_scores[row] + nudges)[:, 0]
    return Prose(
        text=[
            say(
                "Food, sport or weather? With three labels, one score is not enough. So each "
                "label gets its own weights, and its own score, z."
            ),
            say(
                "Softmax makes the scores share one cake. First it raises e (about {e}) to the "
                "power of each score, which makes them all positive. Then each label gets its "
                "share of the total.",
                e=decimal(math.e, 1),
            ),
            formula("softmax"),
            say("The biggest score gets the biggest slice, and the slices always add up to 100%."),
            made_up(),
        ],
        try_this=[
            say(
                "Follow “{sentence}”. Slide the nudge for “{label}” up to +3, and watch the "
                "table's column “Its share”.",
                sentence=study.data.train.text(row),
                label=lesson.classes[1],
            ),
        ],
        question=say(
            "You did not touch the scores of food and weather. Why did their shares fall?"
        ),
        answer=[
            say(
                "There is only one cake. A bigger score for sport makes the total bigger, so the "
                "others' shares shrink: food falls from {before} to {after}.",
                before=decimal(before, 3),
                after=decimal(after, 3),
            ),
            say(
                "That is what softmax adds: the labels compete. Three separate sigmoids would "
                "ignore each other, and need not add up to 100%."
            ),
            say(
                "Learning works as before. The loss looks at the true label's slice, and is now "
                "called cross entropy."
            ),
            formula("cross-entropy"),
        ],
    )
