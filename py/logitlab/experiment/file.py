"""A saved experiment: `{"logitlab": VERSION, "experiment": {...}}`."""

import re
import unicodedata
from pathlib import Path

import msgspec

from logitlab.base.errors import InputError
from logitlab.base.nesting import require_shallow
from logitlab.base.work import finish
from logitlab.experiment import lessons
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import VERSION, decode, require_known_version
from logitlab.reading.limits import MAX_BYTES

SUFFIX = ".logitlab.json"
# Room for the largest data, a test file as large, and JSON's escapes.
MAX_FILE_BYTES = 3 * MAX_BYTES
_BOM = b"\xef\xbb\xbf"
_OPENING = re.compile(rb'\s*\{\s*"(logitlab"\s*:\s*\d|experiment"\s*:\s*\{)')


class Envelope(msgspec.Struct):
    """The version is read first, so that a newer file is not called damaged."""

    logitlab: int
    experiment: msgspec.Raw


def to_bytes(experiment: Experiment) -> bytes:
    """The file's content, private parts included; see `for_sharing`."""
    return msgspec.json.encode({"logitlab": VERSION, "experiment": experiment})


def from_bytes(content: bytes) -> Experiment:
    """Read a saved experiment, or say why not."""
    finish(require_shallow(content))
    try:
        envelope = msgspec.json.decode(content.removeprefix(_BOM), type=Envelope)
        require_known_version(envelope.logitlab)
        return decode(envelope.experiment, envelope.logitlab)
    except (msgspec.DecodeError, UnicodeDecodeError, DamagedError) as error:
        raise InputError(
            "This saved experiment is cut short or damaged ({detail}). Ask for a new copy.",
            detail=str(error),
        ) from error


def is_experiment(path: Path) -> bool:
    """Whether the file is a saved experiment rather than data, whatever its name."""
    with path.open("rb") as file:
        return bool(_OPENING.match(file.read(200).removeprefix(_BOM)))


def load(path: Path) -> Experiment:
    """Read a saved experiment from disk."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(
            "This saved experiment is larger than {limit} MB, "
            "which is the most that Logit Lab opens. Save one with fewer sentences.",
            limit=MAX_FILE_BYTES // 10**6,
        )
    return from_bytes(path.read_bytes())


def _in_name(character: str) -> str:
    """Marks stay, because in many scripts they are a name's vowels."""
    return character if unicodedata.category(character)[0] in "LMN" else " "


def file_stem(experiment: Experiment, whose: str = "") -> str:
    """A name for downloads that any file system takes. A long title leaves room for the student."""
    title = lessons.title(experiment)
    student = experiment.hand_in.name if experiment.hand_in else whose
    about, name = (
        "-".join("".join(map(_in_name, text)).split()).lower()
        for text in (title or " ".join(experiment.classes[:3]), student)
    )
    return "-".join(filter(None, (about[:40].rstrip("-"), name[:30]))) or "experiment"


def model_name(experiment: Experiment) -> str:
    """After its labels alone, as a title or a student's name is no part of a model."""
    return f"{file_stem(Experiment(classes=experiment.classes))}-model{SUFFIX}"
