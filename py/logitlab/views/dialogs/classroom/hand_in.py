"""Handing in: first the name and the answer, then the link or the file."""

from logitlab.base.messages import say, say_n
from logitlab.classroom import changes
from logitlab.experiment.document import MAX_PROSE, HandIn
from logitlab.views.dialogs.classroom.parts import foot, go, text_field
from logitlab.views.dialogs.classroom.student import not_you, signing
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.dialogs.sending import link_and_file
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, alert, h, hint, rich, spaced
from logitlab.views.kit.prose import typed_prose
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import FinishHandIn, TypeAnswer
from logitlab.workspace.actions.sharing import SaveFile


def hand_in_dialog(page: Page) -> list[Node]:
    experiment, title = page.experiment, say("Hand in your work")
    if page.workspace.problem:
        unread = say(
            "Your sentences cannot be read yet. Close this, and see the message under "
            "“Your sentences”."
        )
        return [dialog(title, alert(unread))]
    given = experiment.hand_in or HandIn()
    if not given.student:
        return [dialog(say("Who is working?"), signing(page, "dialog"), outcome(page))]
    question = experiment.brief.question.strip() if experiment.brief else ""
    asked = h("div.task", h("h3", say("Question")), typed_prose(question))
    named = h(
        "div.row",
        h("p", rich("Handing in as {name}", name=h("b", h("bdi", given.name)))),
        go(say("Correct the name"), "name", "quiet") if page.workspace.has_way_in else None,
        not_you(),
        key="named",
    )
    return [
        dialog(
            title,
            named,
            asked if question else None,
            text_field(
                say("Your answer") if question else say("Your answer or comments"),
                TypeAnswer(),
                given.answer,
                5,
                maxlength=MAX_PROSE,
                autofocus=True,
            ),
            outcome(page),
            foot(button(say("Get my link or file"), FinishHandIn(), "primary")),
        )
    ]


def link_dialog(page: Page) -> list[Node]:
    """The link or, where that is too long, the file first."""
    if page.workspace.history.future:  # after Undo, the work needs a new time of handing in
        return hand_in_dialog(page)
    experiment = page.experiment
    fragment = page.memo.keep("hand-in", (experiment,), lambda: changes.to_fragment(experiment))
    address = f"{page.site}#{fragment}" if fragment else ""
    unsent = h("b", say("Nothing has been sent yet."))
    how = say("Send the file as an attachment.")
    contents = rich(
        "It holds the name {name}, your answer and your work, for anyone who has it. If you "
        "change your work, hand it in again: the later one counts.",
        name=h("b", h("bdi", (experiment.hand_in or HandIn()).name)),
    )
    return [
        dialog(
            say("Send it to your teacher"),
            h("p", spaced(unsent, say("Give your teacher the link or the file."))),
            _omissions(page),
            link_and_file(page, address, say("Link to your work"), how, SaveFile(is_signed=True)),
            hint(contents),
            foot(
                go(say("Back"), "hand-in", "quiet"),
                go(say("Leave nothing behind"), "leaving", "quiet"),
            ),
        )
    ]


def _omissions(page: Page) -> Element | None:
    experiment = page.experiment
    skipped = sum(not line.unlabelled for line in page.workspace.source.skipped)
    unlabelled = experiment.table.labels.count("")
    is_asked = experiment.brief and experiment.brief.question.strip()
    is_answered = experiment.hand_in and experiment.hand_in.answer.strip()
    found = spaced(
        say("You have not answered the question.") if is_asked and not is_answered else None,
        say_n(
            "{n} line was not used.",
            "{n} lines were not used.",
            skipped,
        )
        if skipped
        else None,
        say_n("{n} row has no label yet.", "{n} rows have no label yet.", unlabelled)
        if unlabelled
        else None,
        None if page.chart else say("Your data does not make a model yet."),
    )
    return h("p.warning", found) if found else None
