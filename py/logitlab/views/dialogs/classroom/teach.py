"""The Teach dialog: where to begin or, in the teacher's copy, the assignment at a glance."""

from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.classroom.private import private_test
from logitlab.experiment.document import Brief
from logitlab.experiment.spelling import for_sharing
from logitlab.features.parsed import measured_columns
from logitlab.views.dialogs.classroom.parts import foot, go
from logitlab.views.dialogs.classroom.password import ways_in
from logitlab.views.dialogs.drafts import draft_row, file_reminder
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Child, Element, Node, h, hint
from logitlab.views.page.reader import MEGABYTES
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    ChangePassword,
    DeleteAssignment,
    LeaveAssignment,
    OpenAssignment,
    SaveTeachersCopy,
    SetAssignment,
)
from logitlab.workspace.drafts.index import title_for_teacher


def teach_dialog(page: Page) -> Work[list[Node]]:
    """Opening it changes nothing."""
    brief, others = page.experiment.brief, (yield from _other_assignments(page))
    if brief and is_teachers_copy(page.experiment):
        return [_overview(page, brief, others)]
    earlier = h(
        "section",
        h("h3", say("Go on with an earlier assignment")),
        others,
        (yield from ways_in(page)),
    )
    collect = h(
        "section",
        h("h3", say("Collect work")),
        hint(say("Turn the class's links or files into one table, and pool their data.")),
        h("div.row", go(say("Collect work"), "collect")),
    )
    return [dialog(say("Teach"), _beginning(page), earlier, outcome(page), collect)]


def _other_assignments(page: Page) -> Work[Element | None]:
    """Those that the password has opened, the newest first."""
    entries = sorted((yield from page.drafts.storage.within_reach()), key=lambda e: e.saved)
    records = {entry.copy_of: entry for entry in entries if entry.is_record}
    if is_teachers_copy(page.experiment):
        records.pop(page.workspace.teaching, None)
    rows = [
        draft_row(page, entry, button(say("Open"), OpenAssignment(entry.copy_of), "small"))
        for entry in sorted(records.values(), key=lambda entry: -entry.saved)
    ]
    return h("ul.drafts", rows) if rows else None


def _beginning(page: Page) -> Element:
    experiment = page.experiment
    keeping, emptying = (SetAssignment(with_sentences=keep) for keep in (True, False))
    count = len(experiment.table)
    given = say_n("Start from my {n} sentence", "Start from my {n} sentences", count)
    if experiment.brief:
        given = say("Start from this lesson")
    elif measured_columns(experiment.table):
        given = say_n("Start from my {n} row", "Start from my {n} rows", count)
    return h(
        "section",
        h("h3", say("Set an assignment")),
        hint(say("Add instructions and a question. Students get one link, and hand one back.")),
        h(
            "div.row",
            button(given, keeping, "primary") if count else None,
            button(say("Start with no sentences"), emptying if count else keeping),
        ),
    )


def _overview(page: Page, brief: Brief, others: Element | None) -> Element:
    experiment = page.experiment
    tools = say("every tool")
    if brief.panels is not None:
        tools = say_n("{n} tool", "{n} tools", len(brief.panels))
    labels = say_n("{n} fixed label", "{n} fixed labels", len(brief.fixed_labels))
    given = [say_n("{n} row", "{n} rows", len(experiment.table))]
    if blank := experiment.table.labels.count(""):
        given.append(say_n("{n} to label", "{n} to label", blank))
    shared = for_sharing(experiment)
    if shared.test:
        given.append(say_n("{n} test row", "{n} test rows", len(shared.test)))
    if shared.to_score:
        given.append(say_n("{n} to try", "{n} to try", len(shared.to_score)))
    if experiment.training.stepwise:
        given.append(say("training stopped at step {step}", step=experiment.training.step))
    if experiment.reads_meaning:
        given.append(say("Meaning ({size} MB to download)", size=MEGABYTES))
    given += [labels if brief.fixed_labels else say("any labels"), tools]
    private = [say_n("{n} test row", "{n} test rows", len(private_test(experiment)))]
    if experiment.private and experiment.private.notes.strip():
        private.append(say("your notes"))
    title = h("bdi", shorten(str(title_for_teacher(experiment)), 80) or say("Untitled"))
    parts = h(
        "ul.parts",
        _part(say("The task"), title, "assignment task"),
        _part(say("What students get"), say(", ").join(given), "assignment tools"),
        _part(say("For you only"), say(", ").join(private), "assignment private"),
    )
    giving = h(
        "section",
        h("h3", say("Give it out")),
        h("div.row", go(say("Get the students' link"), "share", "primary"), _as_student(page)),
    )
    reminder = file_reminder(page)
    keeping = h(
        "section",
        h("h3", say("Keep it")),
        h("p.warning", reminder)
        if reminder
        else hint(
            say(
                "The file opens your test, notes and table on any computer. Save it anew after a "
                "change."
            )
        ),
        h("div.row", button(say("Save my teacher's copy"), SaveTeachersCopy())),
    )
    more = h(
        "div.row",
        button(say("Set it for another class"), SetAssignment(with_sentences=True), "small"),
        button(say("Change my password"), ChangePassword(), "small"),
        button(say("Use its data alone"), LeaveAssignment(), "small"),
        button(say("Delete it"), DeleteAssignment(), "small"),
    )
    return dialog(
        say("Your assignment"),
        parts,
        giving,
        keeping,
        others and h("section", h("h3", say("Your other assignments")), others),
        h("details", h("summary", say("More")), more, key="more"),
        outcome(page),
        foot(go(say("Collect work"), "collect")),
    )


def _part(title: str, summary: Child, editor: str) -> Element:
    change = go(say("Change"), editor, "small", aria_label=say("Change: {part}", part=title))
    return h("li", h("div", h("b", title), hint(summary)), change)


def _as_student(page: Page) -> Element | None:
    """In another tab, so that the teacher's copy stays where it is."""
    if page.workspace.problem:
        return None
    if not (address := page.link()):
        return hint(
            say("To see it as a student, save the students' file and open it in a new tab.")
        )
    return h("a.button", say("See it as a student (new tab)"), href=address, target="_blank")
