"""The link as a QR code."""

from logitlab.analysis.tasks import Task
from logitlab.views.elements import Node
from logitlab.views.screen import Page


def qr_section(page: Page, address: str) -> Task[list[Node]]:
    yield None
    return []
