"""What stands beside the picture during descent."""

from logitlab.analysis.tasks import Task
from logitlab.views.arithmetic import arithmetic
from logitlab.views.controls import fold
from logitlab.views.curve import loss_curve
from logitlab.views.elements import Node, h, nodes
from logitlab.views.screen import Screen, chosen_panels, shows
from logitlab.views.training import descent_settings, next_sentence


def stepping_column(screen: Screen) -> Task[list[Node]]:
    """The loss curve, the last step's arithmetic and the settings of the run."""
    stepping, experiment = screen.study.stepping, screen.experiment
    if stepping is None or not shows(experiment, "training"):
        return []
    curve = yield from loss_curve(screen, stepping)
    is_open = "descent" in experiment.display.unfolded
    settings = descent_settings(screen) if is_open else None
    is_a_panel = "descent" in (chosen_panels(experiment) or ())
    return nodes(
        h("h2", "Learning, step by step"),
        h("div.stack", curve),
        None
        if is_a_panel
        else fold("descent", "Learning rate and more", settings, is_open=is_open),
        h("div.stack", next_sentence(screen, stepping), key="next"),
        h("div.stack.arithmetic", arithmetic(screen.study, stepping), key="arithmetic"),
    )
