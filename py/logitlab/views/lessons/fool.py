"""Fool the model."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.experiment.lessons import quoted_in
from logitlab.views.lessons.telling import (
    Prose,
    made_up,
)


def prose(lesson: Experiment) -> Prose:
    critics, fans = map(lesson.table.labels.count, lesson.classes)
    negative, positive = lesson.classes
    negation, praise, both, day, compliment, complaint, unknown = quoted_in("fool")
    return Prose(
        text=[
            say(
                "This model reads café reviews, and it gets all three under “Try a sentence” wrong."
            ),
            say(
                "1. It counts “{negation}” and “{praise}” apart, so it never sees “{both}”.",
                negation=negation,
                praise=praise,
                both=both,
            ),
            say("2. It has only met “{day}” in complaints, so it blames the day.", day=day),
            say(
                "3. We mostly asked the café's fans: {fans} reviews are positive and only "
                "{critics} negative. Faced with new words, it guesses positive.",
                fans=fans,
                critics=critics,
            ),
            made_up(),
        ],
        try_this=[
            say(
                "Repair all three. Scroll down, open “Settings” and tick “Count word pairs too”. "
                "Then add two lines to “Your sentences”:"
            ),
            f"{positive}: {compliment}",
            f"{negative}: {complaint}",
        ],
        question=say(
            "All three are right now. Can you trust the model? Score “{sentence}” before you "
            "decide.",
            sentence=unknown,
        ),
        answer=[
            say(
                "Not yet. It knows none of those words, so the bias decides, and the bias still "
                "leans positive. We patched three examples, but the sample is still skewed."
            ),
            say(
                "The real repair is to collect reviews from all kinds of customers, on every day "
                "of the week, and then test on new ones. A model learns whatever its examples "
                "show, accidents included."
            ),
        ],
    )
