"""The rows that wait for a label, and the dialog that offers them one at a time."""

from msgspec.structs import replace

from logitlab.analysis.waiting import least_sure_first, waiting_rows
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment.labelling import fixed_labels
from logitlab.experiment.looks import Classes
from logitlab.reading.table import Table
from logitlab.views.kit.controls import button, dialog, fold
from logitlab.views.kit.elements import (
    Element,
    Node,
    h,
    hint,
    listed_nodes,
    nodes,
    quoted,
    rich,
    table,
)
from logitlab.views.kit.numbers import percent
from logitlab.views.labelling.buttons import label_box, label_name, refusal
from logitlab.views.scoring.cards import verdict
from logitlab.views.screen import Page
from logitlab.workspace.actions.labelling import (
    LabelOffered,
    ScoreOwnRows,
    SkipOffered,
    StartLabelling,
)
from logitlab.workspace.actions.opening import Undo
from logitlab.workspace.offer import Offer

_KEYS = "123456789"
_NAMED = 3
_LISTED = 50
_LONGEST = 5_000


def waiting_line(page: Page) -> Work[Element | None]:
    """How many rows have no label, what the model says of them, and the way to label them."""
    rows = _waiting(page)
    if not rows:
        return None
    is_open = "waiting" in page.experiment.display.unfolded and not page.workspace.playing
    title = _how_many(len(rows))
    listing = (yield from _listing(page, rows)) if is_open else None
    named = nodes(quoted(_words(page.experiment.table, row), 40) for row in rows[:_NAMED])
    return h(
        "div.waiting",
        fold("waiting", title, listing, is_open=is_open),
        button(say("Label next"), StartLabelling(), "small" if page.chart else "small.primary"),
        None if is_open or len(rows) > _NAMED else hint(listed_nodes(named)),
        key="waiting",
        data_waiting=len(rows),
    )


def _words(rows: Table, row: int) -> str:
    shown = [c for c in rows.columns if c.role not in ("label", "carried")]
    return say(", ").join(
        c.cells[row] if c.role == "text" else f"{c.name} {c.cells[row]}" for c in shown
    )


def _how_many(count: int) -> str:
    return say_n("{n} sentence needs a label", "{n} sentences need a label", count)


def _waiting(page: Page) -> list[int]:
    sentences = page.experiment.table
    return page.memo.keep("waiting", (sentences,), lambda: waiting_rows(sentences))


def _listing(page: Page, rows: list[int]) -> Work[list[Node]]:
    sentences, head = page.experiment.table, [say("Sentence")]
    answers: list[list[str]] = [[]] * _LISTED
    shown = rows[:_LISTED]
    if page.chart:
        study = page.chart.study
        ranking = yield from least_sure_first(study, page.memo)
        shown, head = ranking.rows[:_LISTED].tolist(), [*head, say("Model says")]
        answers = [[verdict(study, scores)] for scores in ranking.scores[:_LISTED]]
    lines = [
        nodes(h("bdi", shorten(_words(sentences, row), 100)), answers[n])
        for n, row in enumerate(shown)
    ]
    rest = len(rows) - len(shown)
    return nodes(
        button(say("Score the whole table"), ScoreOwnRows(), "small") if page.chart else None,
        table(say("Sentences with no label"), head, lines, text_columns=2),
        hint(say_n("And {n} more sentence.", "And {n} more sentences.", rest)) if rest else None,
    )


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
            onward = button(say("Label next"), StartLabelling(workspace.round.at_random), "primary")
    else:
        content = _question(page, offer, row)
        onward = button(
            [say("Skip"), h("kbd", "→", aria_hidden="true")],
            SkipOffered(offer.row_id),
            aria_keyshortcuts="ArrowRight",
        )
    left = hint(_how_many(count)) if count else h("p")
    body = h(
        "div.stack.label-next",
        h("div.row.steps", undo, left, onward),
        h("div.stack", content),
        data_shows=offer.row_id if offer and row is not None else "",
    )
    frame = dialog(say("Label next"), body, refusal(page), _order(page) if count else None)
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


def _order(page: Page) -> Element:
    at_random = page.workspace.round.at_random
    orders = [
        button(name, StartLabelling(way), "small", aria_pressed=str(way == at_random).lower())
        for name, way in ((say("Least sure first"), False), (say("At random"), True))
    ]
    return h(
        "div.stack.order",
        h("div.joined", orders),
        hint(say("Hard sentences teach the most, but only those picked at random can test it.")),
    )
