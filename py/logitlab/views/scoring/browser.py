"""Many answers: the count for each label, and a table that sorts, filters and searches."""

import numpy as np

from logitlab.analysis.scoring.scored import Scored
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.model import Indices, probabilities
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h, hint, nodes
from logitlab.views.kit.numbers import percents, whole
from logitlab.views.kit.palette import class_name
from logitlab.views.page.sources import content_heading
from logitlab.views.scoring.cards import card
from logitlab.views.screen import Screen
from logitlab.workspace.actions.scoring import (
    OpenAnswer,
    Order,
    SearchAnswers,
    ShowAnswers,
    SortAnswers,
    TurnPage,
)
from logitlab.workspace.state import Browsing

_PAGE_ROWS = 25
_PAGE_PROBABILITIES = 1_600  # each is an element, so many labels make a shorter page
_COUNTED_LABELS = 8
_COMMONEST = 3  # are counted in the open, where there are more labels than that
_ROWS_A_STEP = 5_000


def counts(screen: Screen) -> list[Node]:
    """How many rows got each label. Each count is also the button that shows those rows."""
    study, answers, browsing = screen.study, screen.chart.scored.answers, _browsing(screen)
    totals = np.bincount(answers.given, minlength=len(study.classes)).tolist()
    unsure = int(answers.is_unsure(screen.experiment.unsure_below).sum())

    def count(name: Node, total: int, action: ShowAnswers, *, is_on: bool) -> Element:
        words = nodes(name, " ", h("b", whole(total)))
        return button(words, action, "small", aria_pressed=str(is_on).lower())

    def of_label(number: int) -> Element:
        is_on = study.classes[number] == browsing.label
        action = ShowAnswers("" if is_on else study.classes[number], browsing.only_unsure)
        return count(class_name(study.classes, number), totals[number], action, is_on=is_on)

    order = sorted(range(len(totals)), key=lambda number: -totals[number])
    shown = len(order) if len(order) <= _COUNTED_LABELS else _COMMONEST
    first = order[:shown] + [n for n in order[shown:] if study.classes[n] == browsing.label]
    rest = [of_label(number) for number in order if number not in first]
    toggle = ShowAnswers(browsing.label, not browsing.only_unsure)
    more = say_n("{n} more label", "{n} more labels", len(rest))
    return nodes(
        h(
            "div.counts",
            map(of_label, first),
            count(say("unsure"), unsure, toggle, is_on=browsing.only_unsure),
            role="group",
            aria_label=say("Show only"),
        ),
        h("details", h("summary", more), h("div.counts", rest), key="labels") if rest else None,
    )


