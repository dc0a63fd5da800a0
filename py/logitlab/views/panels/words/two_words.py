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


def two_words(screen: Screen) -> Work[Element | None]:
    only = screen.experiment.words.only
    clues = yield from find_clues(screen.study, screen.memo)
    if clues is None or (len(clues.bag) == 2 and not only):
        return None
    pair = list(dict.fromkeys([*only, *screen.memo.keep("good pair", (clues,), clues.good_pair)]))
    del pair[2:]
    offered = pair if screen.workspace.playing else sorted({*pair, *_offered(screen, clues)})
    options = [(word, shorten(word, 40)) for word in offered]
    pickers = [
        choice(label, TrainOnTwo(words=pair, place=place), pair[place], options)
        for place, label in enumerate((say("Word across"), say("Word up")))
    ]
    picture = None
    if len(only) == 2:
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
        h("div.row", switch),
        hint(say("To offer another word here, find it above.")),
    )
    return h("div.pair.two-words", controls, picture, key="two words")


def _offered(screen: Screen, clues: Clues) -> list[str]:
    """The most telling words, the one picked, and those that match the search."""
    display, bag = screen.experiment.display, clues.bag

    def choose() -> list[str]:
        hits = matching(bag, display.search)
        found = best_matches(bag, display.search, hits, clues.closeness[hits], _FOUND)
        picked = [display.word] if display.word in bag.index else []
        return [*clues.closest(_OFFERED), *picked, *(bag.names[i] for i in found)]

    return screen.memo.keep("words offered", (clues, display.search, display.word), choose)
