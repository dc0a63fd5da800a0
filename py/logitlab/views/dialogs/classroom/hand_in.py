"""Handing in: first the name and the answer, then the link or the file."""

from logitlab.experiment.document import MAX_PROSE, HandIn
from logitlab.views.dialogs.classroom.parts import foot, go, line_field, outcome, text_field
from logitlab.views.dialogs.sending import link_and_file
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Node, alert, h, hint, nodes
from logitlab.views.kit.numbers import plural
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import FinishHandIn, TypeHandIn


def hand_in_dialog(page: Page) -> list[Node]:
    experiment = page.experiment
    if page.workspace.problem:
        unread = alert(
            "Your sentences cannot be read yet. Close this, and see the message under "
            "“Your sentences”."
        )
        return [dialog("Hand in your work", unread)]
    given = experiment.hand_in or HandIn()
    question = experiment.brief.question.strip() if experiment.brief else ""
    name, answer = (TypeHandIn(field=field) for field in ("name", "answer"))
    return [
        dialog(
            "Hand in your work",
            line_field(
                "Your name", name, given.name, maxlength=200, autocomplete="off", autofocus=True
            ),
            h("div.task", h("h3", "Question"), h("p.lines", question, dir="auto"))
            if question
            else None,
            text_field(
                "Your answer" if question else "Your answer or comments",
                answer,
                given.answer,
                5,
                maxlength=MAX_PROSE,
            ),
            outcome(page),
            foot(button("Get my link or file", FinishHandIn(), "primary")),
        )
    ]


def link_dialog(page: Page) -> list[Node]:
    """The link or, where that is too long, the file first."""
    experiment = page.experiment
    contents = f"It holds your name, your answer and {plural(len(experiment.table), 'sentence')}"
    return [
        dialog(
            "Send it to your teacher",
            h(
                "p",
                h("b", "Nothing has been sent yet. "),
                "Give your teacher the link or the file.",
            ),
            _omissions(page),
            link_and_file(page, "Link to your work", "Send the file as an attachment."),
            hint(f"{contents}, for anyone who has it. If you change your work, hand it in again."),
            foot(go("Back", "hand-in", "quiet")),
        )
    ]


def _omissions(page: Page) -> list[Node]:
    experiment, skipped = page.experiment, len(page.workspace.source.skipped)
    is_asked = experiment.brief and experiment.brief.question.strip()
    is_answered = experiment.hand_in and experiment.hand_in.answer.strip()
    found = [
        "You have not answered the question." if is_asked and not is_answered else "",
        f"It leaves out {plural(skipped, 'line')} that could not be read." if skipped else "",
        "" if page.chart else "Your sentences do not make a model yet.",
    ]
    return nodes(h("p.warning", " ".join(filter(None, found))) if any(found) else None)
