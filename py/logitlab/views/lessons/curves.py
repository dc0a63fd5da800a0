"""When a line is not enough: opposite corners, and then a ring."""

from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.views.lessons.telling import Prose, right_in_training, trained


def prose(lesson: Experiment) -> Prose:
    return Prose(
        text=[
            say(
                "These plants thrive with plenty of both water and sunlight, or with little of "
                "both. One without the other makes them wilt. This pattern is called XOR."
            ),
            say(
                "A score is a sum of weights times features, so its boundary is straight. But a "
                "feature can be anything that we work out from the columns, such as their product."
            ),
            made_up_plants(),
        ],
        try_this=[
            say(
                "Look for a straight line that parts the two kinds. Then tick “Add products and "
                "squares”, and look at the strongest features."
            )
        ],
        question=say("Which feature does the work, and why?"),
        answer=[
            say(
                "The product does. Standardised, a column is positive above its mean and negative "
                "below it, so the product is positive just where the two agree."
            ),
            gain(lesson),
        ],
    )


def made_up_plants() -> str:
    return say("The plants are made up: a program placed them.")


def gain(lesson: Experiment) -> str:
    return say(
        "The straight best fit gets {straight} of the {count} plants right, and the curve gets "
        "{curved}. It is still logistic regression, with five features in place of two.",
        straight=right_in_training(trained(lesson)),
        curved=right_in_training(trained(replace(lesson, curved=True))),
        count=len(lesson.table),
    )
