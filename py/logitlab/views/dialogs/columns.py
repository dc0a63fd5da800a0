"""The one place to see how a table was read, and to set what each column is for."""

from itertools import islice

from logitlab.base.messages import Message, message, say, shorten
from logitlab.features.parsed import describe
from logitlab.reading import ENCODINGS, Choices, Layout
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Role, Table
from logitlab.reading.tables.rows import layout_of
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, choice, dialog
from logitlab.views.kit.elements import Element, Node, h, hint, rich, table
from logitlab.views.page.sources import content_heading, has_own_model, skipped_list, told, ways_on
from logitlab.views.screen import Page
from logitlab.workspace.actions.columns import SetRole
from logitlab.workspace.actions.files import Reread, RereadWith, Use
from logitlab.workspace.state import Source

_MOST_COLUMNS = 200
_ROLES: dict[Role, Message] = {
    # Translators: this and the next four say what a table's column is used as.
    "text": message("sentences"),
    "label": message("the labels"),
    "number": message("numbers"),
    "category": message("categories"),
    "carried": message("not used"),
}


def columns_dialog(use: Use, page: Page) -> list[Node]:
    workspace, rows = page.workspace, page.workspace.table_for(use)
    problem, source = workspace.problem_for(use), workspace.last_source(use)
    layout = source.layout or (Layout() if problem else layout_of(Sheet.of(rows)))
    if not problem and use != "train" and len(layout.roles) == len(rows.columns):
        layout = layout.with_roles(tuple(column.role for column in rows.columns))
    name = shorten(source.name, 40)
    about = say(
        "Sentences, numbers and categories are what the model reads. Columns that are not used "
        "stay on this device, and come back in your own exports."
    )
    return [
        dialog(
            say("How {name} was read", name=name) if name else say("How the text was read"),
            told(problem, has_model=has_own_model(page)) if problem else None,
            [_roles(layout, use), _labels_named(layout), hint(about)] if layout.roles else None,
            _lines(layout, rows, use) if not (layout.roles or problem) else None,
            [hint(str(note)) for note in source.notes],
            skipped_list(source.skipped, use) if source is workspace.left_source else None,
            h("div.fields", _pickers(source, layout, use) if workspace.can_reread(use) else None),
            outcome(page),
            h("div.row", ways_on(problem, has_model=has_own_model(page), in_dialog=True))
            if problem
            else None,
            wide=bool(layout.roles),
        )
    ]


def _roles(layout: Layout, use: Use) -> Element:
    """The first rows, with a role above each column."""
    offered = [role for role in _ROLES if use != "score" or role != "label"]
    names, head = [shorten(name, 40) for name in layout.columns[:_MOST_COLUMNS]], []
    for place, (name, role) in enumerate(zip(names, layout.roles, strict=False)):
        options = [h("option", str(_ROLES[one]), value=one) for one in offered]
        label = h("span.unseen", rich("Role of {column}", column=h("bdi", name)))
        select = h("select", options, value=role, action=SetRole(place, use=use))
        head.append(h(f"th.{role}", h("label", label, select), h("bdi.heading", name), scope="col"))
    body = [
        h(
            "tr",
            [
                h(f"td.{role}", h("bdi", shorten(cell, 60)))
                for cell, role, _ in zip(row, layout.roles, names, strict=False)
            ],
        )
        for row in layout.preview
    ]
    more = say("Only the first {count} columns are listed.", count=_MOST_COLUMNS)
    return h(
        "div.table.roles",
        h("table", h("thead", h("tr", head)), h("tbody", body)),
        hint(more) if len(layout.columns) > _MOST_COLUMNS else None,
        role="group",
        aria_label=say("The first rows"),
        tabindex=0,
    )


def _labels_named(layout: Layout) -> Element | None:
    """In a wide table, their column is out of sight."""
    name = h("b", h("bdi", shorten(layout.label_column, 40)))
    said = rich("Column of labels: {name}", name=name)
    return h("p", said) if layout.roles.count("label") == 1 else None


def _lines(layout: Layout, rows: Table, use: Use) -> list[Element | None]:
    """Typed lines have no columns, only a label and a sentence."""
    pairs = ((describe(rows, row), label) for row, label in enumerate(rows.labels))
    first = [[h("bdi", shorten(cell, 60)) for cell in pair] for pair in islice(pairs, 5)]
    swapped = Reread(Choices(layout.label_column, layout.text_column), use)
    return [
        hint(str(layout.description)),
        table(say("The first rows"), [content_heading(rows), say("Label")], first, text_columns=2),
        h("p", button(say("Read them the other way round"), swapped)) if layout.columns else None,
    ]


def _pickers(source: Source, layout: Layout, use: Use) -> list[Element]:
    headers = [("yes", say("Headings")), ("no", say("A row like the others"))]
    encodings = [(code, str(name)) for code, name in ENCODINGS.items()]
    pickers = [
        (say("Sheet"), RereadWith("sheet", use=use), [(sheet, sheet) for sheet in layout.sheets]),
        (say("The first row is"), RereadWith("header", use=use), headers * bool(layout.header)),
        (
            say("Encoding"),
            RereadWith("encoding", use=use),
            encodings * bool(source.name and not layout.sheets),
        ),
    ]
    unchosen = [("", say("Choose…"))]
    return [
        choice(label, action, value, options if value else unchosen + options)
        for label, action, options in pickers
        for value in [getattr(layout, action.name)]
        if len(options) > 1
    ]
