"""The Export dialog."""

from logitlab.views.elements import Node
from logitlab.views.screen import Page


def export_dialog(page: Page) -> list[Node]:
    return []
