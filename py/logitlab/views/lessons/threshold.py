"""Choosing a threshold."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import decide
from logitlab.views.kit.numbers import percent_of
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    made_up,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    study = trained(lesson)
    is_spam = study.data.test.labels == 1
    spam, real = int(is_spam.sum()), int((~is_spam).sum())

    def flagged(threshold: float) -> tuple[int, int]:
        """How many spam messages, and how many real ones."""
        given = decide(study.fit.test_scores, threshold)
        return int(given[is_spam].sum()), int(given[~is_spam].sum())

    (caught, alarms), (caught_low, alarms_low) = flagged(0.8), flagged(0.1)
    return Prose(
        text=[
            say(
                "A spam filter gives each message a probability. You choose the threshold: how "
                "sure must it be to flag one as spam?"
            ),
            say(
                "It can go wrong in two ways. It can flag a real message, or let spam through. So "
                "we measure two things, on {tested} test messages that it never learned from.",
                tested=spam + real,
            ),
            say("Precision: of the messages it flagged, what share really were spam?"),
            say("Recall: of all the spam, what share did it catch?"),
            made_up(),
        ],
        try_this=[
            say(
                "Slide “Threshold” down to 10%, then up to 80%. Watch precision and recall pull "
                "against each other."
            ),
        ],
        question=say(
            "Flagged messages are deleted unread, and one day a real one will say that you "
            "got into the team. Do you choose 10% or 80%?"
        ),
        answer=[
            say(
                "80% is safer. It flags none of the {real} real test messages, so precision is "
                "{precision}. The price is a recall of {recall}: it catches only {caught} of the "
                "{spam} spam messages.",
                real=real,
                precision=percent_of(caught, caught + alarms),
                recall=percent_of(caught, spam),
                caught=caught,
                spam=spam,
            ),
            formula("precision"),
            formula("recall"),
            say(
                "At 10% it catches all {all_spam}, but deletes {deleted} real messages too.",
                all_spam=caught_low,
                deleted=alarms_low,
            ),
            say(
                "The weights never changed. The model gives the probability, and a person has to "
                "decide which mistake hurts more."
            ),
        ],
    )
