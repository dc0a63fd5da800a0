"""The sentences being scored: a card each, with a bar per class."""

from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.scoring.scored import Scored, nearest_in_meaning
from logitlab.analysis.study import Study
from logitlab.base.messages import listed, say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import usable_labels
from logitlab.features.parsed import measured_columns
from logitlab.model import Vector, probabilities
from logitlab.views.kit import palette
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import (
    Element,
    Node,
    h,
    hint,
    quoted,
    rich,
    spaced,
)
from logitlab.views.kit.numbers import exact_percent, percents, whole
from logitlab.views.labelling.buttons import taught_label, teach_button, teaching
from logitlab.views.panels.quality.flip import flip_line
from logitlab.views.picture.chart import Chart
from logitlab.views.scoring.reasons import reason
from logitlab.workspace.actions.labelling import ChooseLabel, Teach
from logitlab.workspace.state import FEW_TO_SCORE

_BARS = 8
_LIKELIEST = 4


def verdict(study: Study, scores: Vector, *, is_blind: bool = False) -> str:
    """The class given and its probability, or why there is none."""
    if is_blind:
        return say("no known word")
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
    study: Study,
    scores: Vector,
    *,
    marked: bool = False,
    to_teach: str = "",
    is_blind: bool = False,
) -> list[Element]:
    """A bar per class. `marked` bars carry their exact values, for programs to read.

    Given a sentence `to_teach`, each bar's label is the button that teaches it.
    """
    shares: list[float] = probabilities(scores[None])[0].tolist()
    printed = percents(shares)
    is_tie = tied_classes(scores, study.experiment.threshold)
    given = -1 if is_tie or is_blind else int(study.decide(scores[None])[0])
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


def card(
    study: Study, scored: Scored, at: int, number: int, *, can_teach: bool = True
) -> Work[Element]:
    """For the scored row `at`, under this number."""
    sentence, scores = scored.text(at), scored.scores[at]
    is_blind = bool(scored.answers.is_blind[at])
    tied = [] if is_blind else tied_classes(scores, study.experiment.threshold)
    has_nearest = len(study.data.train) and not study.data.featurizer.adds_up
    nearest = (yield from _nearest(study, scored, at)) if has_nearest else None
    return h(
        "article.card" + label_width(study),
        h("p.sentence", h("span.badge", whole(number)), h("bdi", shorten(sentence, 400))),
        _bars(study, sentence.strip() * can_teach, scores, is_blind=is_blind),
        _tie_line(study, tied) if tied else None,
        reason(study, scored, at),
        nearest,
        None if tied or is_blind else _threshold_line(study, scores),
        flip_line(scored.table.texts[scored.rows[at]], study),
        data_scored=str(number),
    )


def _nearest(study: Study, scored: Scored, at: int) -> Work[Element]:
    train, title = study.data.train, say("Closest in meaning, of your sentences:")
    sentences = [
        h(
            "li",
            h(
                f"bdi.marked.{palette.mark_classes(study.marks[train.labels[row]])}",
                h("span.unseen", study.classes[train.labels[row]], ": "),
                shorten(train.text(row), 80),
            ),
        )
        for row in (yield from nearest_in_meaning(study, scored, at))
    ]
    return h("div.nearest", h("p", title), h("ul", sentences))


def is_teachable(experiment: Experiment, sentence: str) -> bool:
    """The example's own sentences are there to be read, and keep the first screen plain."""
    example = None if experiment.brief else lessons.starting_point(experiment)
    is_given = example is not None and sentence in example.to_score.texts
    return bool(sentence) and not (
        is_given or experiment.trained or measured_columns(experiment.table)
    )


def _bars(study: Study, sentence: str, scores: Vector, *, is_blind: bool) -> Element:
    if not is_teachable(study.experiment, sentence):
        return h("div.bars", probability_bars(study, scores, marked=True, is_blind=is_blind))
    has_more = len(study.classes) > _BARS or len(usable_labels(study.experiment)) > len(
        study.classes
    )
    return h(
        "div.bars",
        probability_bars(study, scores, marked=True, to_teach=sentence, is_blind=is_blind),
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


def announcement(chart: Chart) -> list[Node]:
    """The result in a sentence, for screen readers."""
    study = chart.study
    size = len(study.data.train)
    if study.experiment.trained:
        summary = say("A saved model")
    elif study.stepping:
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
    sentence = quoted(scored.text(-1), 80)
    answer = verdict(study, scored.scores[-1], is_blind=bool(scored.answers.is_blind[-1]))
    return spaced(summary, rich("{sentence}: {answer}.", sentence=sentence, answer=answer))
