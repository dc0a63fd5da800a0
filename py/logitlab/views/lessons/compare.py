"""Which classifier is better?"""

import math

from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.views.kit.numbers import decimal, percent
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    from_the_book,
    losses,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    own, pin = lesson.training.by_hand, lesson.pinned
    assert own
    assert pin
    doubled = replace(own, words={word: (2 * row[0],) for word, row in own.words.items()})
    yours, surer, rival = (
        losses(trained(lesson, by_hand=weights)) for weights in (own, doubled, pin.weights)
    )
    return Prose(
        text=[
            say(
                "These aliens know two words, “aack” and “beep”. Two classifiers try to read "
                "their moods. Which deserves the job?"
            ),
            say(
                "Ask each what probability it gave to the true label. Log loss turns that into a "
                "fine: 90% costs {small}, 50% costs {middling}, and 1% costs {large}. Being sure "
                "and wrong is very expensive.",
                small=decimal(-math.log(0.9)),
                middling=decimal(-math.log(0.5)),
                large=decimal(-math.log(0.01)),
            ),
            say(
                "Add up the fines, and the lower total wins. Yours owes {yours}. Its rival, "
                "pinned for comparison, owes {rival}.",
                yours=decimal(yours.sum(), 3),
                rival=decimal(rival.sum(), 3),
            ),
            from_the_book(),
        ],
        try_this=[
            say(
                "Double your weights: set “aack” to −2 and “beep” to 2. Watch the line, Mistakes "
                "and Total log loss."
            ),
        ],
        question=say(
            "The line did not move, and you still make no mistakes. So why did the log loss fall?"
        ),
        answer=[
            say(
                "Your classifier grew surer of answers that were right, so its total fell from "
                "{yours} to {surer}.",
                yours=decimal(yours.sum(), 3),
                surer=decimal(surer.sum(), 3),
            ),
            say(
                "Counting mistakes cannot see that. Log loss notices every small improvement, so "
                "a computer can learn from it. It notices overconfidence too: the rival is "
                "{sureness} sure that one sad alien is happy, and that alone costs {worst}.",
                sureness=percent(1 - math.exp(-rival.max())),
                worst=decimal(rival.max()),
            ),
            say(
                "Why “log”? The chance of all four true labels is four probabilities multiplied "
                "together. Each fine is minus the logarithm, ln, of one of them, which turns that "
                "product into an easy sum."
            ),
            formula("product"),
        ],
    )
