"""The teacher's file: what students get, as a saved experiment, and the locked record beside it."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.nesting import require_shallow
from logitlab.base.work import finish
from logitlab.classroom.assignment import given_out
from logitlab.classroom.locking import format_2
from logitlab.classroom.locking.ciphers import LockedError
from logitlab.classroom.locking.keyring import Keyring
from logitlab.classroom.locking.locks import TEACHER, Lock, Owner, new_owner
from logitlab.classroom.record.format_2 import OldCollection, as_copy
from logitlab.classroom.record.log import Record
from logitlab.experiment import file
from logitlab.experiment.checks import DamagedError, checked
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import VERSION

_DAMAGE = (msgspec.DecodeError, DamagedError, LockedError, LookupError, ValueError, AttributeError)


class LockedFileError(Exception):
    """The tab does not hold the key to a teacher's file."""

    def __init__(self, lock: Lock) -> None:
        self.lock = lock


class TeachersFile(Struct, frozen=True):
    record: Record
    owner: Owner
    lock: str  # that it was saved under


class _Beside(Struct):
    lock: Lock | None = None
    locked: str = ""
    saved: float = 0.0  # format 2 had these two instead
    collection: dict[str, Any] | None = None


def file_name(record: Record) -> str:
    """The warning comes first, where a file picker does not cut it off."""
    return f"TEACHER-ONLY-{file_stem(record.copy) if record.copy else 'class-work'}{file.SUFFIX}"


def file_stem(copy: Experiment) -> str:
    return file.file_stem(copy, copy.private.group if copy.private else "")


def is_teachers(path: Path, experiment: Experiment) -> bool:
    return experiment.private is not None or _beside(path).lock is not None


def to_bytes(record: Record, owner: Owner, keyring: Keyring) -> bytes:
    """Work that came as changes is saved as changes."""
    submissions = {
        key: replace(submission, experiment=None) if submission.changes else submission
        for key, submission in record.submissions.items()
    }
    locked = keyring.sealed(
        owner.name, msgspec.json.encode(replace(record, submissions=submissions))
    )
    given = given_out(record.copy) if record.copy else Experiment()
    return msgspec.json.encode(
        {"logitlab": VERSION, "experiment": given, "lock": owner.lock, "locked": locked.decode()}
    )


def load(path: Path, experiment: Experiment, keyring: Keyring) -> TeachersFile | None:
    """The rest of the file that `experiment` was loaded from; None if it is no teacher's."""
    try:
        beside = _beside(path)
        if beside.lock:
            return _unlocked(beside.lock, beside.locked, keyring)
        if beside.collection is None and experiment.private is None:
            return None
        old, copy = OldCollection.read(beside.collection), as_copy(experiment, experiment)
        owner = new_owner(TEACHER).reaching(format_2.owner_of(old.key) if old.key else None)
        return TeachersFile(_checked(old.record(copy, beside.saved).with_edition(copy)), owner, "")
    except _DAMAGE as error:
        raise InputError(
            "The class's table in this teacher's copy is damaged ({detail}). Open another copy.",
            detail=str(error)[:200] or type(error).__name__,
        ) from error


def _beside(path: Path) -> _Beside:
    return msgspec.json.decode(path.read_bytes().decode("utf-8-sig"), type=_Beside)


def _unlocked(lock: Lock, locked: str, keyring: Keyring) -> TeachersFile:
    owner = keyring.owner_for(lock.name)
    if owner is None or not keyring.opens(lock.name):
        raise LockedFileError(lock)
    content = keyring.unsealed(lock.name, locked.encode())
    finish(require_shallow(content))
    record = _checked(msgspec.json.decode(content, type=Record))
    return TeachersFile(Record(record.assignment).joined(record), owner, lock.name)


def _checked(record: Record) -> Record:
    for experiment in filter(None, [record.copy, *record.editions.values()]):
        checked(experiment)
    for submission in record.submissions.values():
        str(submission.place), str(submission.problem)  # raises where a slot has no value
        if submission.experiment:
            checked(submission.experiment)
    return record
