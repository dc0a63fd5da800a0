"""One picture or panel, filling the window: on a projector, or in another page's frame."""

from logitlab.base.messages import say
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node
from logitlab.workspace.actions.display import ShowAlone
from logitlab.workspace.state import Workspace

PICTURE, TRYING = "picture", "try"  # the other names are the panels'


def arrangement(workspace: Workspace) -> str:
    """For the styles. It is empty for the whole page, which alone can say what is wrong."""
    is_waiting = workspace.is_students and not workspace.has_way_in
    if workspace.problem or is_waiting or workspace.experiment.trained:
        return ""
    return workspace.alone if workspace.alone in ("", PICTURE, TRYING) else "panel"


def alone_button(name: str, title: str) -> Element:
    about = say("Show alone: {title}", title=title)
    return button(say("Show alone"), ShowAlone(name), "quiet.to-alone", aria_label=about)


def way_back(workspace: Workspace) -> list[Node]:
    back = button(say("Whole page"), ShowAlone(""), "quiet", aria_keyshortcuts="Escape")
    return [back] if workspace.alone else []
