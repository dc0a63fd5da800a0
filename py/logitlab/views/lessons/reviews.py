"""Film reviews as a bag of words."""

from logitlab.analysis.study import count_new
from logitlab.base.messages import say
from logitlab.base.work import finish
from logitlab.experiment.document import Experiment
from logitlab.experiment.lessons import quoted_in
from logitlab.views.kit.numbers import percent
from logitlab.views.lessons.telling import (
    Prose,
    formula,
    made_up,
    right_in_test,
    trained,
)


def prose(lesson: Experiment) -> Prose:
    study, (praise, swapped) = trained(lesson), quoted_in("reviews")
    scored = finish(count_new(lesson.lines_to_score, study.data))
    return Prose(
        text=[
            say(
                "People know more than two words, but the same trick works. Tip a review into a "
                "bag, shake it, and count what is inside. Every word gets its own weight."
            ),
            formula("score"),
            say(
                "Multiply each weight, w, by its word's count, x. Add them up with the bias, b, "
                "and the sigmoid does the rest."
            ),
            say(
                "Nobody told this model what “{word}” means. It learned from {learned} "
                "reviews. Another {tested}, the hollow points, are kept back to test it.",
                word=praise,
                learned=len(study.data.train),
                tested=len(study.data.test),
            ),
            made_up(),
        ],
        try_this=[
            say(
                "Click “{word}” to see the reviews that taught it. Then scroll down to “Try a "
                "sentence” and add the line “{sentence}”.",
                word=praise,
                sentence=swapped,
            ),
        ],
        question=say(
            "One review praises the music and the other praises the story. Why do they get "
            "exactly the same probability?"
        ),
        answer=[
            say(
                "Both bags hold the same words, so both score the same and come out {chance} "
                "positive. Shaking the bag lost the order, and with it what was great and what "
                "was boring.",
                chance=percent(study.classifier.probabilities(scored).item(0, 1)),
            ),
            say(
                "Even so, counting words goes a long way: the model gets {right} of its {tested} "
                "test reviews right.",
                right=right_in_test(study),
                tested=len(study.data.test),
            ),
        ],
    )