def answers_table(screen: Screen, export: Element) -> Work[list[Node]]:
    """One page of the rows that the filters let through."""
    study, scored, browsing = screen.study, screen.chart.scored, _browsing(screen)
    is_unsure = scored.answers.is_unsure(screen.experiment.unsure_below)
    places = yield from _chosen(screen, browsing, is_unsure)
    size = min(_PAGE_ROWS, _PAGE_PROBABILITIES // len(study.classes))
    first = min(browsing.first, max(len(places) - 1, 0)) // size * size
    page = places[first : first + size].tolist()
    search = h(
        "input",
        type="search",
        value=browsing.search,
        action=SearchAnswers(),
        aria_label=say("Search the rows"),
        placeholder=say("Search"),
        dir="auto",
        autocomplete="off",
        key="search",
    )
    tools = h("div.row.fill.tools", search, export, key="tools")
    if not page:
        return [tools, hint(say("No row matches."))]
    headings: dict[Order, str] = {
        "row": say("Row"),
        "text": content_heading(screen.experiment.table),
        "answer": say("Model says"),
        # Translators: heads the probability of the model's answer.
        "sureness": say("Sure"),
    }
    opened = None
    for at in (at for at in page if scored.rows[at] == browsing.opened):
        yield from study.data.featurizer.prepare_terms(scored.parsed, scored.rows[at : at + 1])
        opened = yield from card(study, scored, at, int(scored.rows[at]) + 1)
    rows = [
        _row(study, scored, at, opened if scored.rows[at] == browsing.opened else None, is_unsure)
        for at in page
    ]
    table = h(
        "table.answers",
        h("thead", h("tr", [_heading(words, by, browsing) for by, words in headings.items()])),
        rows,
        aria_label=say("Scored sentences"),
    )
    return [tools, _pages(first, len(page), size, len(places)), table]


def _browsing(screen: Screen) -> Browsing:
    """A label that has gone no longer filters."""
    browsing = screen.workspace.browsing
    return browsing if browsing.label in ("", *screen.study.classes) else Browsing()


def _chosen(screen: Screen, browsing: Browsing, is_unsure: Mask) -> Work[Indices]:
    scored, memo, sought = screen.chart.scored, screen.memo, browsing.search.strip().casefold()
    is_shown = is_unsure.copy() if browsing.only_unsure else np.ones(len(scored), bool)
    if browsing.label:
        is_shown &= scored.answers.given == screen.study.classes.index(browsing.label)
    if sought:
        found = yield from memo.run(
            "found", (scored.parsed, sought), say("Searching"), lambda: _holding(scored, sought)
        )
        is_shown &= found[scored.rows]
    order = memo.keep(
        "answers in order",
        (scored, browsing.order),
        lambda: _in_order(screen.study, scored, browsing.order),
    )
    places = order[is_shown[order]]
    return places[::-1] if browsing.is_reversed else places


def _holding(scored: Scored, sought: str) -> Work[Mask]:
    """The table's rows that hold this text, in any column."""
    found = np.zeros(len(scored.table), bool)
    for first in range(0, len(found), _ROWS_A_STEP):
        rows = slice(first, first + _ROWS_A_STEP)
        for column in scored.table.columns:
            found[rows] |= np.array([sought in cell.casefold() for cell in column.cells[rows]])
            yield first / len(found)
    return found


def _in_order(study: Study, scored: Scored, order: Order) -> Indices:
    answers = scored.answers
    if order == "text":
        by_text = sorted(range(len(scored)), key=lambda at: scored.text(at)[:100].casefold())
        return np.array(by_text, np.intp)
    if order == "answer":
        ranks = np.argsort(np.argsort([label.casefold() for label in study.classes]))
        return np.argsort(ranks[answers.given], kind="stable")
    if order == "sureness":
        return np.argsort(answers.sureness, kind="stable")
    return np.arange(len(scored))


def _heading(words: str, order: Order, browsing: Browsing) -> Element:
    is_chosen = order == browsing.order
    direction = "descending" if browsing.is_reversed else "ascending"
    action = SortAnswers(order, is_reversed=is_chosen and not browsing.is_reversed)
    return h("th", button(words, action), scope="col", aria_sort=direction if is_chosen else None)


def _row(
    study: Study, scored: Scored, at: int, its_card: Element | None, is_unsure: Mask
) -> Element:
    row, answers = int(scored.rows[at]), scored.answers
    is_open = its_card is not None
    sentence = button(
        h("bdi", shorten(scored.text(at), 140)),
        OpenAnswer(None if is_open else row),
        aria_expanded=str(is_open).lower(),
    )
    number, shares = int(answers.given[at]), probabilities(scored.scores[at : at + 1])[0].tolist()
    given: Node = class_name(study.classes, number)
    if answers.is_blind[at] or answers.is_tie[at]:
        given = say("no known word") if answers.is_blind[at] else say("a tie")
    sureness = nodes(percents(shares)[number], h("small", say("unsure")) if is_unsure[at] else None)
    cells = h(
        "tr",
        h("td", whole(row + 1)),
        h("td", sentence),
        h("td", given),
        h("td", sureness, None if is_open else _exact(study, shares)),
    )
    if is_open:
        opened = h("tr", h("td", its_card, colspan=4))
        return h("tbody.opened", cells, opened)
    return h("tbody", cells, data_scored=row + 1)


def _exact(study: Study, shares: list[float]) -> Element:
    """Each probability in full, for programs to read."""
    pairs = zip(study.classes, shares, strict=True)
    marks = [Element("i", {"data-label": c, "data-probability": repr(p)}, []) for c, p in pairs]
    return h("span", marks, hidden=True)


def _pages(first: int, shown: int, size: int, total: int) -> Element:
    def turn(words: str, to: int) -> Element:
        is_off = not 0 <= to < total
        action = TurnPage(first if is_off else to)
        return button(words, action, "small", aria_disabled="true" if is_off else None)

    place = say("{first} to {last} of {total}", first=first + 1, last=first + shown, total=total)
    turns = [turn(say("Previous"), first - size), turn(say("Next"), first + size)]
    return h("div.row.pages", h("span", place, role="status"), turns if total > size else None)
