"""The logistic trick."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import probabilities
from logitlab.views.kit.numbers import decimal, general
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    from_the_book,
    losses,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    start, stepped = trained(lesson), trained(lesson, step=1)
    aack = start.data.featurizer.index["aack"]
    chance = probabilities(start.fit.train_scores).item(0, 1)
    return Prose(
        text=[
            say(
                "This classifier thinks every alien is happy. It can learn better, one sentence "
                "at a time."
            ),
            say(
                "First it finds its error: the truth, y (1 for happy, 0 for sad), minus its "
                "probability, p."
            ),
            say(
                "Then it nudges each word's weight, w, by the error times the word's count, x, "
                "times a small learning rate. The bias, b, is a head start added to every score. "
                "It gets a nudge too."
            ),
            formula("update"),
            from_the_book(),
        ],
        try_this=[
            say(
                "Press Step once and read the arithmetic. Then press Play, and watch the line "
                "find its way between the sad aliens and the happy ones."
            ),
            say("Open “Every sentence's pull” to see them all tug at once."),
        ],
        question=say("Step 1 changed the weight of “aack”, but not the weight of “beep”. Why?"),
        answer=[
            say(
                "Step 1 learned from the sad sentence “aack”. The model said {chance} happy, so "
                "the error was 0 − {chance}, and “aack” fell by {rate} × {chance} × 1, from "
                "{before} to {after}.",
                chance=decimal(chance, 3),
                rate=general(lesson.training.rate),
                before=general(start.classifier.weights.item(aack)),
                after=decimal(stepped.classifier.weights.item(aack), 3),
            ),
            say(
                "“Beep” was not in that sentence. Its count was 0, and so was its nudge. Only the "
                "words that were said share the blame, and the bigger the error, the bigger the "
                "nudge."
            ),
            say(
                "The curve shows the mean log loss: the total from the last lesson, shared among "
                "the sentences. Here it starts at {total} ÷ {count} = {mean}. A mean lets you "
                "compare big and small sets.",
                total=decimal(losses(start).sum(), 3),
                count=len(start.data.train),
                mean=decimal(losses(start).mean(), 3),
            ),
        ],
    )
