"""Many answers: the count for each label, and a table that sorts, filters and searches."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.scoring.answers import cut_off
from logitlab.analysis.scoring.scored import Scored
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.model import Indices, probabilities
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, spaced
from logitlab.views.kit.numbers import percents, whole
from logitlab.views.kit.palette import class_name
from logitlab.views.page.sources import content_heading
from logitlab.views.scoring.cards import card
from logitlab.views.scoring.correcting import keys_hint, label_cell, label_choices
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


class Listing(Struct, frozen=True):
    """Scored rows for the table. Those that are the user's own have labels that can be changed."""

    scored: Scored
    is_own: bool
    given: Indices  # each row's label where it has one, and else the answer
    is_unsure: Mask

    @classmethod
    def of(cls, screen: Screen, scored: Scored, *, is_own: bool) -> "Listing":
        answers, study = scored.answers, screen.study
        labels = study.data.labels[scored.rows] if is_own else np.full(len(scored), -1)
        is_unsure = answers.is_unsure(cut_off(study)) & (labels < 0)
        return cls(scored, is_own, np.where(labels < 0, answers.given, labels), is_unsure)


def counts(screen: Screen, listing: Listing) -> list[Node]:
    """How many rows got each label. Each count is also the button that shows those rows."""
    study, browsing = screen.study, _browsing(screen)
    totals = np.bincount(listing.given, minlength=len(study.classes)).tolist()
    unsure = int(listing.is_unsure.sum())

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


def answers_table(screen: Screen, listing: Listing) -> Work[list[Node]]:
    """One page of the rows that the filters let through."""
    study, scored, browsing = screen.study, listing.scored, _browsing(screen)
    asked = replace(browsing, first=0, opened=None, editing=None)
    # The model changes with each correction, and the rows must not move under the user's hand.
    rows_of = (
        (screen.workspace.piece, scored.rows.tobytes())
        if listing.is_own
        else (scored, cut_off(study))
    )
    places = yield from screen.memo.run(
        "listed", (asked, rows_of), say("Searching"), lambda: _chosen(screen, browsing, listing)
    )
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
    pages = _pages(first, len(page), size, len(places)) if page else hint(say("No row matches."))
    tools = h("div.row.tools", search, pages, key="tools")
    headings = [
        _heading(say("Row"), "row", browsing),
        _heading(content_heading(screen.experiment.table), "text", browsing),
        h("th.label", say("Label"), scope="col") if listing.is_own else None,
        _heading(say("Model says"), "answer", browsing),
        # Translators: heads the probability of the model's answer.
        _heading(say("Sure"), "sureness", browsing),
    ]
    opened = None
    for at in (at for at in page if scored.rows[at] == browsing.opened):
        yield from study.data.featurizer.prepare_terms(scored.parsed, scored.rows[at : at + 1])
        opened = yield from card(
            study, scored, at, int(scored.rows[at]) + 1, can_teach=not listing.is_own
        )
    rows = [
        _row(screen, listing, at, opened if scored.rows[at] == browsing.opened else None)
        for at in page
    ]
    table = h(
        "table.answers", h("thead", h("tr", headings)), rows, aria_label=say("Scored sentences")
    )
    return nodes(
        tools, keys_hint(screen) if listing.is_own and page else None, table if page else None
    )


def _browsing(screen: Screen) -> Browsing:
    """A label that has gone no longer filters."""
    browsing = screen.workspace.browsing
    return browsing if browsing.label in ("", *screen.study.classes) else Browsing()


def _chosen(screen: Screen, browsing: Browsing, listing: Listing) -> Work[Indices]:
    scored, sought = listing.scored, browsing.search.strip().casefold()
    is_shown = listing.is_unsure.copy() if browsing.only_unsure else np.ones(len(scored), bool)
    if browsing.label:
        is_shown &= listing.given == screen.study.classes.index(browsing.label)
    if sought:
        is_shown &= (yield from _holding(scored, sought))[scored.rows]
    order = screen.memo.keep(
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
    return h(
        f"th.{order}-order",
        button(words, action),
        scope="col",
        aria_sort=direction if is_chosen else None,
    )


def _row(screen: Screen, listing: Listing, at: int, its_card: Element | None) -> Element:
    study, scored, answers = screen.study, listing.scored, listing.scored.answers
    row, is_open = int(scored.rows[at]), its_card is not None
    sentence = button(
        h("bdi", shorten(scored.text(at), 300)),
        OpenAnswer(None if is_open else row),
        aria_expanded=str(is_open).lower(),
        data_column="text",
    )
    number, shares = int(answers.given[at]), probabilities(scored.scores[at : at + 1])[0].tolist()
    given: Node = class_name(study.classes, number)
    if answers.is_blind[at] or answers.is_tie[at]:
        given = say("no known word") if answers.is_blind[at] else say("a tie")
    unsure = h("small", say("unsure")) if listing.is_unsure[at] else None
    cells = nodes(
        h("td.place", whole(row + 1)),
        h("td.text", sentence),
        label_cell(screen, row, number) if listing.is_own else None,
        h("td.answer", given, data_heading=say("Model says")),
        h(
            "td.sureness",
            spaced(percents(shares)[number], unsure),
            None if is_open else _exact(study, shares),
        ),
    )
    below = its_card or (label_choices(screen, row, shares) if listing.is_own else None)
    return h(
        "tbody.opened" if below else "tbody",
        h("tr", cells),
        h("tr", h("td", below, colspan=len(cells))) if below else None,
        data_scored=None if is_open else row + 1,
        key=row,
    )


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
