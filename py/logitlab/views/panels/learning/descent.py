"""The descent panel: how the run is set up, and what its words mean."""

from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h, hint, rich, spaced
from logitlab.views.kit.formulas import formulas
from logitlab.views.kit.palette import class_name
from logitlab.views.page.curve import loss_curve
from logitlab.views.page.training import descent_settings
from logitlab.views.screen import Screen
from logitlab.workspace.actions.training import Pause, Play


def descent_panel(screen: Screen) -> Work[list[Node]]:
    stepping = screen.study.stepping
    controls = h(
        "div.stack", _invitation(screen), h("div.stack", descent_settings(screen), key="settings")
    )
    if screen.is_beside_picture:
        return [controls, hint(_step_and_epoch(screen))]
    if stepping:
        beside = yield from loss_curve(screen, stepping)
    else:
        beside = [
            formulas()["update"],
            hint(_letters(screen)),
        ]
    return [h("div.pair", controls, h("div.stack", h("p", _step_and_epoch(screen)), beside))]


def _letters(screen: Screen) -> list[Node]:
    if not screen.study.is_binary:
        return [
            say(
                "Each label has its own weights. y is 1 if it is the true label and 0 if not, p "
                "is its probability and x is the word's count."
            )
        ]
    yes, no = (class_name(screen.study.classes, number) for number in (1, 0))
    return rich(
        "y is 1 for {yes} and 0 for {no}, p is the probability of {yes} and x is the word's count.",
        yes=yes,
        no=no,
    )


def _invitation(screen: Screen) -> Element | None:
    """Under a tab the main controls are out of sight, so the run can be started from here."""
    is_best = screen.study.stepping is None
    if screen.is_beside_picture and not is_best:
        return None
    if screen.workspace.playing:
        switch = button(say("Stop here"), Pause())
    else:
        switch = button(say("Watch it learn"), Play())
    words = h("span.hint", say("These settings do not change the best fit.")) if is_best else None
    return h("div.row", switch, words, key="invitation")


def _step_and_epoch(screen: Screen) -> list[Node]:
    size = len(screen.study.data.train)
    batch = min(screen.experiment.training.batch or size, size)
    return spaced(
        say_n(
            "A step looks at {n} sentence and moves the weights a little, to make the error "
            "smaller.",
            "A step looks at {n} sentences and moves the weights a little, to make the error "
            "smaller.",
            batch,
        ),
        say("The learning rate says how far."),
        say_n(
            "An epoch is one pass through all {size} training sentences: here, {n} step.",
            "An epoch is one pass through all {size} training sentences: here, {n} steps.",
            -(-size // batch),
            size=size,
        ),
    )
