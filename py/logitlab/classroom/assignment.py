"""Turning an experiment into the teacher's copy of an assignment."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment import edits, file
from logitlab.experiment.document import MAX_PROSE, Brief, Experiment, Private, Training
from logitlab.reading import MAX_CLASSES, MAX_LABEL_CHARS, label_key
from logitlab.reading.table import Table

DEFAULT_PANELS = ("settings", "words")


def assignment_of(experiment: Experiment) -> Brief | None:
    """The experiment's brief, unless that is a lesson's."""
    brief = experiment.brief
    return brief if brief and brief.kind == "assignment" else None


def is_teachers_copy(experiment: Experiment) -> bool:
    return experiment.private is not None and assignment_of(experiment) is not None


def as_teachers_copy(experiment: Experiment) -> Experiment:
    """It has no start and no hand-in, so each student's start is what the teacher last shared."""
    panels = DEFAULT_PANELS + (("training",) if experiment.training.stepwise else ())
    brief, private = experiment.brief or Brief(panels=panels), experiment.private or Private()
    # A lesson's answer is a click away on its card. An assignment's is for the teacher alone.
    answer = brief.answer and f"The lesson's answer: {brief.answer}"
    return replace(
        experiment,
        brief=replace(
            brief,
            kind="assignment",
            text=_joined(brief.text, brief.try_this),
            try_this="",
            answer="",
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
                f"A label can have at most {MAX_LABEL_CHARS} characters. "
                "Put commas between the labels."
            )
        labels.setdefault(label_key(label), label)
    if len(labels) > MAX_CLASSES:
        raise InputError(f"That is more than {MAX_CLASSES} labels. Keep fewer.")
    return tuple(labels.values())


def known_labels(experiment: Experiment) -> tuple[str, ...]:
    """The labels that students will use, as far as the assignment says."""
    return (experiment.brief.fixed_labels if experiment.brief else ()) or experiment.classes


def teachers_file_name(experiment: Experiment) -> str:
    """The warning comes first, where a file picker does not cut it off."""
    return f"TEACHER-ONLY-{file.file_stem(experiment)}{file.SUFFIX}"
