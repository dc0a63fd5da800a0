"""Many rows at the page's full width: the user's own with their labels, or others being scored."""

from logitlab.analysis.scoring.scored import score_own_rows, why_not_scored
from logitlab.analysis.waiting import waiting_rows
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes
from logitlab.views.scoring.browser import Listing, answers_table, counts
from logitlab.views.scoring.exports import download_button
from logitlab.views.scoring.results import unsure_below
from logitlab.views.screen import Screen
from logitlab.workspace.actions.labelling import StartLabelling
from logitlab.workspace.state import FEW_TO_SCORE


def sheet(screen: Screen) -> Work[list[Node]]:
    if screen.workspace.editor == "sheet":
        return [(yield from _own_rows(screen))]
    scored = screen.chart.scored
    if len(scored) <= FEW_TO_SCORE:
        return []
    head = h(
        "div.column-head",
        h("h2", say("The answers")),
        (yield from download_button(screen, "score")),
    )
    body = yield from _body(screen, Listing.of(screen, scored, is_own=False))
    return [
        h(
            "section.sheet",
            head,
            body,
            key=screen.workspace.score_source.name or "typed",
            reveal=True,
            id="sheet",
        )
    ]


def _own_rows(screen: Screen) -> Work[Element]:
    table, name = screen.experiment.table, screen.workspace.sheet_source("train").name
    waiting = len(screen.memo.keep("waiting", (table,), lambda: waiting_rows(table)))
    size = say_n("{n} row has no label yet.", "{n} rows have no label yet.", waiting)
    head = h(
        "div.column-head",
        h("h2", h("bdi", shorten(name, 40) or say("Your rows")), tabindex=-1, takes_focus=True),
        h(
            "div.row",
            button(say("Back to the model"), setting("display.editor", "text"), "quiet"),
            button(say("Label next"), StartLabelling()) if waiting else None,
            (yield from download_button(screen, "train")),
        ),
    )
    if reason := why_not_scored(screen.study, table):
        return h("section.sheet", head, alert(reason), key="own")
    listing = Listing.of(
        screen, (yield from score_own_rows(screen.study, screen.memo)), is_own=True
    )
    about = h("div.stack.estimate", region="panel-estimate") if waiting else None
    how = say("Press “Choose” to give one. The model learns, so its answers may change.")
    said = hint(size, " ", how)
    body = yield from _body(screen, listing, nodes(about, said if waiting else None))
    return h("section.sheet", head, body, key="own")


def _body(screen: Screen, listing: Listing, about: list[Node] | None = None) -> Work[list[Node]]:
    summary = h("div.stack", about, counts(screen, listing))
    paused = [hint(say("Pause to see the answers."))]
    table = paused if screen.workspace.playing else (yield from answers_table(screen, listing))
    return nodes(h("div.pair.summary", summary, (yield from unsure_below(screen))), table)
