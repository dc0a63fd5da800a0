"""The buttons on an assignment's card."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.views.dialogs.classroom.parts import go
from logitlab.views.kit.elements import Node, h, listed_nodes, nodes, rich


def assignment_buttons(experiment: Experiment) -> list[Node]:
    """A teacher edits and collects. A student's Hand in is in the header."""
    fixed = experiment.brief.fixed_labels if experiment.brief else ()
    names = listed_nodes([h("b", h("bdi", label)) for label in fixed])
    labels = h("p.whole-row", rich("Use these labels: {labels}", labels=names)) if fixed else None
    if experiment.private is None:
        return nodes(labels)
    return nodes(
        labels,
        h("p.hint.whole-row", say("This is your teacher's copy. It shows every tool.")),
        go(say("Edit"), "teach", "small", aria_label=say("Edit the assignment")),
        go(say("Collect work"), "collect", "small"),
    )
