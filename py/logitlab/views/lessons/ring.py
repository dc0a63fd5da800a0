"""The second part of the lesson on curves."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.views.lessons.curves import gain, made_up_plants
from logitlab.views.lessons.telling import Prose


def prose(lesson: Experiment) -> Prose:
    return Prose(
        text=[
            say(
                "These plants thrive with a middling amount of water and of sunlight. Those that "
                "wilt lie in a ring all round them."
            ),
            made_up_plants(),
        ],
        try_this=[
            say("Tick “Add products and squares”. Then press Play, and watch the curve close.")
        ],
        question=say("Which feature does the work, and why?"),
        answer=[
            say(
                "The two squares do. A square is large far from the mean, on either side, so "
                "together they measure how far a plant is from the middle."
            ),
            gain(lesson),
        ],
    )
