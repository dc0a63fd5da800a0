"""The descent panel: how the run is set up, and what its words mean."""

from logitlab.base.work import Work
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h, hint
from logitlab.views.kit.formulas import FORMULAS
from logitlab.views.kit.numbers import plural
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
            FORMULAS["update"],
            hint(
                "y is 1 for the true label, p is the model's probability and x is the word's count."
            ),
        ]
    return [h("div.pair", controls, h("div.stack", h("p", _step_and_epoch(screen)), beside))]


def _invitation(screen: Screen) -> Element | None:
    """Under a tab the main controls are out of sight, so the run can be started from here."""
    is_best = screen.study.stepping is None
    if screen.is_beside_picture and not is_best:
        return None
    if screen.workspace.playing:
        switch = button("Stop here", Pause())
    else:
        switch = button("Watch it learn", Play())
    words = h("span.hint", "These settings do not change the best fit.") if is_best else None
    return h("div.row", switch, words, key="invitation")


def _step_and_epoch(screen: Screen) -> str:
    size = len(screen.study.data.train)
    batch = min(screen.experiment.training.batch or size, size)
    return (
        f"A step looks at {plural(batch, 'sentence')} and moves the weights a little, to make the "
        "error smaller. The learning rate says how far. An epoch is one pass through all "
        f"{size:,} training sentences: here, {plural(-(-size // batch), 'step')}."
    )
