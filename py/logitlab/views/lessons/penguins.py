"""Penguins: why scale matters."""

from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.features.columns import Measure
from logitlab.features.combined import parts_of
from logitlab.views.kit.numbers import decimal, whole
from logitlab.views.lessons.telling import Prose, losses, right_in_training, trained


def prose(lesson: Experiment) -> Prose:
    steps = lesson.training.epochs
    stepped = trained(lesson, stepwise=True, step=steps)
    bill, flipper = (
        part for part in parts_of(stepped.data.featurizer) if isinstance(part, Measure)
    )
    return Prose(
        text=[
            say(
                "Not all data is words. Here are {count} penguins of three species, each with two "
                "measurements. Each measurement gets a weight for each species, as a word did.",
                count=len(lesson.table),
            ),
            say(
                "A bill is about {bill} mm long, and a flipper about {flipper} mm. Those are big "
                "numbers, so we standardise: subtract each column's mean, and divide by its "
                "spread. An average penguin then has 0 for both.",
                bill=whole(bill.mean),
                flipper=whole(flipper.mean),
            ),
            say(
                "Palmer penguins: measured by Gorman, Williams and Fraser at Palmer Station, "
                "Antarctica, and shared by Horst, Hill and Gorman (CC0)."
            ),
        ],
        try_this=[
            say(
                "Press Play, and watch three regions settle. Then untick “Standardise the "
                "numbers”, and press Play again."
            )
        ],
        question=say("The penguins are the same. Why can the model no longer learn them?"),
        answer=[
            say(
                "A nudge is the error times the measurement. A flipper of {flipper} makes a huge "
                "nudge, so every step leaps over the valley, and the regions flip about.",
                flipper=whole(flipper.mean),
            ),
            say(
                "Standardised, {steps} steps get {right} of the {count} penguins right, with a "
                "mean log loss of {loss}. The best fit gets {raw} right even without "
                "standardising: the answer was there, but descent could not reach it.",
                steps=steps,
                right=right_in_training(stepped),
                count=len(lesson.table),
                loss=decimal(losses(stepped).mean(), 3),
                raw=right_in_training(trained(replace(lesson, standardise=False))),
            ),
        ],
    )
