"""The table as a card for each label."""

from collections import defaultdict

from logitlab.base.messages import say, say_n, shorten, spelled
from logitlab.experiment.labelling import can_rename, fixed_labels, usable_labels
from logitlab.experiment.looks import Classes, card_looks
from logitlab.features.parsed import describe, measured_columns
from logitlab.reading import MAX_LABEL_CHARS
from logitlab.reading.table import Table
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog, file_button, setting
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.kit.palette import mark_classes
from logitlab.views.labelling.buttons import label_box, label_name
from logitlab.views.screen import Page
from logitlab.workspace.actions.files import OpenFiles
from logitlab.workspace.actions.labelling import (
    AddLabel,
    AddSentence,
    EditSentence,
    NewProject,
    OpenSentence,
    RemoveLabel,
    RemoveSentence,
    RenameLabel,
    StartRenaming,
)

_SHOWN = 300  # sentences on all the cards together; the newest of each
_FEWEST_SHOWN = 3


def label_cards(page: Page) -> list[Node]:
    """By their key, what one person left typed in them does not pass to the next."""
    experiment = page.experiment
    if page.workspace.editor != "cards":
        return []
    looks, rows = card_looks(experiment), defaultdict(list)
    for row, label in enumerate(experiment.table.labels):
        rows[label].append(row)
    most = max(_SHOWN // max(len(looks), 1), _FEWEST_SHOWN)
    cards = [_card(page, label, mark, rows[label], most) for label, mark in looks]
    adding = label_box(
        "new-label",
        AddLabel(),
        say("Name another label") if looks else say("Name a label"),
        say("Add label"),
    )
    return [
        h("div.stack", cards, None if fixed_labels(experiment) else adding, key=page.workspace.lock)
    ]


def editor_switch(page: Page) -> list[Node]:
    """The example keeps its first screen plain: New project is the way to cards from there."""
    workspace, experiment = page.workspace, page.experiment
    if workspace.editor == "cards":
        return [button(say("Show as text"), setting("display.editor", "text"), "quiet")]
    if workspace.problem or (experiment.lesson and not experiment.brief and not workspace.has_work):
        return []
    return [button(say("Show as cards"), setting("display.editor", "cards"), "quiet")]


def _card(page: Page, label: str, mark: int, rows: list[int], most: int) -> Element:
    table, hidden = page.experiment.table, len(rows) - most
    is_first = not table and page.experiment.labels[:1] == (label,)
    is_next = label == page.workspace.new_label if page.workspace.new_label else is_first
    sentences = [_sentence(table, row) for row in rows[-most:]]
    earlier = say_n("{n} earlier row is not shown.", "{n} earlier rows are not shown.", hidden)
    return h(
        f"section.label-card.{mark_classes(mark)}",
        _head(page, label, len(rows)),
        hint(earlier) if hidden > 0 else None,
        h("div.sentence-rows", h("ul", sentences), key="rows") if rows else None,
        None if measured_columns(table) else _adding(label, mark, is_next=is_next),
        aria_label=label,
        key=mark,  # which outlasts a new name, and so does what is typed in its box
    )


def _head(page: Page, label: str, count: int) -> Element:
    experiment, name = page.experiment, h("bdi.marked", shorten(label, 60))
    if page.workspace.renaming == label:
        box = label_box(
            "new-name", RenameLabel(label), say("New name"), say("Rename"), is_opened=True
        )
        merging = hint(say("To merge two labels, give one the name of the other."))
        leaving = button(say("Cancel"), StartRenaming(""), "quiet")
        return h(
            "div.stack", h("div.row.apart", h("h3", name), leaving), box, merging, key="renaming"
        )
    renaming = button(
        say("Rename"), StartRenaming(label), "quiet", aria_label=say("Rename {label}", label=label)
    )
    removing = button(
        "×", RemoveLabel(label), "quiet.cross", aria_label=say("Remove {name}", name=label)
    )
    return h(
        "div.row.fill",
        h("h3", name, " ", h("small", spelled(count))),
        renaming if can_rename(experiment) else None,
        None if count or fixed_labels(experiment) else removing,
        key="head",
    )


def _sentence(table: Table, row: int) -> Element:
    text, row_id = shorten(describe(table, row), 200), table.row_ids[row]
    about = say("Remove “{sentence}”", sentence=shorten(text, 40))
    return h(
        "li",
        button(h("bdi", text), OpenSentence(row_id), title=say("Change or move it")),
        button("×", RemoveSentence(row_id), "quiet.cross", aria_label=about),
        key=row_id,
    )


def _adding(label: str, mark: int, *, is_next: bool) -> Element:
    """A text area, so that pasted lines stay apart."""
    place, name = (
        f"add-{mark}",
        say("Add a sentence to “{label}”", label=shorten(label, 24)),
    )
    box = h(
        "textarea",
        id=place,
        name="text",
        rows=1,
        aria_label=name,
        placeholder=say("Type a sentence"),
        required=True,
        dir="auto",
        enterkeyhint="enter",
        data_enter=f"{place}-button",
        data_unadded="",
        data_focus="",
        takes_focus=is_next,
    )
    press = button(say("Add"), AddSentence(label=label), id=f"{place}-button", data_takes=place)
    return h("div.row.fill.label-box", box, press, key="adding")


def sentence_dialog(page: Page) -> list[Node]:
    """Its words, and its label. A label's button saves the words too."""
    experiment, row_id = page.experiment, page.workspace.opened_row
    table, classes = experiment.table, Classes.of(experiment)
    if row_id not in table.row_ids:
        return []
    row, takes = table.row_ids.index(row_id), "sentence" if table.column("text") else None
    box = h(
        "textarea",
        table.texts[row],
        id="sentence",
        name="text",
        rows=3,
        required=True,
        dir="auto",
        aria_label=say("Sentence"),
        autofocus=True,
        data_enter="save-sentence",
    )
    moves = [
        button(label_name(classes, label), EditSentence(row_id, label), "small", data_takes=takes)
        for label in usable_labels(experiment)
        if label != table.labels[row]
    ]
    save = button(
        say("Save"),
        EditSentence(row_id, table.labels[row]),
        "primary",
        id="save-sentence",
        data_takes=takes,
    )
    content = nodes(
        box if takes else h("p.offered", h("bdi", describe(table, row))),
        h("div.row.labels", hint(say("Move it to")), moves) if moves else None,
        outcome(page),
        h("div.row.foot", save) if takes else None,
    )
    return [dialog(say("Change or move it"), *content)]


def project_dialog(page: Page) -> list[Node]:
    fields = {
        "first": (say("First label"), say("for example: kind")),
        "second": (say("Second label"), say("for example: mean")),
        "third": (say("Third label, if you want one"), None),
    }
    following = dict(zip(fields, ("second", "start-project", "start-project"), strict=True))
    boxes = [
        h(
            "label.entry",
            h("span.heading", words),
            h(
                "input",
                type="text",
                id=name,
                name=name,
                placeholder=example,
                maxlength=MAX_LABEL_CHARS,
                required=bool(example),
                autofocus=name == "first",
                autocomplete="off",
                autocapitalize="off",
                dir="auto",
                data_enter=following[name],
            ),
        )
        for name, (words, example) in fields.items()
    ]
    start = button(
        say("Start"), NewProject(), "primary", id="start-project", data_takes=" ".join(fields)
    )
    why = say(
        "Which kinds of sentence should the computer tell apart? Give each a name, its label."
    )
    ways = h("div.row.foot", file_button(say("Or sort a spreadsheet"), OpenFiles()), start)
    return [dialog(say("New project"), h("p", why), *boxes, outcome(page), ways)]
