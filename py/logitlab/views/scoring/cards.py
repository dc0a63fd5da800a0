"""The sentences being scored: a bar per class, and the sum that gives the reason."""

import math

from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.scoring.scored import Scored
from logitlab.analysis.study import Study
from logitlab.base.messages import listed, say, say_n, shorten
from logitlab.experiment.labelling import usable_labels
from logitlab.features.featurizer import Term
from logitlab.features.parsed import measured_columns
from logitlab.model import Vector, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import (
    Child,
    Element,
    Node,
    h,
    hint,
    quoted,
    rich,
    spaced,
)
from logitlab.views.kit.numbers import (
    decimal,
    exact_percent,
    general,
    operand,
    percents,
    round_to_total,
    signed,
    whole,
)
from logitlab.views.labelling.buttons import taught_label, teach_button, teaching
from logitlab.views.panels.quality.flip import flip_line
from logitlab.views.picture.chart import FEW_TO_SCORE, Chart
from logitlab.workspace.actions.labelling import ChooseLabel, Teach

_BARS = 8
_LIKELIEST = 4
_WORDS = 60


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


def probability_bars(
    study: Study, scores: Vector, *, marked: bool = False, to_teach: str = ""
) -> list[Element]:
    """A bar per class. `marked` bars carry their exact values, for programs to read.

    Given a sentence `to_teach`, each bar's label is the button that teaches it.
    """
    shares: list[float] = probabilities(scores[None])[0].tolist()
    printed = percents(shares)
    is_tie = tied_classes(scores, study.experiment.threshold)
    given = -1 if is_tie else int(study.decide(scores[None])[0])
    order = list(study.classes.listed)
    if len(shares) > 3:
        order.sort(key=lambda number: -shares[number])
    taught = to_teach and taught_label(study.experiment.table, to_teach)

    def bar(number: int) -> Element:
        label = study.classes[number]
        name = h("bdi.marked", label)
        return h(
            f"div.bar.{palette.mark_classes(study.marks[number])}"
            + (".given" if number == given else ""),
            teach_button(to_teach, label, name, is_taught=label == taught) if to_teach else name,
            h("span", printed[number]),
            style={"--share": round(shares[number], 4)},
            key=label,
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


def card(study: Study, scored: Scored, at: int, number: int) -> Element:
    """For the scored row `at`, under this number."""
    sentence, scores = scored.text(at), scored.scores[at]
    tied = tied_classes(scores, study.experiment.threshold)
    return h(
        "article.card" + label_width(study),
        h("p.sentence", h("span.badge", whole(number)), h("bdi", shorten(sentence, 400))),
        _bars(study, sentence.strip(), scores),
        _tie_line(study, tied) if tied else None,
        _reason(study, scored, at),
        None if tied else _threshold_line(study, scores),
        flip_line(scored.table.texts[scored.rows[at]], study),
        data_scored=str(number),
    )


def _bars(study: Study, sentence: str, scores: Vector) -> Element:
    if measured_columns(study.experiment.table):
        return h("div.bars", probability_bars(study, scores, marked=True))
    has_more = len(study.classes) > _BARS or len(usable_labels(study.experiment)) > len(
        study.classes
    )
    return h(
        "div.bars",
        probability_bars(study, scores, marked=True, to_teach=sentence),
        button(say("Another label…"), ChooseLabel(Teach(sentence)), "quiet") if has_more else None,
        role="group",
        aria_label=teaching(sentence),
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


def _reason(study: Study, scored: Scored, at: int) -> list[Element]:
    """The words and the sum. Printed numbers are rounded together, so that they add up."""
    scores = scored.scores[at]
    column = int(scores.argmax())
    about = 1 if study.is_binary else column
    row, weights = int(scored.rows[at]), study.classifier.weights[:, column]
    explained = study.data.featurizer.explain(scored.parsed, row, scored.features, at, weights)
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
    word = h("bdi", shorten(f"{term.name} {term.cell}", 40))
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
    if term.cell or term.value == 1:
        return " "
    return f" ×{whole(term.value) if term.value % 1 == 0 else general(term.value, 2)} "


def announcement(chart: Chart) -> list[Node]:
    """The result in a sentence, for screen readers."""
    study = chart.study
    size = len(study.data.train)
    if study.stepping:
        summary = say_n(
            "Step {step} on {n} row.",
            "Step {step} on {n} rows.",
            size,
            step=study.stepping.step,
        )
    else:
        summary = say_n("Best fit on {n} row.", "Best fit on {n} rows.", size)
    scored = chart.scored
    if not len(scored):
        return [summary]
    if len(scored) > FEW_TO_SCORE:
        return spaced(summary, say_n("{n} row scored.", "{n} rows scored.", len(scored)))
    sentence, answer = quoted(scored.text(-1), 80), verdict(study, scored.scores[-1])
    return spaced(summary, rich("{sentence}: {answer}.", sentence=sentence, answer=answer))
