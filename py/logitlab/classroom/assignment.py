"""An assignment: the teacher's copy, the editions that are given out, and the student's copy."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.experiment import edits, lessons
from logitlab.experiment.document import (
    MAX_PROSE,
    Brief,
    Display,
    Experiment,
    HandIn,
    Private,
    Training,
)
from logitlab.experiment.spelling import for_sharing, lean
from logitlab.reading import MAX_CLASSES, MAX_LABEL_CHARS, label_key
from logitlab.reading.table import Table

DEFAULT_PANELS = ("settings", "words")
# Those that Unicode does not take apart into a letter and a mark.
_PLAIN_LETTERS = str.maketrans("øłđı", "oldi")


def assignment_of(experiment: Experiment) -> Brief | None:
    """The experiment's brief, unless that is a lesson's."""
    brief = experiment.brief
    return brief if brief and brief.kind == "assignment" else None


def is_teachers_copy(experiment: Experiment) -> bool:
    return experiment.private is not None and assignment_of(experiment) is not None


def identity(brief: Brief) -> str:
    """Format 1 had no `id`, and went by the title."""
    return brief.id or digest(plain(brief.title))


def given_out(teachers_copy: Experiment) -> Experiment:
    """What students get, with a name for this edition that follows from what it holds."""
    shared, brief = for_sharing(teachers_copy), assignment_of(teachers_copy)
    if brief is None:
        return shared
    brief = replace(brief, id=identity(brief), edition="")
    edition = digest(lean(replace(shared, brief=brief, display=Display())))
    # What the teacher has open would change the link, and a part sent again would not fit.
    lesson = lessons.starting_point(replace(shared, start=None))
    display = replace(lesson.display, all_panels=False) if lesson else Display()
    return replace(shared, brief=replace(brief, edition=edition), display=display)


def as_received(experiment: Experiment) -> Experiment:
    """A student's copy of an assignment remembers how it was set."""
    if assignment_of(experiment) and experiment.start is None and experiment.private is None:
        return replace(experiment, start=experiment)
    return experiment


def signed(experiment: Experiment, name: str, student: str) -> Experiment:
    """Work that has this name already keeps it, and so its row in the teacher's table."""
    given = experiment.hand_in or HandIn()
    if given.student and name_key(given.name) == name_key(name):
        return experiment
    return replace(experiment, hand_in=replace(given, name=name, student=student))


def new_id() -> str:
    return secrets.token_hex(6)


def digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


def plain(text: str) -> str:
    """Without the differences of letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def name_key(name: str) -> str:
    """Equal for a name with and without its accents, capitals, hyphens and spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return re.sub("[\u0300-\u036f\\s.,'’‐-]", "", letters) or plain(name)


def as_teachers_copy(experiment: Experiment) -> Experiment:
    """A new assignment. It has no start, so each student's start is what the teacher shared."""
    panels = DEFAULT_PANELS + (("training",) if experiment.training.stepwise else ())
    brief, private = experiment.brief or Brief(panels=panels), experiment.private or Private()
    # A lesson's answer is a click away on its card. An assignment's is for the teacher alone.
    answer = brief.answer and say("The lesson's answer: {answer}", answer=brief.answer)
    training, lesson = experiment.training, lessons.starting_point(experiment)
    if brief.kind == "lesson" and lesson:  # its text speaks of its own rows to try
        private = replace(private, examples=lesson.to_score, shared_test=lesson.test)
    if training.step and not (experiment.brief or training.by_hand):  # where Play happened to stop
        training = replace(training, stepwise=False, step=0)
    return replace(
        experiment,
        training=training,
        brief=replace(
            brief,
            kind="assignment",
            text=_joined(brief.text, brief.try_this),
            try_this="",
            answer="",
            id=new_id(),
            edition="",
        ),
        private=replace(private, notes=_joined(private.notes, answer), group=""),
        display=replace(experiment.display, all_panels=False),
        start=None,
        hand_in=None,
    )


def _joined(*paragraphs: str) -> str:
    return "\n".join(filter(None, paragraphs))[:MAX_PROSE]


def without_sentences(experiment: Experiment) -> Experiment:
    """For students to write their own. What was chosen for the old sentences goes with them."""
    return replace(
        edits.with_sentences(experiment, Table()),
        private=replace(experiment.private or Private(), examples=Table(), shared_test=Table()),
        test=Table(),
        to_score=Table(),
        words=replace(experiment.words, only=()),
        training=Training(),
    )


def fixed_labels(classes: Iterable[str], typed: str) -> tuple[str, ...]:
    """The labels in use and the typed ones, each once. Raises `InputError` past the limits."""
    labels = {label_key(label): label for label in classes}
    for label in filter(None, map(str.strip, re.split(r"[,;\t\n，、،]", typed))):
        if len(label) > MAX_LABEL_CHARS:
            raise InputError(
                "A label can have at most {limit} characters. Put commas between the labels.",
                limit=MAX_LABEL_CHARS,
            )
        labels.setdefault(label_key(label), label)
    if len(labels) > MAX_CLASSES:
        raise InputError("That is more than {limit} labels. Keep fewer.", limit=MAX_CLASSES)
    return tuple(labels.values())


def known_labels(experiment: Experiment) -> tuple[str, ...]:
    """The labels that students will use, as far as the assignment says."""
    return (experiment.brief.fixed_labels if experiment.brief else ()) or experiment.classes
