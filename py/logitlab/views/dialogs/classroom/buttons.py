"""The buttons on an assignment's card."""

from logitlab.experiment.document import Experiment
from logitlab.views.dialogs.classroom.parts import go
from logitlab.views.kit.elements import Node, h, nodes


def assignment_buttons(experiment: Experiment) -> list[Node]:
    """A student hands in; a teacher edits and collects."""
    fixed = experiment.brief.fixed_labels if experiment.brief else ()
    names = [node for label in fixed for node in (", ", h("b", h("bdi", label)))][1:]
    labels = h("p.whole-row", "Use these labels: ", names) if fixed else None
    if experiment.private is None:
        return nodes(labels, go("Hand in", "hand-in", "small.primary"))
    return nodes(
        labels,
        h("p.hint.whole-row", "This is your teacher's copy. It shows every tool."),
        go("Edit", "teach", "small", aria_label="Edit the assignment"),
        go("Collect work", "collect", "small"),
    )
