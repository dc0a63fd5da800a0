"""The rows that wait for a label, and the dialog that offers them one at a time."""

from msgspec.structs import replace

from logitlab.analysis.waiting import waiting_rows
from logitlab.base.messages import say, say_n, shorten
from logitlab.experiment.labelling import fixed_labels
from logitlab.experiment.looks import Classes
from logitlab.reading.table import Table
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import (
    Element,
    Node,
    h,
    hint,
    listed_nodes,
    nodes,
    quoted,
    rich,
)
from logitlab.views.kit.numbers import percent
from logitlab.views.labelling.buttons import label_box, label_name, refusal
from logitlab.views.screen import Page
from logitlab.workspace.actions.labelling import (
    LabelOffered,
    SkipOffered,
    SortTheRest,
    StartLabelling,
)
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.offer import Offer

_KEYS = "123456789"
_NAMED = 3
_LONGEST = 5_000


def waiting_line(page: Page) -> Element | None:
    """How many rows have no label, and the ways to give them one."""
    rows = _waiting(page)
    if not rows:
        return None
    named = nodes(quoted(_words(page.experiment.table, row), 40) for row in rows[:_NAMED])
    return h(
        "div.stack.waiting",
        h("p", h("b", _how_many(page, len(rows)))),
        None if len(rows) > _NAMED else hint(listed_nodes(named)),
        h(
            "div.row",
            button(say("Label next"), StartLabelling(), "small.primary"),
            _sorting(page, "small"),
        ),
        key="waiting",
        data_waiting=len(rows),
    )


def _sorting(page: Page, kind: str = "") -> Element | None:
    has_model = len(page.experiment.classes) > 1
    return button(say("Sort the rest"), SortTheRest(), kind) if has_model else None


def _words(rows: Table, row: int) -> str:
    shown = [c for c in rows.columns if c.role not in ("label", "carried")]
    return say(", ").join(
        c.cells[row] if c.role == "text" else f"{c.name} {c.cells[row]}" for c in shown
    )


def _how_many(page: Page, count: int) -> str:
    if page.experiment.table.column("text") is None:
        return say_n("{n} row needs a label", "{n} rows need a label", count)
    return say_n("{n} sentence needs a label", "{n} sentences need a label", count)


def _waiting(page: Page) -> list[int]:
    sentences = page.experiment.table
    return page.memo.keep("waiting", (sentences,), lambda: waiting_rows(sentences))


def label_dialog(page: Page) -> list[Node]:
    """It needs no model, so it is drawn before the next fit begins."""
    workspace, count = page.workspace, len(_waiting(page))
    offer, past = workspace.round.offer, workspace.history.past
    row = offer.place(page.experiment.table) if offer else None
    can_undo = bool(past) and past[-1].name in (LabelOffered.change, SkipOffered.change)
    undo = button(
        [h("kbd", "←", aria_hidden="true"), say("Undo")],
        Undo(),
        aria_keyshortcuts="ArrowLeft",
        aria_disabled=None if can_undo else "true",
        key="undo",
    )
    if offer is None or row is None:
        content, onward = _finished(count), None
        if count:
            onward = button(say("Label next"), StartLabelling(), "primary")
    else:
        content = _question(page, offer, row)
        onward = button(
            [say("Skip"), h("kbd", "→", aria_hidden="true")],
            SkipOffered(offer.row_id),
            aria_keyshortcuts="ArrowRight",
        )
    left = hint(_how_many(page, count)) if count else h("p")
    body = h(
        "div.stack.label-next",
        h("div.row.steps", undo, left, onward),
        h("div.stack", content),
        data_shows=offer.row_id if offer and row is not None else "",
    )
    report = h("div.stack.estimate", region="panel-estimate", aria_live="polite")
    onward_to_all = h("div.stack.order", report, h("div.row", _sorting(page))) if count else None
    frame = dialog(say("Label next"), body, refusal(page), onward_to_all)
    return [replace(frame, props=frame.props | {"class": "steady"})]


def _finished(count: int) -> list[Node]:
    said = say("Only skipped sentences are left.") if count else say("Every sentence has a label.")
    return [_offered(said)]


def _offered(text: str) -> Element:
    return h("p.offered", h("bdi", text), tabindex=0, autofocus=True, aria_live="polite")


def _question(page: Page, offer: Offer, row: int) -> list[Node]:
    experiment, labels = page.experiment, page.workspace.round.labels
    keys, classes = _keys(labels, offer), Classes.of(experiment)

    def press(label: str) -> Element:
        key = keys.get(label)
        name = [h("kbd", key, aria_hidden="true") if key else None, label_name(classes, label)]
        return button(name, LabelOffered(offer.row_id, label), aria_keyshortcuts=key)

    rest = [press(label) for label in sorted(labels, key=str.casefold) if label not in keys]
    more = say_n("{n} more label", "{n} more labels", len(rest))
    name = say("Type a label") if rest or not labels else say("Type a new label")
    box = label_box("next-label", LabelOffered(offer.row_id), name, say("Label it"))
    return nodes(
        _offered(shorten(_words(experiment.table, row), _LONGEST)),
        _guess(page, offer),
        h("div.row.labels", map(press, keys), role="group", aria_label=say("Its label")),
        box if rest or not fixed_labels(experiment) else None,
        h("details", h("summary", more), h("div.row.labels", rest)) if rest else None,
    )


def _keys(labels: tuple[str, ...], offer: Offer) -> dict[str, str]:
    """Labels that are digits are their own keys. Of many labels, the likeliest get one."""
    if set(labels) <= {"0", *_KEYS}:
        return {label: label for label in sorted(labels)}
    if len(labels) > len(_KEYS):
        likeliest = [label for label, _ in offer.guesses if label in labels]
        labels = tuple(dict.fromkeys((*likeliest, *labels)))
    return dict(zip(labels, _KEYS, strict=False))


def _guess(page: Page, offer: Offer) -> Element:
    if not offer.guesses:
        return hint(say("The model makes no guess yet."))
    label, share = offer.guesses[0]
    name = label_name(Classes.of(page.experiment), label)
    return hint(rich("The model guesses {label}, {percent}.", label=name, percent=percent(share)))
