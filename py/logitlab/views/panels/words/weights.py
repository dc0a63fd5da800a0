"""The weights panel: a slider and a number for the bias and for each word."""

import numpy as np

from logitlab.analysis.explaining.ranking import best_matches, largest
from logitlab.analysis.judging.sentence_losses import training_losses
from logitlab.analysis.study import best_fit
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.model import Vector
from logitlab.views.kit.controls import number_box
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, rich, spaced
from logitlab.views.kit.figure import round_up
from logitlab.views.kit.numbers import decimal, some_of
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.words.parts import (
    class_picker,
    focus_score,
    main_picture_again,
    search_box,
    search_hits,
)
from logitlab.views.screen import Screen
from logitlab.workspace.actions.weights import SetWeight

_TINY_VOCABULARY = 10
_STRONGEST = 8
_FOUND = 5
_SET_BY_HAND = 20
_LEAST_REACH = 5.0


def weights_panel(screen: Screen) -> Work[list[Node]]:
    study, score = screen.study, focus_score(screen.study)
    words, classifier = study.data.featurizer.names, study.classifier
    columns, reach = yield from _columns_and_reach(screen)
    losses = yield from training_losses(study, screen.memo)
    sliders = [
        _weight(words[i], score, weight, reach, is_word=study.data.is_sentences)
        for i, weight in zip(columns, classifier.weights[columns, score].tolist(), strict=True)
    ]
    sliders.append(_weight(None, score, classifier.bias.item(score), 2 * reach))
    has_search = len(words) > _TINY_VOCABULARY
    is_missed = (
        has_search and screen.experiment.display.search.strip() and not len(search_hits(screen))
    )
    pickers = nodes(
        search_box(screen, say("Find a weight")) if has_search else None,
        None if study.is_binary else class_picker(screen, say("Weights for")),
    )
    controls = h(
        "div.stack",
        h("div.fields", pickers) if pickers else None,
        hint(say("The model has no word like that.")) if is_missed else None,
        h("div.weights", sliders, key="sliders"),
        h(
            "p.readout",
            h("span", say("Total log loss"), " ", h("b", decimal(losses.log.sum(), 3))),
            " ",
            h("span", say("Mistakes"), " ", h("b", some_of(losses.mistakes, len(losses.log)))),
        ),
        hint(
            spaced(
                rich(
                    "Sliding right counts for {label}. The bias is added to every row's score.",
                    label=class_name(study.classes, study.focus),
                ),
                say("The totals are for the training rows.") if len(study.data.test) else None,
            )
        ),
    )
    picture = yield from main_picture_again(
        screen, say("With these weights"), say("The main picture again. It follows the sliders.")
    )
    return [h("div.pair", controls, picture)]


def _columns_and_reach(screen: Screen) -> Work[tuple[list[int], float]]:
    """The words to offer and how far their sliders go.

    Both go by the best fit, not by the weights on screen, so that they hold still under a drag.
    """
    study, score = screen.study, focus_score(screen.study)
    best = yield from best_fit(study.data, screen.experiment.c, screen.memo)

    def rank() -> tuple[Vector, list[int], float]:
        sizes = np.abs(best.classifier.weights[:, score])
        reach = round_up(max(_LEAST_REACH, 1.5 * float(sizes.max())))
        return sizes, largest(sizes, _STRONGEST).tolist(), reach

    sizes, strongest, reach = screen.memo.keep("slider words", (best, score), rank)
    featurizer, by_hand = study.data.featurizer, screen.experiment.by_hand
    if len(featurizer) <= _TINY_VOCABULARY:
        return list(range(len(featurizer))), reach
    hits = search_hits(screen)
    found = best_matches(featurizer, screen.experiment.display.search, hits, sizes[hits], _FOUND)
    # More than a few were not set one by one: they are a whole classifier, kept from a descent.
    own = by_hand.words if by_hand and len(by_hand.words) <= _SET_BY_HAND else {}
    changed = [featurizer.index[word] for word in own if word in featurizer.index]
    return list(dict.fromkeys([*found, *strongest, *changed])), reach


def _weight(
    word: str | None, score: int, value: float, reach: float, *, is_word: bool = True
) -> Element:
    """The bias, if `word` is None."""
    name = say("Bias") if word is None else say("Weight of “{word}”", word=shorten(word, 40))
    action = SetWeight(word=word, score=score)
    slider = h(
        "input",
        type="range",
        min=-reach,
        max=reach,
        step=0.05,
        value=value,
        action=action,
        aria_label=name,
        aria_valuetext=decimal(value),
    )
    box = number_box(
        action,
        round(value, 3) if abs(value) >= 0.01 or is_word else float(f"{value:.3g}"),
        step=0.1,
        aria_label=say("{name}, as a number", name=name),
    )
    title = h("i", say("bias")) if word is None else h("bdi", shorten(word, 40))
    return h("div.weight", title, slider, box, key=name)
