"""One word's weights, and the training sentences that taught them."""

import numpy as np

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.explaining.word_use import Uses, weight_parts, word_uses
from logitlab.analysis.study import Study
from logitlab.base.work import Work
from logitlab.model import Vector
from logitlab.views.kit.elements import Child, Element, h, hint, quoted, table
from logitlab.views.kit.numbers import plural, signed
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.words.parts import marked_sentence
from logitlab.views.panels.words.top_words import CLASSES_SIDE_BY_SIDE
from logitlab.views.screen import Screen

_SENTENCES = 8
_CLASSES = 4


def word_story(screen: Screen) -> Work[Element]:
    """Or, while no word is picked, what a weight is."""
    study, word, memo = screen.study, screen.experiment.display.word, screen.memo
    column = study.data.vocabulary.index.get(word)
    if column is None:
        return hint(
            "A word's weight is what it adds to a sentence's score each time it is counted. "
            "Pick a word to see the sentences that taught it."
        )
    features, weights = study.data.train.features, study.classifier.weights[column]
    uses = memo.keep("word uses", (features, column), lambda: word_uses(features, column))
    score = study.focus if len(study.classes) > CLASSES_SIDE_BY_SIDE else int(weights.argmax())
    parts = None
    if study.stepping is None:
        parts = yield from memo.run(
            "weight parts",
            (study.fit, uses, score),
            "Tracing the word",
            lambda: weight_parts(study, uses, score),
        )
    return h(
        "div.stack.word-story",
        h("p.heading", quoted(word, 40), f" is in {plural(len(uses.rows), 'training sentence')}"),
        _by_class(study, weights, uses, score),
        _sentences(study, uses, parts, score) if len(uses.rows) else None,
    )


def _by_class(study: Study, weights: Vector, uses: Uses, score: int) -> list[Element]:
    counts = np.bincount(study.data.train.labels[uses.rows], minlength=len(study.classes))
    if study.is_binary:
        yes, no = class_name(study.classes, 1), class_name(study.classes, 0)
        weight = h("b", signed(weights.item(), 3))
        split = (f"{counts[1]:,} labelled ", yes, f" and {counts[0]:,} labelled ", no)
        return [h("p", split, ". Its weight is ", weight, ".")]
    numbers = dict.fromkeys([score, *largest(weights, _CLASSES).tolist()])
    rows: list[list[Child]] = [
        [class_name(study.classes, n), f"{counts[n]:,}", signed(weights.item(n), 3)]
        for n in numbers
    ]
    return [table("The word's weight for each label", ["Label", "Sentences", "Weight"], rows)]


def _sentences(study: Study, uses: Uses, parts: Vector | None, score: int) -> list[Element]:
    caption = "Sentences that taught the word"
    places = largest(uses.counts if parts is None else np.abs(parts), _SENTENCES)
    values = uses.counts if parts is None else parts

    def printed(value: float) -> str:
        return f"{value:,.0f}" if parts is None else signed(value, 3)

    rows: list[list[Child]] = [
        [marked_sentence(study, int(uses.rows[i]), 140), printed(values[i])] for i in places
    ]
    if others := len(uses.rows) - len(places):
        rows.append([f"{others:,} more", printed(values.sum() - values[places].sum())])
    if parts is None:
        return [
            table(caption, ["Sentence", "Times"], rows),
            hint("Only a sentence that holds the word can teach it anything."),
        ]
    about = None if study.is_binary else (" for ", class_name(study.classes, score))
    return [
        table(caption, ["Sentence", "Part"], rows),
        hint("The parts add up to the weight", about, ". Harder sentences teach the most."),
    ]
