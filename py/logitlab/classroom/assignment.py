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
from logitlab.experiment import edits
from logitlab.experiment.document import MAX_PROSE, Brief, Display, Experiment, Private, Training
from logitlab.experiment.spelling import for_sharing, lean
from logitlab.reading import MAX_CLASSES, MAX_LABEL_CHARS, label_key
from logitlab.reading.table import Table

DEFAULT_PANELS = ("settings", "words")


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
    return replace(shared, brief=replace(brief, edition=edition))


def as_received(experiment: Experiment) -> Experiment:
    """A student's copy of an assignment remembers how it was set."""
    if assignment_of(experiment) and experiment.start is None and experiment.private is None:
        return replace(experiment, start=experiment)
    return experiment


def students_key(experiment: Experiment) -> str:
    """What seals a student's drafts: their name, so that typing it is all that they need."""
    brief, hand_in = assignment_of(experiment), experiment.hand_in
    name = plain(hand_in.name) if hand_in else ""
    return "s" + digest([identity(brief), name]) if brief and name else ""


def new_id() -> str:
    return secrets.token_hex(6)


def digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


def plain(text: str) -> str:
    """Without the differences of letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def as_teachers_copy(experiment: Experiment) -> Experiment:
    """A new assignment. It has no start, so each student's start is what the teacher shared."""
    panels = DEFAULT_PANELS + (("training",) if experiment.training.stepwise else ())
    brief, private = experiment.brief or Brief(panels=panels), experiment.private or Private()
    # A lesson's answer is a click away on its card. An assignment's is for the teacher alone.
    answer = brief.answer and say("The lesson's answer: {answer}", answer=brief.answer)
    training = experiment.training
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
        private=replace(private, notes=_joined(private.notes, answer)),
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
