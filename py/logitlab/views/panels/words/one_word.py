"""One word's weights, and the training sentences that taught them."""

import numpy as np

from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.explaining.word_use import Uses, weight_parts, word_uses
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.base.work import Work
from logitlab.model import Vector
from logitlab.views.kit.elements import Child, Element, h, hint, quoted, rich, rich_n, spaced, table
from logitlab.views.kit.numbers import general, whole
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.words.parts import marked_sentence, signed_weight
from logitlab.views.panels.words.top_words import CLASSES_SIDE_BY_SIDE
from logitlab.views.screen import Screen

_SENTENCES = 8
_CLASSES = 4


def word_story(screen: Screen) -> Work[Element]:
    """Or, while no word is picked, what a weight is."""
    study, word, memo = screen.study, screen.experiment.display.word, screen.memo
    column = study.data.featurizer.index.get(word)
    if column is None and not study.data.bag:
        return hint(
            say(
                "A feature's weight is multiplied by its value, and added to the score. Weights "
                "can be compared only when the numbers are standardised. Pick one to see the rows "
                "that taught it."
            )
        )
    if column is None:
        return hint(
            say(
                "A word's weight is what it adds to a sentence's score each time it is counted. "
                "Pick a word to see the sentences that taught it."
            )
        )
    features, weights = study.data.train.features, study.classifier.weights[column]
    uses = memo.keep("word uses", (features, column), lambda: word_uses(features, column))
    score = study.focus if len(study.classes) > CLASSES_SIDE_BY_SIDE else int(weights.argmax())
    parts = None
    if study.stepping is None:
        parts = yield from memo.run(
            "weight parts",
            (study.fit, uses, score),
            say("Tracing the word"),
            lambda: weight_parts(study, uses, score),
        )
    if not study.data.bag:
        return _feature_story(study, word, uses, parts, score)
    return h(
        "div.stack.word-story",
        h(
            "p.heading",
            rich_n(
                "{word} is in {n} training sentence",
                "{word} is in {n} training sentences",
                len(uses.rows),
                word=quoted(word, 40),
            ),
        ),
        _by_class(study, weights, uses, score),
        _sentences(study, uses, parts, score) if len(uses.rows) else None,
    )


def _feature_story(
    study: Study, name: str, uses: Uses, parts: Vector | None, score: int
) -> Element:
    weight = study.classifier.weights.item(study.data.featurizer.index[name], score)
    heading = rich(
        "{feature} has the weight {weight} for {label}.",
        feature=quoted(name, 40),
        weight=h("b", signed_weight(study, weight, 3)),
        label=class_name(study.classes, 1 if study.is_binary else score),
    )
    taught = _sentences(study, uses, parts, score) if parts is not None and len(parts) else None
    return h("div.stack.word-story", h("p", heading), taught)


def _by_class(study: Study, weights: Vector, uses: Uses, score: int) -> list[Element]:
    counts = np.bincount(study.data.train.labels[uses.rows], minlength=len(study.classes))
    if study.is_binary:
        yes, no = class_name(study.classes, 1), class_name(study.classes, 0)
        weight = h("b", signed_weight(study, weights.item(), 3))
        split = rich(
            "{some} labelled {yes} and {others} labelled {no}. Its weight is {weight}.",
            some=counts.item(1),
            yes=yes,
            others=counts.item(0),
            no=no,
            weight=weight,
        )
        return [h("p", split)]
    numbers = dict.fromkeys([score, *largest(weights, _CLASSES).tolist()])
    rows: list[list[Child]] = [
        [class_name(study.classes, n), whole(counts[n]), signed_weight(study, weights.item(n), 3)]
        for n in numbers
    ]
    return [
        table(
            say("The word's weight for each label"),
            [say("Label"), say("Sentences"), say("Weight")],
            rows,
        )
    ]


def _sentences(study: Study, uses: Uses, parts: Vector | None, score: int) -> list[Element]:
    caption = say("Sentences that taught the word")
    places = largest(uses.counts if parts is None else np.abs(parts), _SENTENCES)
    values = uses.counts if parts is None else parts

    def printed(value: float) -> str:
        return general(value, 4) if parts is None else signed_weight(study, value, 3)

    rows: list[list[Child]] = [
        [marked_sentence(study, int(uses.rows[i]), 140), printed(values[i])] for i in places
    ]
    if others := len(uses.rows) - len(places):
        rows.append(
            [say_n("{n} more", "{n} more", others), printed(values.sum() - values[places].sum())]
        )
    if parts is None:
        return [
            table(caption, [say("Sentence"), say("Times")], rows),
            hint(say("Only a sentence that holds the word can teach it anything.")),
        ]
    total = (
        say("The parts add up to the weight.")
        if study.is_binary
        else rich(
            "The parts add up to the weight for {label}.", label=class_name(study.classes, score)
        )
    )
    return [
        table(caption, [say("Sentence"), say("Part")], rows),
        hint(spaced(total, say("Harder sentences teach the most."))),
    ]
