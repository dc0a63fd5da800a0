"""How a box or a file was read, and how to read it otherwise, whatever its rows are for."""

from itertools import islice

from logitlab.base.messages import say, say_n, shorten
from logitlab.features.parsed import describe
from logitlab.reading import ENCODINGS, Layout
from logitlab.reading.table import Table
from logitlab.views.kit.controls import button, choice
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, rich, table
from logitlab.workspace.actions.files import (
    DismissRefusal,
    DownloadSkipped,
    LabelRefused,
    Reread,
    RereadWith,
    ScoreRefused,
    Use,
)
from logitlab.workspace.state import Problem, Source, Workspace

_LISTED_LINES = 200
_PREVIEWED = 3
_PREVIEWED_COLUMNS = 30


def refused_file(workspace: Workspace, use: Use) -> Element | None:
    """Why the last file was not opened. What was there before is still in use."""
    refused = workspace.refused
    if refused is None or refused.use != use:
        return None
    return h("div.stack", refusal(refused), key="refused", reveal=True)


def refusal(problem: Problem) -> list[Node]:
    """The reason, and each way on. A question shows its answers, and folds the other ways away."""
    source = problem.source
    answers = [
        button(str(option.description), Reread(option.choices, problem.use))
        for option in problem.options
        if source.can_be_reread
    ]
    ways_on: list[Element | None] = []
    said: list[Node] = [str(problem.message)]
    if problem.about == "link":
        ways_on.append(h("a.button", say("Open the example instead"), href="#lesson=example"))
    if problem.about == "file":
        name = h("bdi", shorten(source.name, 60))
        said = rich("{name} was not opened. {reason}", name=name, reason=problem.message)
        if problem.lacks_labels:
            said = rich("No labels were found in {name}. The model can score it.", name=name)
        if problem.lacks_labels or _asks_for_labels(problem):  # the answer may be "none of them"
            ways_on = [
                button(say("Score its rows"), ScoreRefused(), "primary" * problem.lacks_labels),
                button(say("Label its rows"), LabelRefused()) if problem.use == "train" else None,
            ]
    leave = button(say("Leave this file"), DismissRefusal()) if problem.about == "file" else None
    rows = _first_rows(source.layout) if source.layout and source.layout.preview else None
    pickers = _pickers(source, problem.use)
    fields = h("div.fields", pickers) if pickers else None
    if problem.lacks_labels or not answers:
        return nodes(alert(h("p", said)), h("div.row", ways_on, answers, leave), rows, fields)
    others = nodes(h("div.row", ways_on, leave) if leave else None, fields)
    # Translators: after a question and its answers, such as a choice of columns.
    folded = h("details", h("summary", say("None of these")), others, key="other ways")
    return nodes(alert(h("p", said)), h("div.row", answers), folded if others else None, rows)


def _asks_for_labels(problem: Problem) -> bool:
    picked = problem.source.choices.label_column
    return any(option.choices.label_column != picked for option in problem.options)


def _first_rows(layout: Layout) -> Element:
    """The cells as the file has them, to pick columns by."""
    head = [h("bdi", shorten(name, 30)) for name in layout.columns[:_PREVIEWED_COLUMNS]]
    rows = [
        [h("bdi", shorten(cell, 30)) for cell in row[: len(head)]]
        for row in layout.preview[:_PREVIEWED]
    ]
    return table(say("The first rows"), head, rows, text_columns=len(head))


def content_heading(rows: Table) -> str:
    """For the column that shows what each row holds."""
    return say("Sentence") if rows.column("text") else say("Values")


def preview(workspace: Workspace, use: Use, rows: Table) -> Element | None:
    """The first rows as they were understood, with the pickers."""
    source, refused = workspace.source_for(use), workspace.refused
    if source.layout is None or (refused and refused.use == use):
        return None
    head = [content_heading(rows), say("Label")][: 1 if use == "score" else 2]
    pairs = ((describe(rows, row), label) for row, label in enumerate(rows.labels))
    filled = (pair for pair in pairs if pair[0].strip())
    first = [
        [h("bdi", shorten(cell, 60)) for cell in pair[: len(head)]]
        for pair in islice(filled, _PREVIEWED)
    ]
    name = h("bdi", shorten(source.name, 30))
    title = rich("How {name} was read", name=name) if source.name else say("How the text was read")
    return h(
        "details",
        h("summary", title),
        hint(str(source.layout.description)),
        table(say("The first rows"), head, first, text_columns=2),
        h("div.fields", _pickers(source, use)),
        None if source.can_be_reread else hint(say("Open the file again to read it another way.")),
        key="preview",
    )


def _pickers(source: Source, use: Use) -> list[Element]:
    layout = source.layout
    if layout is None or not source.can_be_reread:
        return []
    columns = [(column, shorten(column, 40)) for column in layout.columns]
    sheets = [(sheet, sheet) for sheet in layout.sheets]
    headers = [("yes", say("Headings")), ("no", say("A row like the others"))]
    names = {layout.encoding: layout.encoding} | ENCODINGS
    encodings = [(encoding, str(name)) for encoding, name in names.items()]
    pickers = [
        (say("Sheet"), RereadWith("sheet", use=use), sheets),
        (say("Sentences are in"), RereadWith("text_column", use=use), columns),
        (say("Labels are in"), RereadWith("label_column", use=use), columns * (use != "score")),
        (say("The first row is"), RereadWith("header", use=use), headers * bool(layout.header)),
    ]
    if source.name and not layout.sheets:
        pickers.append((say("Encoding"), RereadWith("encoding", use=use), encodings))
    return [
        _picker(label, action, getattr(layout, action.name), options)
        for label, action, options in pickers
        if len(options) > 1
    ]


def _picker(label: str, action: RereadWith, value: str, options: list[tuple[str, str]]) -> Element:
    if not value:
        options = [("", say("Choose…")), *(option for option in options if option[0])]
    return choice(label, action, value, options)


def skipped_list(workspace: Workspace, use: Use) -> Element | None:
    """The lines that were not used, each with its number and reason."""
    skipped = workspace.source_for(use).skipped
    if not skipped:
        return None
    lines = [
        h(
            "li",
            rich(
                "{line} {text}: {reason}",
                line=h("b", say("Line {number}", number=entry.line)),
                text=quoted(entry.text, 50),
                reason=entry.reason,
            ),
        )
        for entry in skipped[:_LISTED_LINES]
    ]
    size = len(skipped)
    heading, name = say_n("{n} line not used", "{n} lines not used", size), say("Lines not used")
    if use == "test":
        name = say("Test lines not used")
        heading = say_n(
            "{n} line of the test file not used", "{n} lines of the test file not used", size
        )
    whole_list = button(say("Download the whole list"), DownloadSkipped(use), "quiet")
    return h(
        "div.warning",
        h("p", h("b", heading)),
        h("ul", lines, tabindex=0, aria_label=name),
        whole_list if size > _LISTED_LINES else None,
    )
