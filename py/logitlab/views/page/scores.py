"""The sentences being scored: a bar per class, and the sum that gives the reason."""

import math

from logitlab.analysis.explaining.reason import Term, sentence_terms, tied_classes
from logitlab.analysis.study import Study
from logitlab.base.messages import shorten
from logitlab.model import Vector, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted
from logitlab.views.kit.numbers import decimal, operand, percents, round_to_total, signed
from logitlab.views.panels.quality.flip import flip_line
from logitlab.views.picture.chart import MAX_TO_SCORE, Chart
from logitlab.views.screen import Screen

CARDS_PER_REGION = 20
_BARS = 8
_WORDS = 60


def score_list(screen: Screen) -> list[Node]:
    """The frame for the cards. They come a region at a time, so that the page never stalls."""
    lines = len(screen.experiment.lines_to_score)
    if lines > MAX_TO_SCORE:
        return [
            alert(
                f"That is {lines:,} sentences, and the page scores up to {MAX_TO_SCORE:,} at a "
                "time. Paste them in smaller groups."
            )
        ]
    if not lines:
        return [hint("Type a sentence to see what the model makes of it, and why.")]
    groups = [h("div", region=f"scores-{group}") for group in range(card_groups(screen))]
    waiting = len(groups) * CARDS_PER_REGION < lines
    return nodes(
        h("div.cards", groups, role="group", aria_label="Scored sentences", tabindex=0),
        hint("Pause to see the other sentences.") if waiting else None,
    )


def card_groups(screen: Screen) -> int:
    """How many regions of cards there are. Play redraws only the first."""
    groups = math.ceil(len(screen.chart.new_texts) / CARDS_PER_REGION)
    return min(groups, 1) if screen.workspace.playing else groups


def score_cards(chart: Chart, group: int) -> list[Node]:
    """One region's cards."""
    first = group * CARDS_PER_REGION
    texts = chart.new_texts[first : first + CARDS_PER_REGION]
    return [
        _card(chart.study, number, sentence, chart.new_scores[number - 1])
        for number, sentence in enumerate(texts, start=first + 1)
    ]


def verdict(study: Study, scores: Vector) -> str:
    """The class given and its probability, or the tie."""
    given = int(study.decide(scores[None])[0])
    if tied := tied_classes(scores, study.experiment.threshold):
        everyone = len(tied) == len(study.classes) and len(tied) > 2
        names = "all the labels" if everyone else " and ".join(study.classes[c] for c in tied[:3])
        return f"a tie between {names}"
    return f"{study.classes[given]}, {percents(probabilities(scores[None])[0].tolist())[given]}"


def probability_bars(study: Study, scores: Vector, *, marked: bool = False) -> list[Element]:
    """A bar per class. `marked` bars carry their exact values, for programs to read."""
    shares: list[float] = probabilities(scores[None])[0].tolist()
    printed = percents(shares)
    is_tie = tied_classes(scores, study.experiment.threshold)
    given = -1 if is_tie else int(study.decide(scores[None])[0])
    order = [1, 0] if study.is_binary else list(range(len(shares)))
    if len(shares) > 3:
        order.sort(key=lambda number: -shares[number])

    def bar(number: int) -> Element:
        label = study.classes[number]
        return h(
            f"div.bar.{palette.mark_classes(number)}" + (".given" if number == given else ""),
            h("bdi.marked", label),
            h("span", printed[number]),
            style={"--share": round(shares[number], 4)},
            data_label=label if marked else None,
            data_probability=repr(shares[number]) if marked else None,
        )

    if len(order) <= _BARS:
        return [bar(number) for number in order] if marked else [bar(n) for n in order[:4]]
    rest = [
        Element(
            "div",
            {"data-label": study.classes[number], "data-probability": repr(shares[number])},
            [f"{study.classes[number]} {printed[number]}"],
        )
        for number in (order[4:] if marked else [])
    ]
    more = [h("details.rest", h("summary", f"{len(rest)} less likely labels"), rest)]
    return [bar(number) for number in order[:4]] + (more if rest else [])


def label_width(study: Study) -> str:
    """The CSS class that makes room for long labels beside their bars."""
    return ".long-labels" if max(map(len, study.classes)) > 9 else ""


