"""Training on two words alone, which brings any sentences to the plane where the line moves."""

from logitlab.analysis.explaining.ranking import best_matches, matching
from logitlab.analysis.explaining.word_use import Clues, find_clues
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.views.kit.controls import button, choice, setting
from logitlab.views.kit.elements import Element, h, hint, listed_nodes, quoted, rich
from logitlab.views.panels.words.parts import main_picture_again
from logitlab.views.screen import Screen
from logitlab.workspace.actions.weights import TrainOnTwo

_OFFERED = 60
_FOUND = 20
_SWAPS = 3


def two_words(screen: Screen) -> Work[Element | None]:
    only = screen.experiment.words.only
    clues = yield from find_clues(screen.study, screen.memo)
    if clues is None or (len(clues.bag) == 2 and not only):
        return None
    lost = [word for word in only if word not in clues.bag.index]
    spare = [w for w in screen.memo.keep("good pair", (clues,), clues.good_pair) if w not in only]
    pair = [spare.pop(0) if word in lost else word for word in only]
    pair += spare[: 2 - len(pair)]
    found = _found(screen, clues)
    offered = (
        pair if screen.workspace.playing else sorted({*pair, *found, *_telling(screen, clues)})
    )
    options = [(word, shorten(word, 40)) for word in offered]
    pickers = [
        choice(label, TrainOnTwo(words=pair, place=place), pair[place], options)
        for place, label in enumerate((say("Word across"), say("Word up")))
    ]
    picture = None
    if lost:
        switch = button(say("Train on these two words"), TrainOnTwo(words=pair))
        said = rich("{word} is no longer counted, so it does nothing.", word=quoted(lost[0], 40))
        words = h("p.warning", said)
    elif len(only) == 2:
        switch = button(say("Go back to every word"), setting("words.only", value=[]))
        known = listed_nodes([quoted(word) for word in only])
        words = hint(rich("The model now knows only {words}.", words=known))
        picture = yield from main_picture_again(
            screen, say("Two words"), say("The main picture, above, has changed to this.")
        )
    else:
        switch = button(say("Train on these two words"), TrainOnTwo(words=pair))
        words = hint(
            say("With two words, each gets an axis, and you can watch the line itself move.")
        )
    controls = h(
        "div.stack",
        h("p.heading", say("Just two words")),
        words,
        h("div.fields", pickers),
        h("div.row", switch, _swaps(pair, found) if only else None),
        hint(say("To offer another word here, find it above.")),
    )
    return h("div.pair.two-words", controls, picture, key="two words")


def _swaps(pair: list[str], found: list[str]) -> list[Element]:
    """The list above has only the model's two words, so what the search finds is offered here."""
    return [
        button(
            say("Use “{new}” in place of “{old}”", new=shorten(word, 24), old=shorten(pair[1], 24)),
            TrainOnTwo(words=[pair[0], word]),
        )
        for word in [word for word in found if word not in pair][:_SWAPS]
    ]


def _telling(screen: Screen, clues: Clues) -> list[str]:
    """The most telling words, and the one picked."""
    picked = [word for word in [screen.experiment.display.word] if word in clues.bag.index]
    return [*screen.memo.keep("telling", (clues,), lambda: clues.closest(_OFFERED)), *picked]


def _found(screen: Screen, clues: Clues) -> list[str]:
    search, bag = screen.experiment.display.search, clues.bag

    def find() -> list[str]:
        hits = matching(bag, search)
        return [
            bag.names[i] for i in best_matches(bag, search, hits, clues.closeness[hits], _FOUND)
        ]

    return screen.memo.keep("words found", (clues, search), find) if search.strip() else []
