"""The preview of the pool: whose sentences go in, under which labels, and where they differ."""

from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom.collecting.pooling import Pool, included, pool, pools_starters
from logitlab.classroom.record.collection import Collection, collection_of
from logitlab.features.parsed import measured_columns
from logitlab.reading import MAX_CLASSES, label_key
from logitlab.views.dialogs.classroom.parts import foot, go
from logitlab.views.dialogs.classroom.submission import own_sentences
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, checkbox, dialog
from logitlab.views.kit.elements import Element, Node, h, hint, spaced, table
from logitlab.views.kit.numbers import whole
from logitlab.views.page.sources import content_heading
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    IncludeInPool,
    Look,
    MergeLabel,
    OpenPool,
)
from logitlab.workspace.state import Looking

_MERGE_TARGETS = 20
_DISPUTES = 200


def pool_dialog(page: Page) -> Work[list[Node]]:
    """Nobody's sentences are on screen until the teacher asks to read them."""
    collection, looking = collection_of(page.workspace.record), page.workspace.looking
    pooled = yield from pool(collection, page.memo)
    people = [
        _person(collection, work, looking, is_in=is_in)
        for work, is_in in included(collection).items()
    ]
    whose = h(
        "section",
        h("h3", say("Whose rows")),
        hint(say("Read them before the class does, and untick any that should stay out.")),
        h("ul.people", people),
        checkbox(
            say("Keep one copy of the starting rows"),
            IncludeInPool(),
            checked=pools_starters(collection),
        ),
    )
    labels = h(
        "section",
        h("h3", say("Labels")),
        hint(say("Capitals make no difference. Merge any others that mean the same.")),
        _labels(pooled, collection),
        _disputes(pooled, looking) if pooled.disputes else None,
    )
    words = say_n("Pool {n} sentence", "Pool {n} sentences", len(pooled.table))
    if measured_columns(pooled.table):
        words = say_n("Pool {n} row", "Pool {n} rows", len(pooled.table))
    opening = None if pooled.obstacle else button(words, OpenPool(), "primary")
    return [
        dialog(
            say("Pool the class's data"),
            h("div.pair", whose, labels),
            h("p.warning" if pooled.obstacle else "p", _summary(pooled), role="status"),
            outcome(page),
            foot(go(say("Back to the table"), "collect", "quiet"), opening),
            wide=True,
        )
    ]


def _summary(pooled: Pool) -> list[Node]:
    repeats, unlabelled = pooled.repeats, pooled.unlabelled
    return spaced(
        say_n("The pool has {n} row.", "The pool has {n} rows.", len(pooled.table)),
        say_n("{n} repeat is dropped.", "{n} repeats are dropped.", repeats) if repeats else None,
        say_n(
            "{n} row that nobody labelled is left out.",
            "{n} rows that nobody labelled are left out.",
            unlabelled,
        )
        if unlabelled
        else None,
        pooled.obstacle,
    )


def _disputes(pooled: Pool, looking: Looking) -> list[Element]:
    said = say_n(
        "The class disagrees about {n} row, which is kept once under each label.",
        "The class disagrees about {n} rows, which are kept once under each label.",
        len(pooled.disputes),
    )
    is_open = looking.at_disputes
    words = say("Hide") if is_open else say("Show where")
    toggle = button(words, Look("pool", at_disputes=not is_open), "small")
    head = [h("h3", say("Disagreements")), h("div.row", hint(said), toggle)]
    if not is_open:
        return head
    rows: list[list[Node]] = [
        [
            h("bdi", " · ".join(dispute.cells)),
            h("ul.votes", [h("li", h("bdi", label), " ", whole(n)) for label, n in dispute.votes]),
        ]
        for dispute in pooled.disputes[:_DISPUTES]
    ]
    headings = [content_heading(pooled.table), say("How many gave each label")]
    return [*head, table(say("Disagreements"), headings, rows, text_columns=2)]


def _person(collection: Collection, work: str, looking: Looking, *, is_in: bool) -> Element:
    submission, is_open = collection.submissions[work], looking.work == work
    name = shorten(submission.name, 60)
    count = say_n("{n} row", "{n} rows", len(submission.own.rows))
    reading = button(
        say("Hide") if is_open else say("Read"),
        Look("pool", "" if is_open else work),
        "small",
        aria_label=say("Hide the rows of {name}", name=name)
        if is_open
        else say("Read the rows of {name}", name=name),
    )
    label = spaced(h("bdi", name), h("small", count))
    ticked = checkbox(label, IncludeInPool(work=work), checked=is_in)
    sentences = own_sentences(submission, Look("pool", work, looking.first)) if is_open else None
    return h("li", h("div.row.apart.fill", ticked, reading), sentences, key=work)


def _labels(pooled: Pool, collection: Collection) -> Element:
    merges = collection.record.decided("counts as")
    targets = [label for label in pooled.labels if label_key(label) not in merges][:_MERGE_TARGETS]
    rows: list[list[Node]] = [
        [h("bdi", label), _merging(label, merges.get(label_key(label), ""), targets), whole(count)]
        for label, count in list(pooled.labels.items())[:MAX_CLASSES]
    ]
    headings = [say("Label"), say("Counts as"), say("Rows")]
    return table(say("The pool's labels"), headings, rows, text_columns=2)


def _merging(label: str, chosen: str, targets: list[str]) -> Element:
    others = [other for other in dict.fromkeys([*targets, chosen]) if other not in ("", label)]
    return h(
        "select",
        # Translators: a choice under "Counts as".
        h("option", say("itself"), value=""),
        [h("option", other, value=other) for other in others],
        value=chosen,
        action=MergeLabel(label=label),
        aria_label=say("What “{label}” counts as", label=label),
    )
