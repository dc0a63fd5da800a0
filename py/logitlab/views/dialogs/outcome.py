"""What the last action came to, inside a dialog."""

from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, alert, h
from logitlab.views.screen import Page


def outcome(page: Page) -> Element:
    """A dialog covers the notice line, so errors are shown here."""
    notice, refusal = page.workspace.notice, None
    if notice and notice.is_error:
        answers = [button(label, action, "small") for label, action in notice.buttons]
        refusal = h("div.stack.refusal", alert(notice.text), h("div.row", answers))
    done = h("p.done", "" if refusal else page.workspace.dialog_message, role="status", key="done")
    return h("div.outcome", refusal, done, key="outcome")
