"""A lesson's data in another language, from messages whose context is the lesson's name.

Each label, category and column heading is a message. The sentences are one more, a line each, so
that a language has all of its own or none. Links carry their own rows, and never depend on these.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from logitlab.experiment.document import Experiment

HEADING = "# "
_ALIENS = frozenset({"aack", "beep"})  # they speak the same everywhere


def lesson_messages(lesson: Experiment, quoted: tuple[str, ...]) -> tuple[str, ...]:
    """The English of all that a language may replace in the lesson."""
    table = lesson.table
    categories = [cell for c in table.columns if c.role == "category" for cell in c.cells]
    names = [*lesson.classes, *(column.name for column in table.columns), *categories]
    return tuple(filter(None, dict.fromkeys([*names, _sentences(lesson, quoted)])))


def _sentences(lesson: Experiment, quoted: tuple[str, ...]) -> str:
    table, by_hand = lesson.table, lesson.training.by_hand
    if set(" ".join(table.texts).split()) <= _ALIENS:
        return ""
    groups: dict[str, list[str]] = {label: [] for label in lesson.classes}
    for text, label in zip(table.texts, table.labels, strict=True):
        groups.setdefault(label or "no label", []).append(text)
    groups["to score"] = list(lesson.lines_to_score)
    groups["words with a set weight"] = [*lesson.words.only, *(by_hand.words if by_hand else ())]
    groups["quoted in the lesson's text"] = list(quoted)
    return "\n".join(
        line
        for name in groups
        if groups[name]
        for line in dict.fromkeys([HEADING + name, *groups[name]])
    )


def lines_match(english: str, translation: str) -> bool:
    """Whether it has a line for each line, with the headings in their places."""

    def shape(text: str) -> list[tuple[bool, bool]]:
        return [(line.startswith(HEADING), bool(line.strip())) for line in text.split("\n")]

    return shape(english) == shape(translation)


def translated(json: bytes, messages: tuple[str, ...], translations: tuple[str, ...]) -> Experiment:
    """The lesson, with each line of its messages replaced wherever it stands."""
    english, own = ("\n".join(texts).split("\n") for texts in (messages, translations))
    lines = dict(zip(english, map(str.strip, own), strict=True))

    def changed(value: Any, field: str = "") -> Any:
        if isinstance(value, str):
            return "\n".join(lines.get(line, line) for line in value.split("\n"))
        if isinstance(value, list):
            return list(map(changed, value))
        if isinstance(value, dict):  # only weights have the data's own words for keys
            is_weights = field == "words" and all(isinstance(row, list) for row in value.values())
            return {
                lines.get(key, key) if is_weights else key: changed(inner, key)
                for key, inner in value.items()
            }
        return value

    lesson = msgspec.convert(changed(msgspec.json.decode(json)), Experiment)
    # Which of two labels is the yes cannot be told from another language's words, so it is fixed.
    return replace(lesson, swapped=lesson.classes) if len(lesson.classes) == 2 else lesson
