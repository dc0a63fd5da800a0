"""An experiment as the part of a link after the `#`: `v1=DATA` or `v1.LESSON.REVISION=DATA`.

DATA is the experiment's JSON, deflated and in URL-safe base64. The lesson's own JSON is the
compression dictionary, so whatever it shares with the experiment costs next to nothing.
"""

import base64
import binascii
import re
import zlib
from urllib.parse import unquote

import msgspec

from logitlab.base.errors import InputError
from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import (
    VERSION,
    DamagedError,
    decode,
    for_sharing,
    require_known_version,
)

CHAT_CHARS = 2_000  # chat and course tools cut or refuse longer links
MAX_LINK_CHARS = 500_000  # opens in Chromium, Firefox and WebKit
MAX_INFLATED_BYTES = 4_000_000
_BLANK = "blank.1"
_LESSON = re.compile(r"lesson=([\w-]{1,80})\W*")
_VERSION = re.compile(r"v([1-9][0-9]{0,5})\b")
# Mail and chat programs glue a full stop or bracket to the end of a link.
_PACKED = re.compile(r"v[12](?:\.([a-z-]{1,40}\.[0-9]{1,4}))?=([A-Za-z0-9_-]+)[.,;:!?)\]>'\"]{0,4}")
_CUT = (
    "This link is cut short or damaged, so it cannot be opened. Chat and course tools often cut "
    "long links: copy all of it again, or ask for the experiment as a file."
)


def to_fragment(experiment: Experiment, limit: int = MAX_LINK_CHARS) -> str | None:
    """The part after the `#`, or None where it would be too large to open or pass `limit`."""
    shared = for_sharing(experiment)
    # Natural text deflates about threefold, so far longer text is not worth the attempt.
    if _text_length(shared) > min(MAX_INFLATED_BYTES, 8 * limit):
        return None
    json = msgspec.json.encode(shared)
    if len(json) > MAX_INFLATED_BYTES:
        return None
    lesson = lessons.revision_bytes(shared.lesson) if shared.lesson else None
    packer = zlib.compressobj(zdict=lesson or lessons.revision_bytes(_BLANK) or b"")
    data = base64.urlsafe_b64encode(packer.compress(json) + packer.flush()).rstrip(b"=")
    fragment = f"v{VERSION}{'.' + shared.lesson if lesson else ''}={data.decode()}"
    return fragment if len(fragment) <= limit else None


def lesson_name(fragment: str) -> str | None:
    """NAME where the fragment is `lesson=NAME`."""
    match = _LESSON.fullmatch(fragment)
    return match[1].lower() if match else None


def from_link(link: str) -> Experiment:
    """Read a whole link, or just its part after the `#`. A link is untrusted input."""
    fragment = link.rpartition("#")[2]
    if len(fragment) > 2 * MAX_LINK_CHARS:
        raise InputError(
            f"This link is longer than {MAX_LINK_CHARS:,} characters, the most that Logit Lab "
            "makes. Ask for the experiment as a file."
        )
    fragment = "".join(unquote(fragment).split())
    if name := lesson_name(fragment):
        return _lesson(name)
    if version := _VERSION.match(fragment):
        require_known_version(int(version[1]), "link")
    packed = _PACKED.fullmatch(fragment)
    if not packed:
        raise InputError(_CUT)
    try:
        return for_sharing(decode(_inflate(packed[2], packed[1] or _BLANK), int(fragment[1])))
    except DamagedError as error:
        raise InputError(
            f"This link holds something that Logit Lab does not accept ({error}), so it was not "
            "opened. Ask for a new link."
        ) from error


def _lesson(name: str) -> Experiment:
    lesson = lessons.load_lesson(name)
    if lesson is None:
        raise InputError(
            f"There is no lesson called “{name}” here. Check the link's spelling, or choose "
            "one from the Lessons menu."
        )
    return lesson


def _inflate(data: str, revision: str) -> bytes:
    dictionary = lessons.revision_bytes(revision)
    if dictionary is None:
        raise InputError(
            "This link builds on a lesson that this site does not have: it is damaged, or was "
            "made with a newer version of Logit Lab. Reload the page, or ask for it as a file."
        )
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        json = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), MAX_INFLATED_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise InputError(_CUT) from error
    if len(json) > MAX_INFLATED_BYTES:
        raise InputError(
            f"This link unpacks to more than {MAX_INFLATED_BYTES // 10**6} MB, the limit for "
            "links, so it was not opened. Ask for the experiment as a file."
        )
    if not unpacker.eof or unpacker.unused_data:
        raise InputError(_CUT)
    return json


def _text_length(experiment: Experiment) -> int:
    texts = (experiment.table.texts, experiment.test.texts, (experiment.to_score,))
    return sum(sum(map(len, group)) for group in texts)
