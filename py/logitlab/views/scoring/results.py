"""What stands under the box of sentences to score."""

from itertools import islice

from logitlab.analysis.scoring.answers import coverage, cut_off
from logitlab.analysis.scoring.scored import why_not_scored
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import tally
from logitlab.views.kit.controls import button, setting, slider
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, rich, rich_n, spaced
from logitlab.views.kit.numbers import exact_percent, percent_of, some_of
from logitlab.views.page.reader import encoder_failure
from logitlab.views.page.row_form import row_form
from logitlab.views.page.sources import how_it_was_read, refusal, refused_file, skipped_list
from logitlab.views.picture.chart import Chart
from logitlab.views.scoring.cards import card, is_teachable
from logitlab.views.scoring.exports import download_button
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.scoring import ClearToScore
from logitlab.workspace.state import FEW_TO_SCORE

_LISTED_FAULTS = 5
_SHORT_LIST = 5  # a phone shows so many cards whole, and scrolls a longer list in its place


def rows_read(page: Page) -> list[Node]:
    """How many rows there are to score and how they were read, with a model or without."""
    workspace, rows = page.workspace, page.experiment.to_score
    source, problem = workspace.score_source, workspace.score_problem
    refused = refused_file(page, "score")
    if problem:
        return nodes(refused or refusal(page, problem))
    if not workspace.scores_a_table:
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


def _answers(screen: Screen) -> Work[list[Node]]:
    scored, workspace = screen.chart.scored, screen.workspace
    if reason := why_not_scored(screen.study, screen.experiment.to_score):
        return [alert(reason)]
    if screen.chart.scoring_failure:
        return [h("div.stack.failure-here", encoder_failure(screen.chart.scoring_failure))]
    if not len(scored):
        invitation = say("Type a sentence to see what the model makes of it, and why.")
        has_text = screen.experiment.table.column("text")
        return nodes(tally_line(screen.experiment), hint(invitation)) if has_text else []
    if len(scored) > FEW_TO_SCORE:
        return [hint(say("The answers are in the table below."))]
    cards = h(
        "div.cards.long" if len(scored) > _SHORT_LIST else "div.cards",
        region="scores-cards",
        role="group",
        aria_label=say("Scored sentences"),
        tabindex=0,
        key="cards",
    )
    if not workspace.scores_a_table:
        return nodes(cards, _tally(screen))  # below, so that it moves no button as it changes
    return [
        h(
            "div.stack",
            (yield from unsure_below(screen)),
            (yield from download_button(screen, "score")),
        ),
        cards,
    ]


def tally_line(experiment: Experiment) -> Element | None:
    right, told = tally(experiment)
    words = rich("It guessed {count} right before you told it.", count=h("b", some_of(right, told)))
    return h("p.told", words, role="status") if told else None


def _tally(screen: Screen) -> Element | None:
    experiment, scored = screen.experiment, screen.chart.scored
    can_teach = any(is_teachable(experiment, scored.text(at)) for at in range(len(scored)))
    asking = hint(say("Was it right? Press the true label. It learns from that, and keeps count."))
    return tally_line(experiment) or (asking if can_teach and not experiment.lesson else None)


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
    below = cut_off(screen.study)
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
    shown = exact_percent(below)
    control = slider(say("Unsure below"), setting("unsure_below"), below, shown, (0, 1, 0.01))
    return h("div", control, hint(said), key="cut-off")
