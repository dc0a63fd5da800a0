"""The three short screens on which a teacher writes an assignment."""

from collections import Counter

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.classroom import private
from logitlab.classroom.assignment import known_labels
from logitlab.classroom.marking import unknown_labels
from logitlab.experiment.document import MAX_PROSE, Brief, Experiment, Private
from logitlab.reading import Reading
from logitlab.reading.result import listed
from logitlab.views.dialogs.classroom.parts import foot, go, line_field, outcome, text_field
from logitlab.views.kit.controls import checkbox, choice, dialog, file_button, setting
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted
from logitlab.views.kit.numbers import plural
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    FixLabels,
    OfferAllPanels,
    OfferPanel,
    OpenPrivateTest,
    TypeLabels,
    TypePrivateTest,
)

_CONTROLS = {"settings": "Settings, and the slider for C", "training": "Training step by step"}
_LISTED_LINES = 200


def task_dialog(page: Page) -> list[Node]:
    brief = page.experiment.brief or Brief()
    return [
        dialog(
            "The task",
            _where(1),
            line_field("Title", setting("brief.title"), brief.title, maxlength=200, autofocus=True),
            text_field("Instructions", setting("brief.text"), brief.text, 6, maxlength=MAX_PROSE),
            text_field(
                "Question to answer",
                setting("brief.question"),
                brief.question,
                3,
                maxlength=MAX_PROSE,
            ),
            outcome(page),
            foot(go("Overview", "teach", "quiet"), go("Next", "assignment tools", "primary")),
        )
    ]


def tools_dialog(page: Page) -> list[Node]:
    experiment = page.experiment
    brief = experiment.brief or Brief()
    return [
        dialog(
            "What students get",
            _where(2),
            _labels(experiment, brief),
            outcome(page),
            _panels(brief),
            _language(page, brief),
            foot(
                go("Back", "assignment task", "quiet"), go("Next", "assignment private", "primary")
            ),
        )
    ]


def private_dialog(page: Page) -> Work[list[Node]]:
    experiment = page.experiment
    own = experiment.private or Private()
    typed = private.box_text(own)
    reading = yield from private.read_box(typed, experiment, page.memo)
    label = next(iter(known_labels(experiment)), "happy")
    box = text_field(
        "Private test sentences",
        TypePrivateTest(),
        typed,
        6,
        placeholder=f"{label}: a sentence that students have not seen",
        spellcheck="false",
        autocapitalize="off",
    )
    from_file = file_button("Add from a file", OpenPrivateTest())
    return [
        dialog(
            "For you only",
            _where(3, "None of this goes into the students' link or file."),
            box,
            h(
                "div.stack",
                h("div.row.apart", _test_tally(experiment), from_file),
                _test_warnings(experiment, reading),
                key="report",
            ),
            outcome(page),
            text_field("Notes", setting("private.notes"), own.notes, 3, maxlength=MAX_PROSE),
            foot(go("Back", "assignment tools", "quiet"), go("Done", "teach", "primary")),
        )
    ]


def _where(part: int, remark: str = "") -> Element:
    return hint(f"Part {part} of 3. {remark}")


def _labels(experiment: Experiment, brief: Brief) -> Element:
    classes, fixed = experiment.classes, brief.fixed_labels
    fixing = checkbox("Fix the labels", FixLabels(), checked=bool(fixed))
    # The box starts from its text and has no `value`, so it is never rewritten while in use.
    others = ", ".join(label for label in fixed if label not in classes)
    box = h("textarea", others, action=TypeLabels(), rows=1, dir="auto", autocapitalize="off")
    name = "Any more labels" if classes else "Labels to use"
    if len(fixed) > 1:
        result = hint(f"Students can use only {listed(fixed)}.")
    elif fixed:
        result = h("p.warning", "A model needs at least two labels. Add another.")
    else:
        result = hint("Students can make up their own labels.")
    return h(
        "section",
        h("h3", "Labels"),
        fixing if classes else None,
        h("label.field", h("span", f"{name}, with commas between"), box, key="typed")
        if fixed or not classes
        else None,
        result,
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
    groups = {"Controls": _CONTROLS} | {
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
        h("h3", "Tools"),
        hint("Students always get the sentences, the picture and “Try a sentence”."),
        checkbox("Every tool, under its usual tab", OfferAllPanels(), checked=chosen is None),
        None if chosen is None else h("div.tools", lists),
        key="tools",
    )


def _test_tally(experiment: Experiment) -> Element:
    labels = private.private_test(experiment).labels
    if not labels:
        return hint("Each student's model is tried on these.")
    counts = Counter(labels).most_common()
    tally = ", ".join(f"{label} {count:,}" for label, count in counts[:6])
    more = ", …" if len(counts) > 6 else ""
    return h("p", h("b", f"{plural(len(labels), 'sentence')} read: "), h("bdi", tally + more))


def _test_warnings(experiment: Experiment, reading: Reading | str) -> list[Node]:
    if isinstance(reading, str):
        return nodes(alert(reading) if reading else None)
    known = known_labels(experiment)
    strays = unknown_labels(private.private_test(experiment), known) if known else []
    seen = private.given_away(experiment)
    lines = [
        h("li", h("b", f"Line {entry.line:,}"), " ", quoted(entry.text, 50), f": {entry.reason}")
        for entry in reading.skipped[:_LISTED_LINES]
    ]
    unused = h(
        "div.warning",
        h("p", h("b", f"{plural(len(reading.skipped), 'line')} not used")),
        h("ul", lines, tabindex=0, aria_label="Test lines not used"),
    )
    return nodes(
        unused if lines else None,
        [hint(note) for note in reading.notes],
        h("p.warning", f"The assignment has no label {listed(strays, 'or')}. Check the spelling.")
        if strays
        else None,
        h(
            "p.warning",
            f"Students already get {len(seen):,} of these with the assignment, such as ",
            quoted(seen[0], 50),
            ". A fair test uses new sentences.",
        )
        if seen
        else None,
    )
