"""The built-in lessons' rows and settings, in `lessons/data/NAME.REVISION.json`.

Links are compressed against a revision's bytes, so a released revision is never edited or
removed. It holds no prose: that is in `views/lessons/`, and can be corrected at any time.
"""

import pkgutil
from functools import cache

import msgspec

from logitlab.base.language import current_language
from logitlab.base.messages import message
from logitlab.experiment import lesson_languages
from logitlab.experiment.document import Experiment

EXAMPLE = "example"
# The newest revision of each lesson, in teaching order.
_TITLES = {
    "example.1": message("The opening example"),
    "sigmoid.1": message("From step to sigmoid"),
    "compare.1": message("Which classifier is better?"),
    "aliens.1": message("The logistic trick"),
    "descent.1": message("Descent and the learning rate"),
    "reviews.1": message("Film reviews as a bag of words"),
    "threshold.1": message("Choosing a threshold"),
    "softmax.1": message("Three classes and softmax"),
    "fool.1": message("Fool the model"),
    "penguins.1": message("Penguins: why scale matters"),
    "too-sure.1": message("Too sure"),
    "code.1": message("Write it yourself"),
    "meaning.1": message("Words it never saw"),
    "curves.1": message("When a line is not enough"),
    "ring.1": message("When a line is not enough: a ring"),
}
SECOND_PARTS = {"curves": "ring"}  # which share the first part's number, and are not in the menu
# What a lesson's prose quotes. It is translated with the sentences, so that the two always match.
_QUOTED = {
    "reviews": ("wonderful", "Boring music, great story"),
    "fool": (
        "not",
        "good",
        "not good",
        "Monday",
        "Tasty waffles on Monday",
        "Soggy, greasy bacon",
        "Stale, rubbery omelette",
    ),
    "meaning": ("Men do this", "Women do this"),
}


@cache
def current_revisions() -> dict[str, str]:
    """Each lesson's name and its newest revision, in teaching order, the example first."""
    return {revision.partition(".")[0]: revision for revision in _TITLES}


@cache
def revision_bytes(revision: str, version: int = 2) -> bytes | None:
    """A revision's JSON without white space, or None if this release does not have it."""
    folder = "format-1" if version == 1 else "data"
    try:
        content = pkgutil.get_data("logitlab", f"lessons/{folder}/{revision}.json")
    except OSError:
        return None
    return content and msgspec.json.format(content, indent=-1)


@cache
def load_revision(revision: str) -> Experiment | None:
    """A revision in English, or None if this release does not have it."""
    content = revision_bytes(revision)
    return msgspec.json.decode(content, type=Experiment) if content else None


def load_lesson(name: str) -> Experiment | None:
    """A lesson's newest revision in the user's language, or None if there is no such lesson."""
    revision = current_revisions().get(name)
    if revision is None:
        return None
    language, context = current_language(), message_context(name)
    english = messages_of(revision) if language.messages else ()
    own = tuple(language.text(text, context) for text in english)
    return load_revision(revision) if own == english else _edition(revision, own)


def quoted_in(name: str) -> list[str]:
    """The words and sentences that a lesson's prose quotes, in the user's language."""
    sentences = messages_of(current_revisions()[name])[-1]
    lines = current_language().text(sentences, message_context(name)).split("\n")
    return [line.strip() for line in lines[-len(_QUOTED[name]) :]]


def message_context(name: str) -> str:
    return f"lesson {name}"


@cache
def messages_of(revision: str) -> tuple[str, ...]:
    """The English of all that a language may replace in its data."""
    quoted = _QUOTED.get(revision.partition(".")[0], ())
    return lesson_languages.lesson_messages(load_revision(revision) or Experiment(), quoted)


@cache
def _edition(revision: str, own: tuple[str, ...]) -> Experiment:
    return lesson_languages.translated(revision_bytes(revision) or b"", messages_of(revision), own)


def starting_point(experiment: Experiment) -> Experiment | None:
    """The assignment as it was set, or the lesson as it opened."""
    return experiment.start or load_lesson(experiment.lesson.partition(".")[0])


def told_by(experiment: Experiment) -> str | None:
    """The name of the lesson whose prose the experiment shows, in place of any of its own."""
    brief, name = experiment.brief, experiment.lesson.partition(".")[0]
    is_lesson = brief is not None and brief.kind == "lesson" and not brief.title
    return name if is_lesson and name != EXAMPLE and name in current_revisions() else None


def lesson_title(name: str) -> str:
    return str(_TITLES[current_revisions()[name]])


def title(experiment: Experiment) -> str:
    """The title of its lesson or assignment, or "" where it has none."""
    if name := told_by(experiment):
        return lesson_title(name)
    return experiment.brief.title if experiment.brief else ""
