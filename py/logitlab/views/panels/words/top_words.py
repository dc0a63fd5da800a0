"""The strongest words for each class, as lists and as a bar chart."""

from msgspec import Struct

from logitlab.analysis.explaining.ranking import strongest
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.views.kit import palette
from logitlab.views.kit.figure import Axis, Box, Layer, Line, Picture, axis, class_key, round_up
from logitlab.views.panels.words.parts import signed_weight

CLASSES_SIDE_BY_SIDE = 3
_BARS = 18


class Side(Struct, frozen=True):
    """The words, with their weights, that count most for class `number` or against it."""

    number: int
    is_against: bool
    words: list[tuple[str, float]]


def strongest_sides(study: Study, count: int) -> list[Side]:
    """A side for each of a few classes; of many, for and against the one in focus."""

    def side(number: int, score: int, sign: int, *, is_against: bool = False) -> Side:
        weights = study.classifier.weights[:, score]
        # A number counts for a label by being low just as well as by being high.
        is_either_way = not study.data.bag and len(study.classes) == CLASSES_SIDE_BY_SIDE
        columns = strongest(abs(weights) if is_either_way else sign * weights, count)
        words = [(study.data.featurizer.names[i], weights.item(i)) for i in columns]
        return Side(number, is_against, words)

    if study.is_binary:
        return [side(1, 0, 1), side(0, 0, -1)]
    if len(study.classes) <= CLASSES_SIDE_BY_SIDE:
        return [side(number, number, 1) for number in range(len(study.classes))]
    return [side(study.focus, study.focus, 1), side(study.focus, study.focus, -1, is_against=True)]


def top_words_picture(study: Study) -> Picture:
    """A bar for each strong word, the most positive at the top."""
    sides = strongest_sides(study, _BARS // (3 if len(study.classes) == 3 else 2))
    bars = [
        (
            word,
            weight,
            "muted" if side.is_against else palette.colour(study.marks[side.number]),
        )
        for side in sides
        for word, weight in sorted(side.words, key=lambda pair: -pair[1])
    ]
    weights = [0.0, *(weight for _, weight, _ in bars)]
    reach, rows = round_up(1.05 * max(map(abs, weights))), max(len(bars), 1)
    layers: list[Layer] = [
        Box(min(weight, 0), -place - 0.36, max(weight, 0), -place + 0.36, ink)
        for place, (_, weight, ink) in enumerate(bars)
    ]
    ticks = tuple((-place, shorten(word, 18)) for place, (word, _, _) in enumerate(bars))
    y = Axis("", 0.4 - rows, 0.6, ticks)
    layers.append(Line([0.0, 0.0], [y.low, y.high], "ink", 1))
    about = shorten(study.classes[study.focus], 24)
    label = (
        say("Weight for its label")
        if len(study.classes) == 3
        else say("Weight for “{label}”", label=about)
    )
    leading = [pair for side in sides for pair in side.words[:2]]
    leaders = [f"{shorten(word, 24)} {signed_weight(study, size)}" for word, size in leading]
    return Picture(
        say("Strongest words") if study.data.bag else say("Strongest features"),
        say(", ").join(leaders) or say("none, for every weight is zero"),
        axis(label, -reach if min(weights) < 0 else 0, reach),
        y,
        layers,
        [class_key(study.classes, side.number) for side in sides if not side.is_against],
        1.3,
    )
