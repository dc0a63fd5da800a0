"""Descent and the learning rate."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.views.kit.numbers import decimal, general
from logitlab.views.lessons.telling import (
    Prose,
    losses,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    steps, slow = lesson.training.epochs, general(lesson.training.rate)

    def loss(**training: object) -> str:
        return decimal(losses(trained(lesson, **training)).mean(), 3)

    return Prose(
        text=[
            say(
                "You are on a foggy hill and want to reach the bottom. You cannot see it, but you "
                "can feel the slope. So you step downhill, and feel again."
            ),
            say(
                "That is gradient descent. On the map of the hill, your position is the weights, "
                "and your height is the mean log loss. Each step averages the nudges from all "
                "{count} sentences.",
                count=len(lesson.table),
            ),
            say(
                "The learning rate is the size of your stride. Will a longer one always get you "
                "down sooner?"
            ),
            say(
                "Eight sentences are Luis Serrano's. An AI made up the rest: they are "
                "model-written and model-labelled."
            ),
        ],
        try_this=[
            say(
                "Press Play and let all {steps} steps run. Then slide “Learning rate” to 1, and "
                "then to 10. Watch the path on the hill. Each rate's loss curve stays, to compare.",
                steps=steps,
            ),
        ],
        question=say(
            "Which rate did best: {slow}, 1 or 10? What went wrong with the other two?", slow=slow
        ),
        answer=[
            say(
                "All three start at a mean log loss of {start}. Rate 1 does best, and ends at "
                "{end}.",
                start=loss(),
                end=loss(step=steps, rate=1.0),
            ),
            say(
                "Rate {slow} shuffles along, and has only reached {reached}. Rate 10 leaps right "
                "over the valley and up the other side, again and again. Its loss shoots up past "
                "5 and never settles.",
                slow=slow,
                reached=loss(step=steps),
            ),
            say(
                "No rate reaches 0, because no straight line separates these happy and sad aliens."
            ),
        ],
    )
