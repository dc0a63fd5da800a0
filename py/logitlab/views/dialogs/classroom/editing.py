"""The three short screens on which a teacher writes an assignment."""

from collections import Counter

from logitlab.base.messages import Message, message, say, say_n
from logitlab.base.work import Work
from logitlab.classroom import private
from logitlab.classroom.assignment import known_labels
from logitlab.experiment.document import MAX_PROSE, Brief, Experiment, Private
from logitlab.features.parsed import measured_columns
from logitlab.reading import Reading, write_lines
from logitlab.views.dialogs.classroom.parts import foot, go, line_field, text_field
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import checkbox, choice, dialog, file_button, setting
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
    spaced,
)
from logitlab.views.kit.numbers import whole
from logitlab.views.page.reading import typo_warnings
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    FixLabels,
    OfferAllPanels,
    OfferPanel,
    OpenPrivateTest,
    RenameTestLabel,
    TypeLabels,
    TypePrivateTest,
)

_CONTROLS = {
    "settings": message("Settings, and the slider for C"),
    "training": message("Training step by step"),
}
_LISTED_LINES = 200


def task_dialog(page: Page) -> list[Node]:
    brief = page.experiment.brief or Brief()
    return [
        dialog(
            say("The task"),
            _where(1),
            line_field(
                say("Title"), setting("brief.title"), brief.title, maxlength=200, autofocus=True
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


def tools_dialog(page: Page) -> list[Node]:
    experiment = page.experiment
    brief = experiment.brief or Brief()
    return [
        dialog(
            say("What students get"),
            _where(2),
            _labels(experiment, brief),
            outcome(page),
            _panels(brief),
            _language(page, brief),
            foot(
                go(say("Back"), "assignment task", "quiet"),
                go(say("Next"), "assignment private", "primary"),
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
            _where(3, say("None of this goes into the students' link or file.")),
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


def _where(part: int, remark: str = "") -> Element:
    return hint(spaced(say("Step {number} of 3.", number=part), remark))


def _labels(experiment: Experiment, brief: Brief) -> Element:
    classes, fixed = experiment.classes, brief.fixed_labels
    fixing = checkbox(say("Fix the labels"), FixLabels(), checked=bool(fixed))
    # The box starts from its text and has no `value`, so it is never rewritten while in use.
    others = ", ".join(label for label in fixed if label not in classes)
    box = h("textarea", others, action=TypeLabels(), rows=1, dir="auto", autocapitalize="off")
    name = say("Labels to use, with commas between")
    if classes:
        name = say("Any more labels, with commas between")
    if len(fixed) > 1:
        result = hint(say("Students can use only {labels}.", labels=fixed))
    elif fixed:
        result = h("p.warning", say("A model needs at least two labels. Add another."))
    else:
        result = hint(say("Students can make up their own labels."))
    return h(
        "section",
        h("h3", say("Labels")),
        fixing if classes else None,
        h("label.field", h("span", name), box, key="typed") if fixed or not classes else None,
        result,
        hint(say("A row that you leave without a label is one for students to label.")),
    )


def _language(page: Page, brief: Brief) -> Element | None:
    if len(page.languages) < 2:
        return None
    options = [("", say("Each student's own")), *page.languages.items()]
    return choice(say("Language of the page"), setting("brief.language"), brief.language, options)


def _panels(brief: Brief) -> Element:
    from logitlab.views.page.tabs import (
        TABS,
    )  # here, since panels may draw on the assignment's card

    chosen = brief.panels
    groups = {say("Controls"): _CONTROLS} | {
        str(tab.title): {panel.name: str(panel.title) for panel in tab.panels} for tab in TABS
    }
    lists = [
        h(
            "fieldset",
            h("legend", title),
            [
                checkbox(words, OfferPanel(name=name), checked=name in (chosen or ()))
                for name, words in panels.items()
            ],
        )
        for title, panels in groups.items()
    ]
    return h(
        "section",
        h("h3", say("Tools")),
        hint(say("Students always get the data, the picture and a place to try the model.")),
        checkbox(say("Every tool, under its usual tab"), OfferAllPanels(), checked=chosen is None),
        None if chosen is None else h("div.tools", lists),
        key="tools",
    )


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
