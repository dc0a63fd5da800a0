"""The screen on which a teacher chooses what students get."""

from logitlab.base.messages import message, say, say_n
from logitlab.classroom.assignment import DEFAULT_PANELS
from logitlab.experiment.document import Brief, Experiment, Private
from logitlab.features.parsed import descriptions
from logitlab.reading.table import Table
from logitlab.views.dialogs.classroom.parts import foot, go, step_number
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, checkbox, choice, dialog, setting
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, quoted, rich_n
from logitlab.views.page.tabs import PANELS, TABS
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    FixLabels,
    GiveRows,
    OfferPanel,
    OfferPanels,
    TypeLabels,
)

_CONTROLS = {
    "settings": message("Settings, and the slider for C"),
    "training": message("Training step by step"),
}
TOOLS = (*_CONTROLS, *PANELS)
_PRESETS = {
    DEFAULT_PANELS: message("Build a classifier: its settings and strongest words"),
    (*DEFAULT_PANELS, "training", "descent"): message("Watch it learn: also training step by step"),
    None: message("Explore: every tool, under its usual tab"),
}


def tools_dialog(page: Page) -> list[Node]:
    experiment = page.experiment
    brief = experiment.brief or Brief()
    return [
        dialog(
            say("What students get"),
            step_number(2),
            _labels(experiment, brief),
            outcome(page),
            _tools(brief),
            _rows(experiment),
            _language(page, brief),
            foot(
                go(say("Back"), "assignment task", "quiet"),
                go(say("Next"), "assignment private", "primary"),
            ),
        )
    ]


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


def _tools(brief: Brief) -> Element:
    chosen = brief.panels
    presets = [
        h(
            "label.check",
            h(
                "input",
                type="radio",
                name="tools",
                checked=_is_same(names, chosen),
                action=OfferPanels(names),
            ),
            h("span", words),
        )
        for names, words in _PRESETS.items()
    ]
    groups = {say("Controls"): _CONTROLS} | {
        str(tab.title): {panel.name: panel.title for panel in tab.panels} for tab in TABS
    }
    lists = [
        h(
            "fieldset",
            h("legend", title),
            [
                checkbox(words, OfferPanel(name=name), checked=chosen is None or name in chosen)
                for name, words in panels.items()
            ],
        )
        for title, panels in groups.items()
    ]
    summary = say("Choose them one by one")
    if chosen is not None and not any(_is_same(names, chosen) for names in _PRESETS):
        summary = say_n("Your own choice: {n} tool", "Your own choice: {n} tools", len(chosen))
    return h(
        "section",
        h("h3", say("Tools")),
        hint(say("Students always get the data, the picture and a place to try the model.")),
        h("div", presets, role="radiogroup", aria_label=say("Tools")),
        h("details", h("summary", summary), h("div.tools", lists)),
        key="tools",
    )


def _is_same(one: tuple[str, ...] | None, other: tuple[str, ...] | None) -> bool:
    return one is other if one is None or other is None else set(one) == set(other)


def _rows(experiment: Experiment) -> Element | None:
    """Only these, and never what the teacher goes on to try."""
    own = experiment.private or Private()
    lines = nodes(
        _giving(say("To try"), GiveRows("score", True), own.examples, experiment.to_score),
        _giving(say("To test on"), GiveRows("test", True), own.shared_test, experiment.test),
    )
    return (
        h("section", h("h3", say("Other rows")), h("ul.parts", lines), key="rows")
        if lines
        else None
    )


def _giving(title: str, action: GiveRows, given: Table, on_screen: Table) -> Element | None:
    if not (rows := given or on_screen):
        return None
    first = quoted(next(iter(descriptions(rows))), 40)
    if given:
        words = rich_n(
            "Students get {n} row: {first}",
            "Students get {n} rows, from {first}",
            len(rows),
            first=first,
        )
        press = button(say("Leave out"), GiveRows(action.use, False), "small")
    else:
        words = rich_n(
            "Students do not get the {n} row on your screen: {first}",
            "Students do not get the {n} rows on your screen, from {first}",
            len(rows),
            first=first,
        )
        press = button(say("Include"), action, "small")
    return h("li", h("div", h("b", title), hint(words)), press)
