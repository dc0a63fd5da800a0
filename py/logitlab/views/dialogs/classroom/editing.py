"""The first and the last screen on which a teacher writes an assignment."""

from collections import Counter

from logitlab.base.messages import Message, say, say_n
from logitlab.base.work import Work
from logitlab.classroom import private
from logitlab.classroom.assignment import known_labels
from logitlab.experiment.document import MAX_PROSE, Brief, Experiment, Private
from logitlab.features.parsed import measured_columns
from logitlab.reading import Reading, write_lines
from logitlab.views.dialogs.classroom.parts import foot, go, line_field, step_number, text_field
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import dialog, file_button, setting
from logitlab.views.kit.elements import (
    Element,
    Node,
    alert,
    h,
    hint,
    nodes,
    quoted,
    rich,
    rich_n,
)
from logitlab.views.kit.numbers import whole
from logitlab.views.page.reading import typo_warnings
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    OpenPrivateTest,
    RenameTestLabel,
    TypePrivateTest,
)

_LISTED_LINES = 200


def task_dialog(page: Page) -> list[Node]:
    brief, own = page.experiment.brief or Brief(), page.experiment.private or Private()
    return [
        dialog(
            say("The task"),
            step_number(1),
            line_field(
                say("Title"), setting("brief.title"), brief.title, maxlength=200, autofocus=True
            ),
            line_field(
                say("Class, to tell your copies apart (optional)"),
                setting("private.group"),
                own.group,
                maxlength=200,
            ),
            text_field(
                say("Instructions"), setting("brief.text"), brief.text, 6, maxlength=MAX_PROSE
            ),
            text_field(
                say("Question to answer"),
                setting("brief.question"),
                brief.question,
                3,
                maxlength=MAX_PROSE,
            ),
            outcome(page),
            foot(
                go(say("Overview"), "teach", "quiet"),
                go(say("Next"), "assignment tools", "primary"),
            ),
        )
    ]


def private_dialog(page: Page) -> Work[list[Node]]:
    experiment = page.experiment
    own = experiment.private or Private()
    typed = private.box_text(own)
    reading = yield from private.read_box(typed, experiment, page.memo)
    label = next(iter(known_labels(experiment)), say("happy"))
    example = say("{label}: a sentence that students have not seen", label=label)
    if is_measured := bool(measured_columns(experiment.table)):  # the headings, and no row
        example = write_lines(experiment.table.without_carried().take([0])).partition("\n")[0]
    box = text_field(
        say("Private test rows") if is_measured else say("Private test sentences"),
        TypePrivateTest(),
        typed,
        6,
        placeholder=example,
        spellcheck="false",
        autocapitalize="off",
    )
    from_file = file_button(say("Add from a file"), OpenPrivateTest())
    return [
        dialog(
            say("For you only"),
            step_number(3, say("None of this goes into the students' link or file.")),
            box,
            h(
                "div.stack",
                h("div.row.apart", _test_tally(experiment), from_file),
                _test_warnings(experiment, reading),
                key="report",
            ),
            outcome(page),
            text_field(say("Notes"), setting("private.notes"), own.notes, 3, maxlength=MAX_PROSE),
            foot(go(say("Back"), "assignment tools", "quiet"), go(say("Done"), "teach", "primary")),
        )
    ]


def _test_tally(experiment: Experiment) -> Element:
    labels = private.private_test(experiment).labels
    if not labels:
        return hint(say("Each student's model is tried on these."))
    counts = Counter(labels).most_common()
    tally = [f"{label} {whole(count)}" for label, count in counts[:6]] + ["…"] * (len(counts) > 6)
    read = rich_n(
        "{n} row read: {tally}",
        "{n} rows read: {tally}",
        len(labels),
        tally=h("bdi", say(", ").join(tally)),
    )
    return h("p", read)


def _test_warnings(experiment: Experiment, reading: Reading | Message | None) -> list[Node]:
    if not isinstance(reading, Reading):
        return nodes(alert(reading) if reading else None)
    known, typos = known_labels(experiment), private.typos_in_test(experiment)
    test = private.private_test(experiment)
    strays = private.unknown_labels(test, [*known, *typos]) if known else []
    seen = private.given_away(experiment)
    lines = [
        h(
            "li",
            rich(
                "Line {line}, {text}: {reason}",
                line=entry.line,
                text=quoted(entry.text, 50),
                reason=entry.reason,
            ),
        )
        for entry in reading.skipped[:_LISTED_LINES]
    ]
    unused = h(
        "div.warning",
        h("p", h("b", say_n("{n} line not used", "{n} lines not used", len(reading.skipped)))),
        h("ul", lines, tabindex=0, aria_label=say("Test lines not used")),
    )
    return nodes(
        unused if lines else None,
        [hint(note) for note in reading.notes],
        typo_warnings(typos, RenameTestLabel),
        h(
            "p.warning",
            say_n(
                "The assignment lacks the label {labels}. Check the spelling.",
                "The assignment lacks the labels {labels}. Check the spelling.",
                len(strays),
                labels=tuple(strays),
            ),
        )
        if strays
        else None,
        h(
            "p.warning",
            rich(
                "Students already get {count} of these with the assignment, such as {sentence}. "
                "A fair test uses new rows.",
                count=len(seen),
                sentence=quoted(seen[0], 50),
            ),
        )
        if seen
        else None,
    )
