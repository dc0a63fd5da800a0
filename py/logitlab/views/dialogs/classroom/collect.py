"""The class's work as one table."""

from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.classroom.collecting.marking import quick_mark
from logitlab.classroom.collecting.results import (
    Result,
    count_headings,
    counts,
    handed_in,
    tabulate,
)
from logitlab.classroom.private import private_test
from logitlab.classroom.record.collection import Collection, collection_of
from logitlab.experiment.document import Experiment
from logitlab.features.parsed import measured_columns
from logitlab.reading.table import Table
from logitlab.views.dialogs.classroom.parts import foot, go, text_field
from logitlab.views.dialogs.classroom.password import ways_in
from logitlab.views.dialogs.outcome import outcome
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, spaced
from logitlab.views.kit.numbers import some_of, whole
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    AddFiles,
    AddLinks,
    DownloadResults,
    JoinRows,
    Look,
    PutBack,
    RemoveRow,
    SaveTeachersCopy,
    TypeLinks,
    WaitForSubmission,
)
from logitlab.workspace.actions.display import Cancel
from logitlab.workspace.actions.opening import Undo

_SHORT_ANSWER = 200


def collect_dialog(page: Page) -> Work[list[Node]]:
    workspace = page.workspace
    collection, test = (
        collection_of(workspace.record),
        private_test(workspace.record.copy or Experiment()),
    )
    test_size, results = len(test), (yield from tabulate(collection, workspace.awaited, page.memo))
    box = text_field(
        say("The class's links"),
        TypeLinks(),
        workspace.pasted,
        2 if results else 5,
        placeholder=say("Paste links, whole messages, or a form's response sheet"),
        spellcheck="false",
        data_hyperlinks="",
    )
    adding = h(
        "div.row",
        button(say("Add to the table"), AddLinks(), "" if results else "primary"),
        # A dropped file goes to the dialog's first file input, which must be this one.
        file_button(say("Choose files"), AddFiles(), multiple=True),
        hint(say("You can also drop students' files or the response sheet here.")),
        h("p.hint.busy", say("Working…"), aria_hidden="true"),
    )
    shown = (
        nodes(_table(page, results, test_size), (yield from _about_test(page, test)))
        if results
        else []
    )
    warning = None if test_size else (yield from _no_test(page, collection))
    is_measured = measured_columns(page.experiment.table)
    pooling = say("Pool their rows") if is_measured else say("Pool their sentences")
    ways_on = foot(
        button(say("Save my teacher's copy"), SaveTeachersCopy(), "quiet"),
        button(say("Download as a workbook"), DownloadResults(as_workbook=True)),
        button(say("Download the table"), DownloadResults(), title="CSV"),
        button(pooling, Look("pool"), "primary"),
    )
    return [
        dialog(
            say("Collect work"),
            box,
            adding,
            h("div.row.last-done", outcome(page), _undoing(page), key="done"),
            warning,
            _slips(page, results[0].slips) if results else None,
            shown,
            _removed(collection),
            ways_on if collection.submissions else None,
            wide=True,
        )
    ]


def _undoing(page: Page) -> Element | None:
    for way in page.workspace.ways_back[-1:]:
        return button(say("Undo"), Undo(), "small", title=say("Undo: {change}", change=way.change))
    return None


def _removed(collection: Collection) -> Element | None:
    """They stay in the record, so that pasting the same sheet does not bring them back."""
    works = [collection.submissions[row[0]] for row in collection.removed]
    rows = [
        h(
            "li.row",
            h("span", h("bdi", shorten(work.name, 60)), " ", h("small", handed_in(work))),
            button(say("Put back"), PutBack(work.fingerprint), "small"),
            key=work.fingerprint,
        )
        for work in works
    ]
    summary = h("summary", say_n("{n} removed row", "{n} removed rows", len(rows)))
    return h("details", summary, h("ul.drafts", rows), key="removed") if rows else None


def _no_test(page: Page, collection: Collection) -> Work[Element | None]:
    if is_teachers_copy(page.experiment):
        words = say("This assignment has no private test, so nobody's model is tested.")
        remedy: list[Node] = [go(say("Add a private test"), "assignment private", "small")]
    elif collection.assignment:
        return None
    else:
        words = say("Your teacher's copy is not open. It has your data, test and table.")
        remedy = yield from ways_in(page)
    return h("div.warning.row.apart", h("p", words), remedy, key="no test")


