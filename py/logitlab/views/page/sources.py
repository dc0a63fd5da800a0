"""How a box or a file was read, and how to read it otherwise, whatever its rows are for."""

from collections.abc import Sequence

from logitlab.base.messages import say, say_n, shorten
from logitlab.features.parsed import named_columns
from logitlab.reading import Skipped
from logitlab.reading.table import Table
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, rich
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.files import (
    DismissRefusal,
    DownloadSkipped,
    LabelRefused,
    Reread,
    ScoreRefused,
    Use,
    UseRoles,
)
from logitlab.workspace.state import Problem, Workspace

_LISTED_LINES = 200


def refused_file(page: Page | Screen, use: Use) -> Element | None:
    """Why the last file was not opened. What was there before is still in use."""
    refused = page.workspace.refused
    if refused is None or refused.use != use:
        return None
    return h("div.stack", refusal(page, refused), key="refused", reveal=True)


def refusal(page: Page | Screen, problem: Problem) -> list[Node]:
    """The reason, and each way on. The dialog of columns says it all while it is open."""
    if page.workspace.dialog == f"columns {problem.use}":
        return []
    has_model = has_own_model(page)
    return [told(problem, has_model=has_model), h("div.row", ways_on(problem, has_model=has_model))]


def has_own_model(page: Page | Screen) -> bool:
    """The example's, or a lesson's, knows nothing about the user's rows."""
    return len(page.experiment.classes) > 1 and not page.experiment.lesson


def told(problem: Problem, *, has_model: bool) -> Element:
    """A question is no fault, and does not look like one."""
    said = h("p", _said_of(problem, has_model=has_model))
    is_fine = problem.is_question or (
        problem.lacks_labels and problem.about == "file" and problem.use == "train"
    )
    return h("div.task", said, role="alert") if is_fine else alert(said)


def _said_of(problem: Problem, *, has_model: bool) -> list[Node]:
    name = h("bdi", shorten(problem.source.name, 60))
    if problem.about != "file":
        return [str(problem.message)]
    if problem.is_question:
        return rich("{name}: {reason}", name=name, reason=problem.message)
    if problem.lacks_labels and problem.use == "train" and not has_model:
        return rich(
            "No labels were found in {name}. Label some of its rows, and the model can sort the "
            "rest.",
            name=name,
        )
    if problem.lacks_labels:
        return rich("No labels were found in {name}. The model can score it.", name=name)
    return rich("{name} was not opened. {reason}", name=name, reason=problem.message)


def ways_on(problem: Problem, *, has_model: bool, in_dialog: bool = False) -> list[Node]:
    if problem.about == "link":
        return [h("a.button", say("Open the example instead"), href="#lesson=example")]
    source, use, is_file = problem.source, problem.use, problem.about == "file"
    roles = source.layout.roles if source.layout else ()
    is_open = problem.lacks_labels or (problem.is_question and in_dialog)
    may_lack_labels = is_file and use != "score" and is_open
    lacks_labels = may_lack_labels and not (in_dialog and "label" in roles)
    way = None
    if in_dialog and roles and not lacks_labels:
        way = button(say("Use these columns"), UseRoles(use), "primary")
    elif not in_dialog and source.layout and source.can_be_reread and not problem.options:
        words = say("Choose the columns") if roles else say("Read it another way")
        way = button(words, OpenDialog(f"columns {use}"), "primary" * problem.is_question)
    has_model &= not source.starts_project
    uses = {say("Score its rows"): ScoreRefused(), say("Label its rows"): LabelRefused()}
    offered = [*uses.items()][:1] if use != "train" else [*uses.items()][:: 1 if has_model else -1]
    leading = [button(*one, "primary" * (lacks_labels and not n)) for n, one in enumerate(offered)]
    return nodes(
        [button(str(one.description), Reread(one.choices, use)) for one in problem.options],
        None if lacks_labels else way,
        leading if may_lack_labels else None,
        way if lacks_labels else None,
        button(say("Leave this file"), DismissRefusal()) if is_file else None,
    )


def content_heading(rows: Table) -> str:
    """For the column that shows what each row holds."""
    return say("Sentence") if rows.column("text") else say("Values")


def how_it_was_read(workspace: Workspace, use: Use) -> Element | None:
    """The way to the dialog of columns. Plain sentences from a link have nothing to show there."""
    source, rows = workspace.sheet_source(use), workspace.table_for(use)
    is_plain = all(column.role in ("text", "label") for column in rows.columns)
    if workspace.problem_for(use) or (source.layout is None and (is_plain or use != "train")):
        return None
    name = h("bdi", shorten(source.name, 30))
    title = rich("How {name} was read", name=name) if source.name else say("How the text was read")
    unused = [shorten(n, 30) for n, c in named_columns(rows).items() if c.role == "carried"]
    left_out = hint(say("Columns not used: {names}.", names=tuple(unused)))
    way = button(title if is_plain else say("Columns"), OpenDialog(f"columns {use}"), "quiet")
    return h("div", left_out if unused and use == "train" else None, way, key="how")


def skipped_list(skipped: Sequence[Skipped], use: Use) -> Element | None:
    """The lines that were not used, each with its number and reason."""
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
