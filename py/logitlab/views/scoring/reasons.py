"""Why a scored row got its answer: what each of its words, or values, does to the score."""

import math

from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.scoring.scored import Scored
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n, shorten
from logitlab.features.columns import Products
from logitlab.features.featurizer import Term
from logitlab.features.meaning.featurizer import MAX_LEFT_OUT
from logitlab.model import Vector, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, quoted, rich, spaced
from logitlab.views.kit.numbers import (
    bracketed,
    decimal,
    general,
    operand,
    percents,
    round_to_total,
    signed,
    whole,
)
from logitlab.views.page.reader import can_switch, meaning_offer
from logitlab.views.page.standardising import steps_to_x

_WORDS = 60


def reason(study: Study, scored: Scored, at: int) -> list[Node]:
    """About the score of class 1 or, with more classes, the highest."""
    column, featurizer = int(scored.scores[at].argmax()), study.data.featurizer
    row, weights = int(scored.rows[at]), study.classifier.weights[:, column]
    terms = featurizer.explain(scored.parsed, row, scored.features, at, weights)
    if not featurizer.adds_up:
        return _left_out(study, terms, column)
    unknown = sum(term.status == "unknown" for term in terms)
    is_lost = study.data.bag and not study.experiment.words.only and 2 * unknown > len(terms)
    offer = meaning_offer() if is_lost and can_switch(study.experiment) else None
    if scored.answers.is_blind[at]:
        said = say(
            "The model knows none of these words, so it cannot tell. The bars show only its bias."
        )
        chips = [_chip(term, 0.0, 2, study, 0) for term in terms[:_WORDS]]
        return nodes(_chips(chips), hint(spaced(said, offer)))
    return nodes(
        _sum(study, terms, scored.scores[at], column),
        steps_to_x(study, scored.parsed, row, weights),
        hint(spaced(say("Most of these words are new to it."), offer)) if offer else None,
    )


def _left_out(study: Study, terms: list[Term], column: int) -> list[Node]:
    about = 1 if study.is_binary else column
    chips = [_chip(term, term.contribution, 2, study, about) for term in terms]
    said = rich(
        "Each number is the score for {label}, minus the score with that word left out.",
        label=quoted(study.classes[about], 40),
    )
    too_long = say(
        "What each word does is shown for sentences of 2 to {limit} words.",
        limit=MAX_LEFT_OUT,
    )
    return nodes(
        _chips(chips, say("What leaving each word out changes")),
        h("p.sum", said if chips else too_long),
    )


def _sum(study: Study, explained: list[Term], scores: Vector, column: int) -> list[Node]:
    """The words and their sum. Printed numbers are rounded together, so that they add up."""
    about = 1 if study.is_binary else column
    terms, unlisted = _strongest(explained)
    known = [term for term in terms if term.status == "known"]
    parts = [term.contribution for term in known]
    parts.append(math.fsum(term.contribution for term in unlisted))
    bias = study.classifier.bias.item(column)
    places = 2 if max(map(abs, [*parts, bias])) >= 0.1 else 3
    *amounts, others = round_to_total(parts, places, beside=bias)
    bias = round(bias * 10**places) / 10**places  # the same on every card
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
            say("words {amount}", amount=operand(words, places))
            if study.data.bag
            else say("features {amount}", amount=operand(words, places)),
        ),
        h("span", "= ", say("score {amount}", amount=decimal(bias + words, places))),
        _outcome(study, scores, about, places),
    )
    return nodes(
        _chips(chips),
        h("p.sum", total),
        None
        if known
        else hint(say("The model knows none of these words, so the bias alone decided.")),
    )


def _chips(chips: list[Element], about: str = "") -> Element | None:
    label = about or say("What each word adds to the score")
    return h("ul.words", chips, aria_label=label) if chips else None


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
    word = h("bdi", shorten(f"{term.name} {term.cell}", 40))
    if term.status == "pending":
        return h("li.pending", word, " ", h("b", "…"))
    if term.status != "known":
        was_left_out = term.status == "ignored" or study.experiment.words.only
        limited = study.experiment.words.min_count > 1 or study.experiment.words.max_words
        note = say("not used") if was_left_out else say("not known") if limited else say("unseen")
        return h("li.unknown", word, " ", h("small", say("missing") if term.is_missing else note))
    helps = about if term.contribution >= 0 else 0 if study.is_binary else None
    return h(
        "li.against" if helps is None else f"li.{palette.mark_classes(study.marks[helps])}",
        word,
        _amount(term),
        h("b", signed(amount, places)),
        style={"--strength": round(math.tanh(abs(term.contribution) * 1.5), 2)},
    )


def _amount(term: Term) -> Child:
    """What stands between a term's name and its contribution."""
    if term.is_missing:
        return [" ", h("small", say("missing")), " "]
    if Products.factors(term.name) != [term.name] and not term.cell:
        return f" ({general(term.value, 2)}) → "
    if term.cell or term.value == 1:
        return " → " if term.cell else " "  # or its sign would read as part of a sum
    return f" ×{bracketed(whole(term.value) if term.value % 1 == 0 else general(term.value, 2))} "
