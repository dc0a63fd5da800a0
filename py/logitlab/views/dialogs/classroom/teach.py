"""The Teach dialog: where to begin or, in the teacher's copy, the assignment at a glance."""

from logitlab.base.messages import shorten
from logitlab.classroom.assignment import assignment_of, is_teachers_copy
from logitlab.classroom.private import private_test
from logitlab.experiment.document import Brief
from logitlab.views.dialogs.classroom.parts import foot, go, outcome
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Child, Element, Node, h, hint
from logitlab.views.kit.numbers import plural
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    OpenTeachersCopy,
    RemoveAssignment,
    SaveTeachersCopy,
    SetAssignment,
)


def teach_dialog(page: Page) -> list[Node]:
    """Opening it changes nothing, so a student may look in safely."""
    brief = page.experiment.brief
    if brief and is_teachers_copy(page.experiment):
        return [_overview(page, brief)]
    collect = h(
        "section",
        h("h3", "Collect work"),
        hint("Turn the class's links or files into one table, and pool their sentences."),
        h("div.row", go("Collect work", "collect")),
    )
    earlier = h(
        "section",
        h("h3", "Go on with an earlier assignment"),
        h("div.row", file_button("Open my teacher's copy", OpenTeachersCopy())),
    )
    return [dialog("Teach", _beginning(page), collect, earlier, outcome(page))]


def _beginning(page: Page) -> Element:
    experiment = page.experiment
    keeping, emptying = (SetAssignment(with_sentences=keep) for keep in (True, False))
    if assignment_of(experiment):
        return h(
            "section",
            h("h3", "Is this your homework?"),
            hint("This dialog is for teachers. To give in your work, use “Hand in”."),
            h("div.row", go("Hand in my work", "hand-in", "primary")),
            h("h3", "Set an assignment"),
            hint("Your copy leaves out the student's name and answer. Undo brings them back."),
            h("div.row", button("Make my own copy of this one", keeping)),
        )
    count = len(experiment.table)
    given = "this lesson" if experiment.brief else f"my {plural(count, 'sentence')}"
    return h(
        "section",
        h("h3", "Set an assignment"),
        hint("Add instructions and a question. Students get one link, and hand one back."),
        h(
            "div.row",
            button(f"Start from {given}", keeping, "primary") if count else None,
            button("Start with no sentences", emptying if count else keeping),
        ),
    )


def _overview(page: Page, brief: Brief) -> Element:
    experiment = page.experiment
    tools = "every tool" if brief.panels is None else plural(len(brief.panels), "tool")
    labels = plural(len(brief.fixed_labels), "fixed label") if brief.fixed_labels else "any labels"
    test = len(private_test(experiment))
    has_notes = experiment.private and experiment.private.notes.strip()
    private = plural(test, "test sentence") if test else "No test sentences"
    parts = h(
        "ul.parts",
        _part("The task", h("bdi", shorten(brief.title, 80) or "Untitled"), "assignment task"),
        _part(
            "What students get",
            f"{plural(len(experiment.table), 'sentence')}, {labels}, {tools}",
            "assignment tools",
        ),
        _part("For you only", private + (", and notes" if has_notes else ""), "assignment private"),
    )
    giving = h(
        "section",
        h("h3", "Give it out"),
        h("div.row", go("Get the students' link", "share", "primary"), _as_student(page)),
    )
    keeping = h(
        "section",
        h("h3", "Keep it"),
        hint("Only this file has your test and notes. Open it when you collect the work."),
        h("div.row", button("Save my teacher's copy", SaveTeachersCopy())),
    )
    removing = button("Remove the assignment", RemoveAssignment(), "quiet")
    ways_on = foot(removing, go("Collect work", "collect"))
    return dialog("Your assignment", parts, giving, keeping, outcome(page), ways_on)


def _part(title: str, summary: Child, editor: str) -> Element:
    change = go("Change", editor, "small", aria_label=f"Change: {title.lower()}")
    return h("li", h("div", h("b", title), hint(summary)), change)


def _as_student(page: Page) -> Element | None:
    """In another tab, so that the teacher's copy stays where it is."""
    if page.workspace.problem:
        return None
    address = page.link()
    if not address:
        return hint("To see it as a student, save the students' file and open it in a new tab.")
    return h("a.button", "See it as a student (new tab)", href=address, target="_blank")