def _slips(page: Page, labels: tuple[str, ...]) -> Element | None:
    if not labels:
        return None
    words = say(
        "Check the spelling of {labels} in your private test. A misspelt label lowers the whole "
        "class's counts.",
        labels=labels,
    )
    remedy = go(say("Change"), "assignment private", "small")
    is_editable = is_teachers_copy(page.experiment)
    return h("div.warning.row.apart", h("p", words), remedy if is_editable else None, key="slips")


def _about_test(page: Page, test: Table) -> Work[Element | None]:
    experiment = page.experiment
    if not test:
        return None
    own = yield from quick_mark("own mark", experiment, test, page.memo, say("Testing your model"))
    baseline = None
    if own.right is not None:
        count = some_of(own.right, len(test))
        baseline = say("The experiment on screen gets {count}.", count=count)
        if experiment.brief:
            baseline = say("The assignment as you set it gets {count}.", count=count)
    return hint(
        spaced(
            h("b", say("The count right is too noisy to be a grade.")),
            say(
                "Other test rows could put the class in another order. Each model is trained with "
                "its student's own rows and settings."
            ),
            baseline,
        )
    )


def _table(page: Page, results: list[Result], test_size: int) -> Element:
    headings = count_headings(page.experiment)
    right = h("th.number", say("Right on the private test"), h("small", say("not a grade")))
    head = h(
        "tr",
        h("th", say("Name")),
        h("th", say("Answer")),
        [h("th.number", heading) for heading in headings],
        right if test_size else None,
        h("th", say("Notes")),
        h("th", h("span.unseen", say("Open or remove"))),
    )
    body = h("tbody", [_row(result, test_size, headings) for result in results])
    content = h("table", h("thead", head), body)
    name = say_n("The class's work: {n} row", "The class's work: {n} rows", len(results))
    shown = h("div.table.results", content, role="group", aria_label=name, tabindex=0)
    return h("section", h("h3", name), shown, key="table")


def _row(result: Result, test_size: int, headings: list[str]) -> Element:
    """On a phone it is a card, whose numbers need their headings beside them."""
    submission, right, work = result.submission, result.mark.right, result.submission.fingerprint
    name, counted = shorten(submission.name, 60), counts(submission)
    about = [h("small", h("bdi", line)) for line in (result.origin, handed_in(submission)) if line]
    cells = list(map(whole, counted)) if counted else [""] * len(headings)
    score = "" if right is None else some_of(right, test_size)
    opening = button(
        say("Open"),
        Look("submission", work),
        "small",
        aria_label=say("Open the work of {name}", name=name),
    )
    removing = button("×", RemoveRow(work), "quiet", aria_label=say("Remove {name}", name=name))
    return h(
        "tr.broken" if submission.problem else "tr",
        h("th", h("bdi", name), about, scope="row"),
        h("td.answer", _answer(submission.answer)),
        [
            h("td.number", cell, data_heading=heading)
            for heading, cell in zip(headings, cells, strict=True)
        ],
        h("td.number.right", score, data_heading=say("Right on the private test"))
        if test_size
        else None,
        h("td.notes", [h("p", note) for note in result.notes], _remedies(result)),
        h("td", h("div.row.fill", opening if counted else None, removing)),
        key=work,
    )


def _remedies(result: Result) -> list[Node]:
    work, namesake = result.submission.fingerprint, result.flags.namesake
    waiting = h(
        "div.row.slow",
        button(say("Test it anyway"), WaitForSubmission(work), "quiet"),
        button(say("Stop"), Cancel(), "small.busy"),
    )
    earlier = say_n(
        "Replaces {n} earlier hand-in.", "Replaces {n} earlier hand-ins.", result.earlier
    )
    return nodes(
        button(say("It is the same student"), JoinRows(work, namesake), "quiet")
        if namesake
        else None,
        waiting if result.mark.is_slow else None,
        hint(earlier) if result.earlier else None,
    )


def _answer(answer: str) -> Element:
    if len(answer) <= _SHORT_ANSWER and answer.count("\n") < 4:
        return h("p.lines", answer, dir="auto")
    start = h("summary", h("bdi", shorten(answer, _SHORT_ANSWER // 2)))
    return h("details", start, h("p.lines", answer, dir="auto"))
