"""The teacher's copy as a file: a saved experiment, with the class's table and the key."""

import time
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.classroom.assignment import assignment_of, identity
from logitlab.classroom.collection import TEACHERS_KEY, Collection
from logitlab.experiment import file
from logitlab.experiment.checks import DamagedError, checked
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import VERSION, for_sharing


class TeachersFile(Struct):
    logitlab: int
    experiment: Experiment
    saved: float
    collection: Collection


class _Beside(Struct):
    saved: float = 0.0
    collection: Collection | None = None


def file_name(experiment: Experiment) -> str:
    """The warning comes first, where a file picker does not cut it off."""
    stem = file.file_stem(experiment) if assignment_of(experiment) else "class-work"
    return f"TEACHER-ONLY-{stem}{file.SUFFIX}"


def assignment_to_save(on_screen: Experiment, collection: Collection) -> Experiment:
    """With the pool on screen, the file still holds the assignment."""
    edition = collection.newest_edition()
    if assignment_of(on_screen) or not (edition and edition.brief):
        return on_screen
    return replace(edition, brief=replace(edition.brief, edition=""), private=on_screen.private)


def to_bytes(experiment: Experiment, collection: Collection) -> bytes:
    """Work that came as changes is saved as changes."""
    submissions = {
        number: replace(submission, experiment=None) if submission.changes else submission
        for number, submission in collection.submissions.items()
    }
    lean = replace(collection, submissions=submissions)
    return msgspec.json.encode(TeachersFile(VERSION, as_saved(experiment), time.time(), lean))


def as_saved(experiment: Experiment) -> Experiment:
    return replace(for_sharing(experiment), private=experiment.private)


def load(path: Path, experiment: Experiment) -> TeachersFile | None:
    """The whole of the file that `experiment` was loaded from; None if it is no teacher's."""
    content = path.read_bytes()
    try:
        beside = msgspec.json.decode(content.decode("utf-8-sig"), type=_Beside)
        collection = beside.collection and _checked(beside.collection)
    except (msgspec.DecodeError, DamagedError, LookupError, ValueError, AttributeError) as error:
        raise InputError(
            "The class's table in this teacher's copy is damaged ({detail}). Open another copy.",
            detail=str(error)[:200],
        ) from error
    if collection is None and experiment.private is None:
        return None
    if collection is None:  # format 1 had no key, so the file's own bytes stand for one
        brief = assignment_of(experiment)
        key = TEACHERS_KEY + blake2b(content, digest_size=16).hexdigest()
        collection = Collection(key=key, assignment=identity(brief) if brief else "")
    own = replace(experiment, start=None, hand_in=None)
    collection = collection.with_edition(own).resolved().as_filed(own.private)
    return TeachersFile(VERSION, own, beside.saved, collection)


def _checked(collection: Collection) -> Collection:
    for edition in collection.editions.values():
        checked(edition)
    for submission in collection.submissions.values():
        str(submission.place), str(submission.problem)  # raises where a slot has no value
        if submission.experiment:
            checked(submission.experiment)
    return collection