def _card(study: Study, number: int, sentence: str, scores: Vector) -> Element:
    is_tie = tied_classes(scores, study.experiment.threshold)
    return h(
        "article.card" + label_width(study),
        h("p.sentence", h("span.badge", str(number)), h("bdi", shorten(sentence, 400))),
        probability_bars(study, scores, marked=True),
        hint(f"This is {verdict(study, scores)}.") if is_tie else None,
        _reason(study, sentence, scores),
        None if is_tie else _threshold_line(study, scores),
        flip_line(sentence, study),
        data_scored=str(number),
    )


def _threshold_line(study: Study, scores: Vector) -> Element | None:
    """Away from 50%, the longer bar need not be the answer."""
    threshold = study.experiment.threshold
    if not study.is_binary or threshold == 0.5:
        return None
    given = int(study.decide(scores[None])[0])
    side = f"That is {'above' if given else 'below'} the threshold of {100 * threshold:.4g}%"
    return hint(side, ", so it says ", h("b", quoted(study.classes[given], 40)), ".")


def _reason(study: Study, sentence: str, scores: Vector) -> list[Element]:
    """The words and the sum. Printed numbers are rounded together, so that they add up."""
    column = int(scores.argmax())
    about = 1 if study.is_binary else column
    terms, unlisted = _strongest(sentence_terms(sentence, study, column))
    known = [term for term in terms if term.status == "known"]
    parts = [term.contribution for term in known]
    parts += [math.fsum(term.contribution for term in unlisted), study.classifier.bias.item(column)]
    places = 2 if max(map(abs, parts)) >= 0.1 else 3
    *amounts, others, bias = round_to_total(parts, places)
    shown = dict(zip(known, amounts, strict=True))
    chips = [_chip(term, shown.get(term, 0.0), places, study, about) for term in terms]
    if unlisted:
        chips.append(h("li", f"{len(unlisted):,} more words ", h("b", signed(others, places))))
    words = math.fsum([*amounts, others])
    chance = percents(probabilities(scores[None])[0].tolist())[about]
    lines = [
        h("ul.words", chips, aria_label="What each word adds to the score") if chips else None,
        h(
            "p.sum",
            h("span", f"bias {decimal(bias, places)} + words {operand(words, places)}"),
            " ",
            h("span", f"= score {decimal(bias + words, places)}"),
            " ",
            h("span", _rival_words(study, scores, places), f"→ {chance} "),
            quoted(study.classes[about], 40),
        ),
        None if known else hint("The model knows none of these words, so the bias alone decided."),
    ]
    return [line for line in lines if line]


def _rival_words(study: Study, scores: Vector, places: int) -> str:
    if study.is_binary:
        return ""
    rivals = sorted(scores.tolist(), reverse=True)[1:]
    listed = ", ".join(decimal(score, places) for score in rivals[:2])
    return f"against {listed}{', …' if len(rivals) > 2 else ''} "


def _strongest(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    """The terms to list, in their own order, and the weakest ones of a long text."""
    if len(terms) <= _WORDS:
        return terms, []
    weakest = set(sorted(terms, key=lambda term: -abs(term.contribution))[_WORDS:])
    return [term for term in terms if term not in weakest], list(weakest)


def _chip(term: Term, amount: float, places: int, study: Study, about: int) -> Element:
    word = h("bdi", shorten(term.word, 40))
    if term.status != "known":
        was_left_out = term.status == "ignored" or study.experiment.words.only
        limited = study.experiment.words.min_count > 1 or study.experiment.words.max_words
        note = "not used" if was_left_out else "not known" if limited else "unseen"
        return h("li.unknown", word, " ", h("small", note))
    helps = about if term.contribution >= 0 else 0 if study.is_binary else None
    return h(
        "li.against" if helps is None else f"li.{palette.mark_classes(helps)}",
        word,
        f" ×{term.count} " if term.count > 1 else " ",
        h("b", signed(amount, places)),
        style={"--strength": round(math.tanh(abs(term.contribution) * 1.5), 2)},
    )


def announcement(chart: Chart) -> list[Node]:
    """The result in a sentence, for screen readers."""
    study = chart.study
    state = f"Step {study.stepping.step:,}" if study.stepping else "Best fit"
    summary = f"{state} on {len(study.data.train):,} sentences. "
    if not chart.new_texts:
        return [summary]
    last = verdict(study, chart.new_scores[-1])
    return [summary, quoted(chart.new_texts[-1], 80), f": {last}."]
