"""The words panel: a bar for each strong word, a search, and the story of the word picked."""

import numpy as np

from logitlab.analysis.explaining.ranking import best_matches
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.features.meaning.encoders import WIDTH
from logitlab.views.kit import palette
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, quoted, rich
from logitlab.views.panels.words.one_word import word_story
from logitlab.views.panels.words.parts import class_picker, search_box, search_hits, signed_weight
from logitlab.views.panels.words.top_words import CLASSES_SIDE_BY_SIDE, strongest_sides
from logitlab.views.panels.words.two_words import two_words
from logitlab.views.screen import Screen

# A word, its weight, and the class whose colour it wears, if any.
Bar = tuple[str, float, int | None]


def words_panel(screen: Screen) -> Work[list[Node]]:
    nameless = None if screen.study.data.featurizer.adds_up else _about_meaning()
    if nameless and screen.study.data.is_sentences:
        return [nameless]
    has_many = len(screen.study.classes) > CLASSES_SIDE_BY_SIDE
    is_searching = bool(screen.experiment.display.search.strip())
    count = 6 if screen.is_beside_picture else 10
    controls = h(
        "div.fields.word-search",
        search_box(screen, say("Find a word") if screen.study.data.bag else say("Find a feature")),
        class_picker(screen, say("Words for") if screen.study.data.bag else say("Weights for"))
        if has_many
        else None,
    )
    lists = _found(screen, count) if is_searching else _strongest(screen, count)
    story = yield from word_story(screen)
    return nodes(
        nameless,
        h("div.pair", h("div.stack", controls, h("div.word-lists", lists)), story),
        (yield from two_words(screen)),
    )


def _about_meaning() -> Element:
    said = say(
        "With Meaning, no word has a weight. Each sentence becomes {count} numbers, #1 to "
        "#{count}, and each of those has one. None of them stands for anything that has a name, so "
        "to see what a word does, use it in a sentence under “Try a sentence”.",
        count=WIDTH,
    )
    return h("p", said)


def _strongest(screen: Screen, count: int) -> list[Element]:
    sides = strongest_sides(screen.study, count)
    reach = max((abs(weight) for side in sides for _, weight in side.words), default=0)
    if not reach:
        return [
            hint(say("No word counts for anything yet. Let the model learn, and they will appear."))
        ]
    names = [palette.class_name(screen.study.classes, side.number) for side in sides]
    return [
        _word_list(
            screen,
            rich("Against {label}", label=name)
            if side.is_against
            else rich("For {label}", label=name),
            [(*pair, None if side.is_against else side.number) for pair in side.words],
            reach,
        )
        for side, name in zip(sides, names, strict=True)
    ]


def _found(screen: Screen, count: int) -> list[Element]:
    study, search, hits = screen.study, screen.experiment.display.search, search_hits(screen)
    featurizer, weights = study.data.featurizer, study.classifier.weights
    if not len(hits) and screen.experiment.words.only:
        return [hint(say("The model knows just two words. Change them below."))]
    if not len(hits):
        return [hint(rich("The model has no word like {word}.", word=quoted(search.strip(), 40)))]
    has_many = len(study.classes) > CLASSES_SIDE_BY_SIDE
    sizes = np.abs(weights[hits, study.focus]) if has_many else np.abs(weights[hits]).max(axis=1)
    bars: list[Bar] = []
    for column in best_matches(featurizer, search, hits, sizes, count):
        score = study.focus if has_many else int(weights[column].argmax())
        weight = weights.item(column, score)
        number = int(weight > 0) if study.is_binary else score if weight > 0 else None
        bars.append((featurizer.names[column], weight, number if weight else None))
    title = say_n("{n} word found", "{n} words found", len(hits))
    if len(hits) > count:
        title = say("{found} words found; the first {count}", found=len(hits), count=count)
    reach = max(1.0, *(abs(weight) for _, weight, _ in bars))
    return [_word_list(screen, title, bars, reach, is_mixed=True)]


def _word_list(
    screen: Screen, title: Child, bars: list[Bar], reach: float, *, is_mixed: bool = False
) -> Element:
    chosen = screen.experiment.display.word

    def bar(word: str, weight: float, number: int | None) -> Element:
        favoured, amount = None, signed_weight(screen.study, weight)
        if is_mixed and number is not None:
            favoured = h(
                "small",
                " ",
                rich("for {label}", label=palette.class_name(screen.study.classes, number)),
            )
        return button(
            nodes(h("span", h("bdi", shorten(word, 40)), favoured), " ", h("b", amount)),
            setting("display.word", value="" if word == chosen else word),
            "word"
            if number is None
            else f"word.{palette.mark_classes(screen.study.marks[number])}",
            role="checkbox",  # so that a word like "play" is never taken for that button
            aria_checked=str(word == chosen).lower(),
            style={"--share": round(abs(weight) / reach, 3)},
        )

    rows = [bar(*entry) for entry in bars] or [hint(say("None yet."))]
    return h("div.word-list", h("p.heading", title), rows)
