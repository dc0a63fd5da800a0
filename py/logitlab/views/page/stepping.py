"""What stands beside the picture during descent."""

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.controls import fold
from logitlab.views.kit.elements import Node, h, nodes
from logitlab.views.page.arithmetic import arithmetic
from logitlab.views.page.curve import loss_curve
from logitlab.views.page.training import descent_settings, next_sentence
from logitlab.views.screen import Screen, chosen_panels, shows


def stepping_column(screen: Screen) -> Work[list[Node]]:
    """The loss curve, the last step's arithmetic and the settings of the run."""
    stepping, experiment = screen.study.stepping, screen.experiment
    if stepping is None or not shows(experiment, "training"):
        return []
    curve = yield from loss_curve(screen, stepping)
    is_open = "descent" in experiment.display.unfolded
    settings = descent_settings(screen) if is_open else None
    is_a_panel = "descent" in (chosen_panels(experiment) or ())
    return nodes(
        h("h2", say("Learning, step by step")),
        h("div.stack", curve),
        None
        if is_a_panel
        else fold("descent", say("Learning rate and more"), settings, is_open=is_open),
        h("div.stack", next_sentence(screen, stepping), key="next"),
        h("div.stack.arithmetic", arithmetic(screen.study, stepping), key="arithmetic"),
    )
