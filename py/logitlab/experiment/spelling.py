"""An experiment as versioned JSON, which links, files and drafts all carry."""

import msgspec
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.migration import from_format_1

VERSION = 2


class DamagedError(Exception):
    """The bytes are not a whole experiment; the caller knows what held them, and says so."""


def decode(json: bytes | msgspec.Raw, version: int) -> Experiment:
    """Read an experiment from untrusted JSON."""
    try:
        if version == 1:
            experiment = msgspec.convert(from_format_1(msgspec.json.decode(json)), Experiment)
        else:
            experiment = msgspec.json.decode(json, type=Experiment)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedError(str(error)[:200]) from error
    _check(experiment)
    if experiment.start:
        if experiment.start.start:
            raise DamagedError("its starting point has a starting point of its own")
        _check(experiment.start)
    return experiment


def require_known_version(version: int, holder: str) -> None:
    """Refuse a link or file that only a later release can read."""
    if version > VERSION:
        raise InputError(
            f"This {holder} was made with a newer version of Logit Lab. Reload the page to "
            "update it, or open it on the site where it was made."
        )


def for_sharing(experiment: Experiment) -> Experiment:
    """The experiment without the teacher's private test and notes."""
    start = experiment.start and replace(experiment.start, private=None)
    return replace(experiment, private=None, start=start)


def _check(experiment: Experiment) -> None:
    """The rules that span fields, which types cannot state."""
    if sorted(experiment.classes) != sorted(set(experiment.table.labels)):
        raise DamagedError("its list of labels does not match its sentences")
    if len(set(experiment.words.only)) != len(experiment.words.only):
        raise DamagedError("it names the same word twice")
    for weights in (experiment.pinned, experiment.training.by_hand):
        rows = [weights.bias, *weights.words.values()] if weights else []
        if any(len(row) != experiment.score_count for row in rows):
            raise DamagedError("its weights do not match its labels")
