"""Write it yourself."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.model import MAX_STEPS
from logitlab.views.kit.numbers import decimal
from logitlab.views.lessons.telling import Prose, formula, from_the_book, losses, trained

SOLUTION = {
    "sigmoid": "return 1 / (1 + np.exp(-z))",
    "logistic_errors": "return labels - sigmoid(scores)",
    "logistic_trick": (
        "push = rate * logistic_errors(model.scores(counts), label); "
        "return Classifier(model.weights + np.outer(counts, push), model.bias + push)"
    ),
    "log_losses": (
        "p = sigmoid(scores[:, 0]); return -labels * np.log(p) - (1 - labels) * np.log(1 - p)"
    ),
}
STABLE_LOSS = "z = scores[:, 0]; return np.logaddexp(0, np.where(labels == 1, -z, z))"


def prose(lesson: Experiment) -> Prose:
    start, end = trained(lesson, stepwise=True), trained(lesson, stepwise=True, step=MAX_STEPS)
    return Prose(
        text=[
            say(
                "All of this learning is a few lines of Python. Here the functions are empty, and "
                "you fill them in."
            ),
            say("The sigmoid turns a score, z, into a probability, p."),
            formula("sigmoid"),
            say("The error is y − p, and the logistic trick nudges the weights by it."),
            formula("update"),
            formula("log-loss"),
            from_the_book(),
        ],
        try_this=[
            say(
                "Write {first}, then {second}, then {third}. Press Run after each. You will need "
                "{power} for the power of e, and {outer} for every word's nudge.",
                first="sigmoid",
                second="logistic_errors",
                third="logistic_trick",
                power="np.exp",
                outer="np.outer(counts, rate * error)",
            ),
            say(
                "Once your line appears, write {loss} to get your loss curve. Two labels do not "
                "need {softmax}, so keep it for last.",
                loss="log_losses",
                softmax="softmax",
            ),
        ],
        question=say("Turn the error round, to p − y, and run again. What happens, and why?"),
        answer=[
            say(
                "With y − p, the mean log loss falls from {start} to {end}, like the built-in "
                "one. With p − y, every nudge goes uphill. The loss climbs, and the model grows "
                "ever surer of one label for every sentence.",
                start=decimal(losses(start).mean(), 3),
                end=decimal(losses(end).mean(), 3),
            ),
            *(
                say("In {function}: {code}", function=function, code=code)
                for function, code in SOLUTION.items()
            ),
            say(
                "For huge scores, where p rounds to 0 or 1, the same loss is: {code}",
                code=STABLE_LOSS,
            ),
        ],
    )
