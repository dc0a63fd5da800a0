"""What stands beside the picture during descent."""

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.controls import fold
from logitlab.views.kit.elements import Node, h, nodes
from logitlab.views.page.arithmetic import arithmetic
from logitlab.views.page.curve import loss_curve
from logitlab.views.page.training import descent_settings, next_sentence, offers_steps, rate_slider
from logitlab.views.picture import pulls
from logitlab.views.screen import Screen


def stepping_column(screen: Screen) -> Work[list[Node]]:
    """The run's settings and its loss curve, then the last step's arithmetic.

    The slider comes first, so that nothing that it changes can move it under the hand.
    """
    stepping, experiment = screen.study.stepping, screen.experiment
    if stepping is None or not offers_steps(experiment):
        return []
    curve = yield from loss_curve(screen, stepping)
    is_open, is_pulling = "descent" in experiment.display.unfolded, pulls.shows_pulls(screen.study)
    settings = descent_settings(screen) if is_open else None
    arrows = pulls.pulls_table(screen.chart) if is_pulling else None
    pulling = (
        say("Every sentence's pull") if screen.study.data.is_sentences else say("Every row's pull")
    )
    return nodes(
        h("h2", say("Learning, step by step")),
        h("div.rate", rate_slider(experiment.training.rate), key="rate"),
        h("div.stack", curve, key="curve"),
        fold("descent", say("More about the run"), settings, is_open=is_open),
        fold(pulls.FOLD, pulling, arrows, is_open=is_pulling),
        h("div.stack", next_sentence(screen, stepping), key="next"),
        h("div.stack.arithmetic", arithmetic(screen.study, stepping), key="arithmetic"),
    )
