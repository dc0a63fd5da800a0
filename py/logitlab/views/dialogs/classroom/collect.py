"""The class's work as one table."""

from logitlab.base.messages import shorten
from logitlab.base.work import Work
from logitlab.classroom.assignment import is_teachers_copy
from logitlab.classroom.collection import Collection
from logitlab.classroom.marking import quick_mark
from logitlab.classroom.private import private_test
from logitlab.classroom.results import Result, tabulate
from logitlab.views.dialogs.classroom.parts import foot, go, outcome, text_field
from logitlab.views.kit.controls import button, dialog, file_button
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.kit.numbers import plural
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import (
    AddFiles,
    AddLinks,
    DownloadResults,
    OpenTeachersCopy,
    PreviewPool,
    RemoveSubmission,
    TypeLinks,
    WaitForSubmission,
)
from logitlab.workspace.actions.display import Cancel

_SHORT_ANSWER = 200


def collect_dialog(page: Page) -> Work[list[Node]]:
    collection = page.workspace.collection or Collection()
    test_size = len(private_test(page.experiment))
    results = yield from tabulate(collection, page.experiment, page.memo)
    box = text_field(
        "The class's links",
        TypeLinks(),
        collection.pasted,
        2 if results else 5,
        placeholder="Paste links, whole messages, or a form's response sheet",
        spellcheck="false",
    )
    adding = h(
        "div.row",
        button("Add to the table", AddLinks(), "" if results else "primary"),
        # A dropped file goes to the dialog's first file input, which must be this one.
        file_button("Choose files", AddFiles(), multiple=True),
        hint("or drop them here: students' files, or the response sheet."),
        h("p.hint.busy", "Working…", aria_hidden="true"),
    )
    shown = nodes(_table(results, test_size), (yield from _about_test(page))) if results else []
    ways_on = foot(
        hint("The table is kept in this browser's drafts."),
        button("Download the table", DownloadResults()),
        button("Pool their sentences", PreviewPool(), "primary"),
    )
    return [
        dialog(
            "Collect work",
            box,
            adding,
            outcome(page),
            None if test_size else _no_test(page),
            shown,
            ways_on if results else None,
            wide=True,
        )
    ]


def _no_test(page: Page) -> Element:
    if is_teachers_copy(page.experiment):
        words = "This assignment has no private test, so nobody's model is tested."
        remedy = go("Add a private test", "assignment private", "small")
    else:
        words = "Your teacher's copy is not open, so there is no private test to try the work on."
        remedy = file_button("Open my teacher's copy", OpenTeachersCopy())
    return h("div.warning.row.apart", h("p", words), remedy, key="no test")


def _about_test(page: Page) -> Work[Element | None]:
    experiment = page.experiment
    test = private_test(experiment)
    if not test:
        return None
    own = yield from quick_mark("own mark", experiment, test, page.memo, "Testing your model")
    whose = "The assignment as you set it" if experiment.brief else "The experiment on screen"
    return hint(
        h("b", "The count right is too noisy to be a grade: "),
        f"a different {plural(len(test), 'test sentence')} could put the class in another order. "
        "Each model is trained with its student's own sentences and settings.",
        None if own.right is None else f" {whose} gets {own.right:,} of {len(test):,}.",
    )


def _table(results: list[Result], test_size: int) -> Element:
    head = h(
        "tr",
        h("th", "Name"),
        h("th", "Answer"),
        h("th.number", "Sentences"),
        h("th.number", "Right on the private test", h("small", "not a grade"))
        if test_size
        else None,
        h("th", "Notes"),
        h("th", h("span.unseen", "Remove")),
    )
    body = h("tbody", [_row(result, test_size) for result in results])
    content = h("table", h("thead", head), body)
    name = f"The class's work: {plural(len(results), 'row')}"
    return h("div.table.results", content, role="group", aria_label=name, tabindex=0, key="table")


def _row(result: Result, test_size: int) -> Element:
    submission, right, number = result.submission, result.mark.right, result.number
    name = shorten(submission.name, 60)
    waiting = h(
        "div.row.waiting",
        button("Test it anyway", WaitForSubmission(number=number), "quiet"),
        button("Stop", Cancel(), "small.busy"),
    )
    removing = RemoveSubmission(number=number)
    return h(
        "tr.broken" if submission.problem else "tr",
        h("th", h("bdi", name), h("small", h("bdi", result.origin)), scope="row"),
        h("td.answer", _answer(submission.answer)),
        h(
            "td.number",
            f"{len(submission.experiment.table):,}" if submission.experiment else "",
        ),
        h("td.number", "" if right is None else f"{right:,} of {test_size:,}")
        if test_size
        else None,
        h("td.notes", [h("p", n) for n in result.notes], waiting if result.mark.is_slow else None),
        h("td", button("×", removing, "quiet", aria_label=f"Remove {name}")),
        key=number,
    )


def _answer(answer: str) -> Element:
    if len(answer) <= _SHORT_ANSWER and answer.count("\n") < 4:
        return h("p.lines", answer, dir="auto")
    start = h("summary", h("bdi", shorten(answer, _SHORT_ANSWER // 2)))
    return h("details", start, h("p.lines", answer, dir="auto"))
