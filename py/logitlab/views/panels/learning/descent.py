"""The descent panel: the hill, and what the words of a run mean."""

from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.views.kit.elements import Node, h, hint, nodes, rich, spaced
from logitlab.views.kit.formulas import formulas
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.learning.hill import hill
from logitlab.views.screen import Screen


def descent_panel(screen: Screen) -> Work[list[Node]]:
    picture, pickers = yield from hill(screen)
    if screen.is_beside_picture:
        return nodes(picture, pickers if screen.study.classifier.weights.size > 2 else None)
    words = h(
        "div.stack",
        h("p", _step_and_epoch(screen)),
        formulas()["update"],
        hint(
            spaced(
                _letters(screen),
                say("x is what the weight multiplies, such as a word's count or a measurement."),
            )
        ),
        pickers,
        hint(say("Press Step or Play, under the main picture, to walk down the hill.")),
    )
    return [h("div.pair", picture, words)]


def _letters(screen: Screen) -> list[Node]:
    if not screen.study.is_binary:
        return [
            say(
                "Each label has its own weights. y is 1 if it is the true label and 0 if not, and "
                "p is its probability."
            )
        ]
    yes, no = (class_name(screen.study.classes, number) for number in (1, 0))
    return rich(
        "y is 1 for {yes} and 0 for {no}, and p is the probability of {yes}.",
        yes=yes,
        no=no,
    )


def _step_and_epoch(screen: Screen) -> list[Node]:
    size = len(screen.study.data.train)
    batch = min(screen.experiment.training.batch or size, size)
    return spaced(
        say_n(
            "A step looks at {n} row and moves the weights a little, to make the error smaller.",
            "A step looks at {n} rows and moves the weights a little, to make the error smaller.",
            batch,
        ),
        say("The learning rate says how far."),
        say_n(
            "An epoch is one pass through all {size} training rows: here, {n} step.",
            "An epoch is one pass through all {size} training rows: here, {n} steps.",
            -(-size // batch),
            size=size,
        ),
    )
