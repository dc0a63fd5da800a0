"""One student's work, to look at and not to change. Their code is shown, and never run."""

from msgspec.structs import replace

from logitlab.analysis.study import study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom.collecting.marking import quick_mark
from logitlab.classroom.collecting.results import handed_in
from logitlab.classroom.own_work import contents
from logitlab.classroom.record.collection import Collection, collection_of
from logitlab.classroom.record.submission import Submission
from logitlab.experiment.document import Experiment
from logitlab.reading.table import Table
from logitlab.views.dialogs.classroom.parts import foot, go, line_field
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes
from logitlab.views.kit.figure import figure
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.picture.chart import chart_study
from logitlab.views.scoring.cards import probability_bars
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import CountThis, Look, PartRows, TryOnSubmission

_PAGE_ROWS = 200


def submission_dialog(page: Page) -> Work[list[Node]]:
    collection, looking = collection_of(page.workspace.record), page.workspace.looking
    key, back = looking.work, foot(go(say("Back to the table"), "collect", "quiet"))
    submission = collection.submissions.get(key)
    if submission is None or submission.experiment is None:
        return [dialog(say("Collect work"), h("p", say("That work is not in the table.")), back)]
    experiment = submission.experiment
    work = h(
        "section",
        [h("h3", say("Answer")), h("p.lines", submission.answer, dir="auto")]
        if submission.answer
        else None,
        h("h3", say("Their own work")),
        own_sentences(submission, Look("submission", key, looking.first)),
        [h("h3", say("Their code")), h("pre.handed-code", experiment.code, tabindex=0)]
        if experiment.code
        else None,
    )
    model = h("section", h("h3", say("Their model")), (yield from _model(page, experiment)))
    title = say("The work of {name}", name=shorten(submission.name, 60))
    return [dialog(title, _versions(collection, key), h("div.pair", work, model), back, wide=True)]


def own_sentences(submission: Submission, shown: Look) -> Element:
    """What the student added, changed, labelled and removed, whole and a page at a time."""
    experiment, own = submission.experiment or Experiment(), submission.own
    table, start = experiment.table, experiment.start.table if experiment.start else Table()
    now, before = _lines(table), _lines(start)
    rows: list[tuple[str, int | None, int | None]] = [
        *((say("Added"), None, place) for place in own.added),
        *((say("Changed"), origin, place) for place, origin in own.changed.items()),
        *((say("Labelled"), None, place) for place in own.labelled),
        *((say("Removed"), origin, None) for origin in own.removed),
    ]
    if not rows:
        return hint(say("The rows are those of the start."))
    first = shown.first
    lines = [
        h(
            "li",
            h("small", kind),
            h(
                "div",
                None if old is None else h("del", _line(*before[old])),
                None if new is None else h("p", _line(*now[new])),
            ),
        )
        for kind, old, new in rows[first : first + _PAGE_ROWS]
    ]
    following = first + _PAGE_ROWS if first + _PAGE_ROWS < len(rows) else 0
    words = say("Next rows") if following else say("First rows")
    more = button(words, replace(shown, first=following), "quiet")
    return h(
        "div.task.stack",
        h("ol.sentence-list", lines, tabindex=0, aria_label=say("Their own work"), key=first),
        h("div.row", more if len(rows) > _PAGE_ROWS else None, key="more"),
    )


def _lines(table: Table) -> list[tuple[str, tuple[str, ...]]]:
    return list(zip(table.labels, contents(table, table), strict=True))


def _line(label: str, cells: tuple[str, ...]) -> list[Node]:
    """As it would be typed."""
    return nodes([h("b", h("bdi", label)), ": "] if label else None, h("bdi", " · ".join(cells)))


def _versions(collection: Collection, key: str) -> Element:
    row = [n for n in collection.row_of(key) if collection.submissions[n].is_work] or [key]
    names = {
        n: handed_in(collection.submissions[n]) or collection.submissions[n].place for n in row
    }
    if len(row) == 1:
        return hint(names[key])
    said = say_n("{n} hand-in, the latest first:", "{n} hand-ins, the latest first:", len(row))
    buttons = [
        button(
            names[n],
            Look("submission", n),
            "small.primary" if n == key else "small",
            aria_pressed=str(n == key).lower(),
        )
        for n in row
    ]
    parting = button(say("They are different students"), PartRows(key), "quiet")
    counting = button(say("Count this one instead"), CountThis(key), "quiet")
    ways = [counting if key != row[0] else None, parting if collection.joins_in(key) else None]
    return h("div.row", hint(said), buttons, ways)


def _model(page: Page, experiment: Experiment) -> Work[list[Node]]:
    tried, doing = page.workspace.looking.tried, say("Training")
    # Trying it on no test at all tells whether it can be trained without a long wait.
    mark = yield from quick_mark("looked at", experiment, Table(), page.memo, doing)
    if mark.right is None and page.workspace.looking.work not in page.workspace.awaited:
        return [hint(mark.note)]
    memo = page.memo.keep("their memo", (), Memo)
    scoring = replace(experiment, to_score=Table.of([tried], [""]) if tried.strip() else Table())
    try:
        chart = yield from chart_study((yield from study_experiment(scoring, memo)), memo)
    except InputError as error:
        return [alert(error.message)]
    has_words = experiment.table.column("text") is not None
    return nodes(
        figure((yield from boundary_picture(chart, memo))),
        line_field(say("Try a sentence"), TryOnSubmission(), tried) if has_words else None,
        [h("div.stack", probability_bars(chart.study, scores)) for scores in chart.scored.scores],
    )
