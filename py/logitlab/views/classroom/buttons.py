"""The buttons on an assignment's card."""

from logitlab.experiment.document import Experiment
from logitlab.views.elements import Node


def assignment_buttons(experiment: Experiment) -> list[Node]:
    return []
