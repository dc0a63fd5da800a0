"""Too sure: overfitting, and C."""

import math

from msgspec.structs import replace

from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import log_losses
from logitlab.views.kit.numbers import decimal, general
from logitlab.views.lessons.telling import Prose, made_up, right_in_test, trained


def prose(lesson: Experiment) -> Prose:
    sure, cautious = trained(lesson), trained(replace(lesson, c=1.0))
    c, tested = general(lesson.c), len(sure.data.test)
    return Prose(
        text=[
            say(
                "A student who memorises last year's answers scores full marks on last year's "
                "exam. This model did that: it gets all {learned} of its training reviews right.",
                learned=len(sure.data.train),
            ),
            say(
                "On new reviews its mean log loss is {loss}. Just saying 50% every time would "
                "score {guessing}. This is overfitting.",
                loss=_test_loss(sure),
                guessing=decimal(math.log(2), 3),
            ),
            say(
                "The cure is regularisation: a fine for big weights. C says how much room the "
                "weights get. Here it is {c}, so they have almost no limit.",
                c=c,
            ),
            made_up(),
        ],
        try_this=[
            say(
                "Find where the test curve is lowest. Set C to 1, and watch the two losses. Then "
                "open “Suggest a C”, to see what cross-validation would choose."
            ),
        ],
        question=say(
            "The number of right answers hardly changed. So why did the test loss fall so far?"
        ),
        answer=[
            say(
                "Big weights make the model nearly certain, even of its mistakes, and log loss "
                "charges most for being sure and wrong. Smaller weights make about the same "
                "mistakes, but with doubt."
            ),
            say(
                "At C = {c} it gets {right} of {tested} test reviews right, with a mean log loss "
                "of {loss}. At C = 1 it gets {cautious_right}, with {cautious_loss}.",
                c=c,
                right=right_in_test(sure),
                tested=tested,
                loss=_test_loss(sure),
                cautious_right=right_in_test(cautious),
                cautious_loss=_test_loss(cautious),
            ),
            say(
                "Too low a C fails as well: the weights stay near 0, and the model only guesses. "
                "The suggestion never looks at the test reviews. Choosing by them would be "
                "another way to memorise the exam."
            ),
        ],
    )


def _test_loss(study: Study) -> str:
    return decimal(log_losses(study.fit.test_scores, study.data.test.labels).mean(), 3)
