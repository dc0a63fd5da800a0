"""The preview of the pool: whose sentences go in, and under which labels."""

from logitlab.base.messages import shorten
from logitlab.base.work import Work
from logitlab.classroom.collection import Collection
from logitlab.classroom.pooling import Pool, included, pool, starters
from logitlab.experiment.document import Experiment
from logitlab.reading import MAX_CLASSES, label_key
from logitlab.views.dialogs.classroom.parts import foot, go, outcome
from logitlab.views.kit.controls import button, checkbox, dialog
from logitlab.views.kit.elements import Element, Node, h, hint, table
from logitlab.views.kit.numbers import plural
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    IncludeStarters,
    IncludeSubmission,
    MergeLabel,
    OpenPool,
    ReadSubmission,
)

_PAGE_ROWS = 200
_MERGE_TARGETS = 20


def pool_dialog(page: Page) -> Work[list[Node]]:
    collection, on_screen = page.workspace.collection or Collection(), page.experiment
    pooled = yield from pool(collection, on_screen, page.memo)
    people = [
        _person(collection, number, on_screen, is_in=is_in)
        for number, is_in in included(collection, on_screen).items()
    ]
    whose = h(
        "section",
        h("h3", "Whose sentences"),
        hint("Read them before the class does, and untick any that should stay out."),
        h("ul.people", people),
        checkbox(
            "Keep one copy of the starting sentences",
            IncludeStarters(),
            checked=collection.pools_starters,
        ),
    )
    labels = h(
        "section",
        h("h3", "Labels"),
        hint("Capitals make no difference. Merge any others that mean the same."),
        _labels(pooled, collection),
    )
    count = plural(len(pooled.table), "sentence")
    opening = button(f"Pool {count}", OpenPool(), "primary")
    return [
        dialog(
            "Pool the class's sentences",
            h("div.pair", whose, labels),
            h("p.warning" if pooled.obstacle else "p", _summary(pooled), role="status"),
            outcome(page),
            foot(go("Back to the table", "collect", "quiet"), None if pooled.obstacle else opening),
            wide=True,
        )
    ]


def _summary(pooled: Pool) -> str:
    classes = len(set(pooled.table.labels))
    said = [f"{plural(len(pooled.table), 'sentence')} with {plural(classes, 'label')}."]
    if pooled.repeats:
        said.append(f"{plural(pooled.repeats, 'repeat')} dropped.")
    if pooled.starters_left_out:
        said.append("The starting sentences are left out.")
    if pooled.disputed:
        disputed = plural(pooled.disputed, "sentence")
        said.append(f"The class disagrees about {disputed}, kept once under each label.")
    return " ".join([*said, pooled.obstacle]).strip()


def _person(collection: Collection, number: int, on_screen: Experiment, *, is_in: bool) -> Element:
    submission = collection.submissions[number]
    experiment, name = submission.experiment or Experiment(), shorten(submission.name, 60)
    opened, first = collection.reading or (None, 0)
    is_open = opened == number
    label = [h("bdi", name), h("small", f" {plural(len(experiment.table), 'sentence')}")]
    reading = button(
        "Hide" if is_open else "Read",
        ReadSubmission(number=None if is_open else number),
        "small",
        aria_label=f"{'Hide' if is_open else 'Read'} the sentences of {name}",
    )
    ticked = checkbox(label, IncludeSubmission(number=number), checked=is_in)
    sentences = _sentences(experiment, on_screen, number, first) if is_open else None
    return h("li", h("div.row.apart.fill", ticked, reading), sentences, key=number)


def _sentences(experiment: Experiment, on_screen: Experiment, number: int, first: int) -> Element:
    """Whole and unshortened, the student's own before the starting ones."""
    given, sentences = starters(experiment, on_screen), experiment.table
    rows = sorted(zip(sentences.texts, sentences.labels, strict=True), key=given.__contains__)
    lines = [
        h(
            "li.starter" if (text, label) in given else "li",
            h("b", h("bdi", label)),
            ": ",
            h("bdi", text),
        )
        for text, label in rows[first : first + _PAGE_ROWS]
    ]
    own = sum(row not in given for row in rows)
    about = (
        "All their own." if own == len(rows) else f"Their own ({own:,}), then the starting ones."
    )
    following = first + _PAGE_ROWS if first + _PAGE_ROWS < len(rows) else 0
    more = button(
        "Next sentences" if following else "First sentences",
        ReadSubmission(number=number, first=following),
        "quiet",
    )
    return h(
        "div.task.stack",
        hint(about),
        h(
            "ol.sentence-list",
            lines,
            start=first + 1,
            tabindex=0,
            aria_label="Sentences",
            key=first,
        ),
        h("div.row", more if len(rows) > _PAGE_ROWS else None, key="more"),
    )


def _labels(pooled: Pool, collection: Collection) -> Element:
    merges = collection.merges
    targets = [label for label in pooled.labels if label_key(label) not in merges][:_MERGE_TARGETS]
    rows: list[list[Node]] = [
        [h("bdi", label), _merging(label, merges.get(label_key(label), ""), targets), f"{count:,}"]
        for label, count in list(pooled.labels.items())[:MAX_CLASSES]
    ]
    return table("The pool's labels", ["Label", "Counts as", "Sentences"], rows, text_columns=2)


def _merging(label: str, chosen: str, targets: list[str]) -> Element:
    others = [other for other in dict.fromkeys([*targets, chosen]) if other not in ("", label)]
    return h(
        "select",
        h("option", "itself", value=""),
        [h("option", other, value=other) for other in others],
        value=chosen,
        action=MergeLabel(label=label),
        aria_label=f"{label} counts as",
    )
