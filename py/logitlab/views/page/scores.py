"""The sentences being scored: a bar per class, and the sum that gives the reason."""

import math

from logitlab.analysis.explaining.reason import Term, sentence_terms, tied_classes
from logitlab.analysis.study import Study
from logitlab.base.messages import listed, say, say_n, shorten
from logitlab.model import Vector, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, rich, spaced
from logitlab.views.kit.numbers import (
    decimal,
    exact_percent,
    operand,
    percents,
    round_to_total,
    signed,
    whole,
)
from logitlab.views.panels.quality.flip import flip_line
from logitlab.views.picture.chart import MAX_TO_SCORE, Chart
from logitlab.views.screen import Screen

CARDS_PER_REGION = 20
_BARS = 8
_LIKELIEST = 4
_WORDS = 60


def score_list(screen: Screen) -> list[Node]:
    """The frame for the cards. They come a region at a time, so that the page never stalls."""
    lines = len(screen.experiment.lines_to_score)
    if lines > MAX_TO_SCORE:
        return [
            alert(
                say(
                    "That is {count} sentences, and the page scores up to {limit} at a time. "
                    "Paste them in smaller groups.",
                    count=lines,
                    limit=MAX_TO_SCORE,
                )
            )
        ]
    if not lines:
        return [hint(say("Type a sentence to see what the model makes of it, and why."))]
    groups = [h("div", region=f"scores-{group}") for group in range(card_groups(screen))]
    waiting = len(groups) * CARDS_PER_REGION < lines
    return nodes(
        h("div.cards", groups, role="group", aria_label=say("Scored sentences"), tabindex=0),
        hint(say("Pause to see the other sentences.")) if waiting else None,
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
        if len(tied) == len(study.classes) > 2:
            return say("a tie between all the labels")
        return say("a tie between {labels}", labels=_tied_names(study, tied))
    chance = percents(probabilities(scores[None])[0].tolist())[given]
    return say("{label}, {percent}", label=study.classes[given], percent=chance)


def _tied_names(study: Study, tied: list[int]) -> str:
    return listed((study.classes[number] for number in tied), 3)


def _tie_line(study: Study, tied: list[int]) -> Element:
    if len(tied) == len(study.classes) > 2:
        return hint(say("This is a tie between all the labels."))
    return hint(say("This is a tie between {labels}.", labels=_tied_names(study, tied)))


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

    shown = order if len(order) <= (_BARS if marked else _LIKELIEST) else order[:_LIKELIEST]
    bars, rest = [bar(number) for number in shown], order[len(shown) :]
    if not rest:
        return bars
    left_out = say_n("{n} less likely label", "{n} less likely labels", len(rest))
    if not marked:
        return [*bars, h("p", h("small", left_out))]
    lines = [
        Element(
            "div",
            {"data-label": study.classes[number], "data-probability": repr(shares[number])},
            [f"{study.classes[number]} {printed[number]}"],
        )
        for number in rest
    ]
    return [*bars, h("details.rest", h("summary", left_out), lines)]


def label_width(study: Study) -> str:
    """The CSS class that makes room for long labels beside their bars."""
    return ".long-labels" if max(map(len, study.classes)) > 9 else ""


def _card(study: Study, number: int, sentence: str, scores: Vector) -> Element:
    tied = tied_classes(scores, study.experiment.threshold)
    return h(
        "article.card" + label_width(study),
        h("p.sentence", h("span.badge", str(number)), h("bdi", shorten(sentence, 400))),
        probability_bars(study, scores, marked=True),
        _tie_line(study, tied) if tied else None,
        _reason(study, sentence, scores),
        None if tied else _threshold_line(study, scores),
        flip_line(sentence, study),
        data_scored=str(number),
    )


def _threshold_line(study: Study, scores: Vector) -> Element | None:
    """Away from 50%, the longer bar need not be the answer."""
    threshold = study.experiment.threshold
    if not study.is_binary or threshold == 0.5:
        return None
    given = int(study.decide(scores[None])[0])
    shown, label = exact_percent(threshold), h("b", quoted(study.classes[given], 40))
    return hint(
        rich(
            "That is above the threshold of {threshold}, so it says {label}.",
            threshold=shown,
            label=label,
        )
        if given
        else rich(
            "That is below the threshold of {threshold}, so it says {label}.",
            threshold=shown,
            label=label,
        )
    )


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
        more = say_n("{n} more word", "{n} more words", len(unlisted))
        chips.append(h("li", more, " ", h("b", signed(others, places))))
    words = math.fsum([*amounts, others])
    total = spaced(
        h(
            "span",
            say("bias {amount}", amount=decimal(bias, places)),
            " + ",
            say("words {amount}", amount=operand(words, places)),
        ),
        h("span", "= ", say("score {amount}", amount=decimal(bias + words, places))),
        _outcome(study, scores, about, places),
    )
    lines = [
        h("ul.words", chips, aria_label=say("What each word adds to the score")) if chips else None,
        h("p.sum", total),
        None
        if known
        else hint(say("The model knows none of these words, so the bias alone decided.")),
    ]
    return [line for line in lines if line]


def _outcome(study: Study, scores: Vector, about: int, places: int) -> list[Node]:
    """What the score comes to. A tie's names no winner."""
    against = None
    if not study.is_binary:
        rivals = [decimal(score, places) for score in sorted(scores.tolist(), reverse=True)[1:4]]
        rivals[2:] = ["…"] * (len(rivals) > 2)
        # Translators: the other labels' scores.
        against = say("against {scores}", scores=say(", ").join(rivals))
    if tied_classes(scores, study.experiment.threshold):
        return [h("span", spaced(against, "→", say("a tie")))]
    chance = percents(probabilities(scores[None])[0].tolist())[about]
    return spaced(h("span", spaced(against, "→", chance)), quoted(study.classes[about], 40))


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
        note = say("not used") if was_left_out else say("not known") if limited else say("unseen")
        return h("li.unknown", word, " ", h("small", note))
    helps = about if term.contribution >= 0 else 0 if study.is_binary else None
    return h(
        "li.against" if helps is None else f"li.{palette.mark_classes(helps)}",
        word,
        f" ×{whole(term.count)} " if term.count > 1 else " ",
        h("b", signed(amount, places)),
        style={"--strength": round(math.tanh(abs(term.contribution) * 1.5), 2)},
    )


def announcement(chart: Chart) -> list[Node]:
    """The result in a sentence, for screen readers."""
    study = chart.study
    size = len(study.data.train)
    if study.stepping:
        summary = say_n(
            "Step {step} on {n} sentence.",
            "Step {step} on {n} sentences.",
            size,
            step=study.stepping.step,
        )
    else:
        summary = say_n("Best fit on {n} sentence.", "Best fit on {n} sentences.", size)
    if not chart.new_texts:
        return [summary]
    sentence, answer = quoted(chart.new_texts[-1], 80), verdict(study, chart.new_scores[-1])
    return spaced(summary, rich("{sentence}: {answer}.", sentence=sentence, answer=answer))
