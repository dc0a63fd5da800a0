"""The built-in lessons: saved experiments named `NAME.REVISION.json`.

Links are compressed against a revision's bytes, so a released revision is never edited or
removed. To change a lesson, add its next revision and name that in `index.json`.
"""

import pkgutil
from functools import cache

import msgspec

from logitlab.experiment import file
from logitlab.experiment.document import Experiment

EXAMPLE = "example"


def _read(name: str) -> bytes | None:
    try:
        return pkgutil.get_data("logitlab", f"lessons/{name}.json")
    except OSError:
        return None


@cache
def current_revisions() -> dict[str, str]:
    """Each lesson's name and its newest revision, in teaching order, the example first."""
    revisions = msgspec.json.decode(_read("index") or b"", type=list[str])
    return {revision.partition(".")[0]: revision for revision in revisions}


@cache
def revision_bytes(revision: str) -> bytes | None:
    """A revision's JSON without white space, or None if this release does not have it."""
    content = _read(revision)
    return content and msgspec.json.format(content, indent=-1)


@cache
def load_revision(revision: str) -> Experiment | None:
    """A revision as an experiment, or None if this release does not have it."""
    content = revision_bytes(revision)
    return file.from_bytes(content) if content else None


def load_lesson(name: str) -> Experiment | None:
    """The newest revision of a lesson, or None if there is no such lesson."""
    revision = current_revisions().get(name)
    return load_revision(revision) if revision else None


def starting_point(experiment: Experiment) -> Experiment | None:
    """The assignment as it was set, or the lesson as it opened."""
    return experiment.start or (load_revision(experiment.lesson) if experiment.lesson else None)
