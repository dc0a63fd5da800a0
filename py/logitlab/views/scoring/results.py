"""What stands under the box of sentences to score."""

from itertools import islice

from logitlab.analysis.scoring.answers import coverage
from logitlab.analysis.scoring.scored import why_not_scored
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.views.kit.controls import button, setting, slider
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, rich_n, spaced
from logitlab.views.kit.numbers import exact_percent, percent_of
from logitlab.views.page.reader import encoder_failure
from logitlab.views.page.row_form import row_form
from logitlab.views.page.sources import how_it_was_read, refusal, refused_file, skipped_list
from logitlab.views.picture.chart import FEW_TO_SCORE, Chart
from logitlab.views.scoring.browser import answers_table, counts
from logitlab.views.scoring.cards import card
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.scoring import ClearToScore
from logitlab.workspace.state import Workspace

_LISTED_FAULTS = 5
_SHORT_LIST = 5  # a phone shows so many cards whole, and scrolls a longer list in its place


def rows_read(page: Page) -> list[Node]:
    """How many rows there are to score and how they were read, with a model or without."""
    workspace, rows = page.workspace, page.experiment.to_score
    source, problem = workspace.score_source, workspace.score_problem
    refused = refused_file(page, "score")
    if problem:
        return nodes(refused or refusal(page, problem))
    if not _is_table(workspace):
        return nodes(refused, h("span", data_rows_to_score=len(rows), hidden=True))
    size: list[Node] = [say_n("{n} row to score.", "{n} rows to score.", len(rows))]
    if source.name:
        name = h("bdi", shorten(source.name, 40))
        size = rich_n("{n} row from {name}.", "{n} rows from {name}.", len(rows), name=name)
    empty = page.chart.scored.empty if page.chart else 0
    said = spaced(h("b", size), say_n("{n} is empty.", "{n} are empty.", empty) if empty else None)
    return nodes(
        refused,
        h(
            "p",
            spaced(said, button(say("Clear"), ClearToScore(), "quiet")),
            data_rows_to_score=len(rows),
        ),
        skipped_list(workspace.score_source.skipped, "score"),
        [hint(note) for note in source.notes],
        how_it_was_read(workspace, "score"),
    )


def results(screen: Screen) -> Work[list[Node]]:
    """Cards for a few rows, and a table for more."""
    return nodes(row_form(screen), _misread(screen), (yield from _answers(screen)))


def _misread(screen: Screen) -> Element | None:
    """The rows that get no answer, as a cell that should be a number is not."""
    faults = screen.chart.scored.faults
    lines = [
        h("li", say("Row {number} has no answer. {reason}", number=row + 1, reason=reason))
        for row, reason in islice(faults.items(), _LISTED_FAULTS)
    ]
    more = say_n("{n} more row has none.", "{n} more rows have none.", len(faults) - len(lines))
    return (
        h(
            "div.warning",
            h("ul", lines),
            h("p", more) if len(faults) > len(lines) else None,
            key="misread",
        )
        if faults
        else None
    )


def _is_table(workspace: Workspace) -> bool:
    """As against a few typed lines or a form, of which the cards say all that there is to say."""
    source, rows = workspace.score_source, workspace.experiment.to_score
    has_columns = source.layout is not None and len(source.layout.columns) > 1
    return bool(source.name) or has_columns or len(rows) > FEW_TO_SCORE


def _answers(screen: Screen) -> Work[list[Node]]:
    scored, workspace = screen.chart.scored, screen.workspace
    if reason := why_not_scored(screen.study, screen.experiment.to_score):
        return [alert(reason)]
    if screen.chart.scoring_failure:
        return [h("div.stack.failure-here", encoder_failure(screen.chart.scoring_failure))]
    if not len(scored):
        invitation = say("Type a sentence to see what the model makes of it, and why.")
        return [hint(invitation)] if screen.experiment.table.column("text") else []
    export = button(say("Export the answers"), OpenDialog("export"), "small", key="export")
    if len(scored) > FEW_TO_SCORE:
        cut_off = yield from unsure_below(screen)
        paused = [hint(say("Pause to see the answers."))]
        table = paused if workspace.playing else (yield from answers_table(screen, export))
        return [h("div.stack", counts(screen), cut_off, table, key="many")]
    cards = h(
        "div.cards.long" if len(scored) > _SHORT_LIST else "div.cards",
        region="scores-cards",
        role="group",
        aria_label=say("Scored sentences"),
        tabindex=0,
    )
    if not _is_table(workspace):
        return [cards]
    return [h("div.stack", (yield from unsure_below(screen)), export), cards]


def few_cards(chart: Chart) -> Work[list[Node]]:
    """As far as they can be drawn at once."""
    cards: list[Node] = []
    for at in range(len(chart.scored)):
        cards.append((yield from card(chart.study, chart.scored, at, at + 1)))  # noqa: PERF401
    return cards


def few_cards_in_full(chart: Chart) -> Work[list[Node]]:
    scored = chart.scored
    yield from chart.study.data.featurizer.prepare_terms(scored.parsed, scored.rows)
    return (yield from few_cards(chart))


def unsure_below(screen: Screen) -> Work[Element]:
    """The cut-off, and what it does to the test sentences."""
    cut_off = screen.experiment.unsure_below
    found = yield from coverage(screen.study, screen.memo)
    if not found.tested:
        said = say("With test rows, this would say how often the other answers are right.")
    elif not found.answered:
        said = say("It would be unsure of every test row.")
    else:
        said = say(
            "Of {tested} test rows it would answer {answered} ({share}), and get {right} of "
            "those right ({accuracy}).",
            tested=found.tested,
            answered=found.answered,
            share=percent_of(found.answered, found.tested),
            right=found.right,
            accuracy=percent_of(found.right, found.answered),
        )
    shown = exact_percent(cut_off)
    control = slider(say("Unsure below"), setting("unsure_below"), cut_off, shown, (0, 1, 0.01))
    return h("div", control, hint(said), key="cut-off")
