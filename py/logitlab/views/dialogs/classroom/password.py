"""Choosing a password for the teacher's copy."""

from logitlab.base.messages import say
from logitlab.views.dialogs.classroom.parts import foot, go
from logitlab.views.dialogs.drafts import password_box
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import dialog
from logitlab.views.kit.elements import Node, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import ChoosePassword


def password_dialog(page: Page) -> list[Node]:
    """It is shown as it is typed, so that no slip becomes the password."""
    why = say(
        "Your test, notes and table are locked when you leave, so that the next person at this "
        "computer cannot see them. This password opens them again, and so does your teacher's "
        "file, which is saved next."
    )
    box, submit = password_box(say("Lock my copy"), ChoosePassword(), is_new=True)
    held_back = page.workspace.held_back
    is_last_step = held_back and held_back[0].dialog == "assignment private"
    skip = go(say("No test or notes for now"), "teach", "quiet") if is_last_step else None
    return [
        dialog(
            say("Choose a password"),
            h("p", why),
            box,
            hint(say("Make one up for this, and write it down. Capitals do not matter.")),
            outcome(page),
            foot(skip, submit),
        )
    ]
