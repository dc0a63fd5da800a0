"""An experiment as the part of a link after the `#`: `v3=DATA` or `v3.LESSON.REVISION=DATA`.

DATA is the experiment's lean JSON, deflated and in URL-safe base64. The lesson's own JSON is the
compression dictionary, so whatever it shares with the experiment costs next to nothing.

`&lang=CODE` follows where an assignment fixes the language, for the page to read before it has
Python, or the whole of a link in parts. Once the assignment is open, its brief alone decides.
`&show=NAME` opens one picture or panel alone.
"""

import base64
import binascii
import re
import unicodedata
import zlib
from itertools import accumulate
from typing import TypeVar
from urllib.parse import unquote

import msgspec

from logitlab.base.errors import InputError
from logitlab.base.messages import message
from logitlab.base.nesting import require_shallow
from logitlab.base.work import finish
from logitlab.experiment import lessons
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import (
    VERSION,
    decode,
    for_sharing,
    lean,
    require_known_version,
)

CHAT_CHARS = 2_000  # chat and course tools cut or refuse longer links
MAX_LINK_CHARS = 500_000  # opens in Chromium, Firefox and WebKit
MAX_INFLATED_BYTES = 4_000_000
AT_WORK = "&own"  # ends the address bar while a teacher or a student is at work
_BLANK = "blank.1"
_VERSION = re.compile(r"v([1-9][0-9]{0,5})\b")
# Mail and chat programs glue a full stop or bracket to the end of a link.
_PACKED = re.compile(
    r"v[1-3](?:\.([a-z-]{1,40}\.[0-9]{1,4}))?=([A-Za-z0-9_-]+)[.,;:!?)\]>'\"]{0,4}"
)
_LANGUAGE = re.compile(r"&lang=([A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8}){0,3})")  # as in language.js
_SHOW = re.compile(r"&show=([a-z-]{1,40})")  # as in framing.js
_DEPENDENT = re.compile(r"v[23]\.(work=|part\.)")
_PADDING = b"\0"
CUT = message(
    "This link is cut short or damaged, so it cannot be opened. Chat and course tools often cut "
    "long links: copy all of it again, or ask for the experiment as a file."
)

T = TypeVar("T")


def to_fragment(experiment: Experiment, limit: int = MAX_LINK_CHARS) -> str | None:
    """The part after the `#`, or None where it would be too large to open or pass `limit`."""
    shared = for_sharing(experiment)
    # Natural text deflates about threefold, so far longer text is not worth the attempt.
    if _is_longer(shared, min(MAX_INFLATED_BYTES, 8 * limit)):
        return None
    lesson = shared.lesson if shared.lesson and lessons.revision_bytes(shared.lesson) else ""
    opening = f"v{VERSION}{'.' + lesson if lesson else ''}="
    ending = language_ending(fixed_language(experiment))
    fragment = spelled(opening, lean(shared), lesson, limit - len(ending))
    return fragment and fragment + ending


def fixed_language(experiment: Experiment) -> str:
    """It binds the students, and not the teacher who is setting it."""
    return experiment.brief.language if experiment.brief and experiment.private is None else ""


def language_ending(code: str) -> str:
    """Empty for anything but a language's code, as a brief may hold any text there."""
    ending = f"&lang={code}"
    return ending if _LANGUAGE.fullmatch(ending) else ""


def language_in(fragment: str) -> str:
    """The code that a link ends with, if any."""
    found = _LANGUAGE.search(fragment)
    return found[1] if found else ""


def shown_alone(fragment: str) -> tuple[str, str]:
    """The link without its `&show=NAME`, and that name, if it has one."""
    found = _SHOW.search(fragment)
    return (fragment.replace(found[0], ""), found[1]) if found else (fragment, "")


def showing_alone(fragment: str, name: str) -> str:
    return f"{fragment}&show={name}" if name else fragment


def without_endings(fragment: str) -> str:
    """DATA has no `&`, and needs nothing after one, however that was cut or respelled."""
    return fragment.partition("&")[0]


def spelled(
    opening: str, value: object, lesson: str = "", limit: int = MAX_LINK_CHARS
) -> str | None:
    """`opening`, then the value as DATA."""
    json = msgspec.json.encode(value)
    if len(json) > MAX_INFLATED_BYTES:
        return None
    # The slowest level finds the long matches with a lesson that the usual one gives up on.
    packer = zlib.compressobj(9 if lesson else -1, zdict=_dictionary(lesson, VERSION))
    fragment = opening + _in_letters(packer.compress(json) + packer.flush())
    return fragment if len(fragment) <= limit else None


def _in_letters(packed: bytes) -> str:
    """It ends in a letter or digit, because Markdown and mail programs drop anything else."""
    data = base64.urlsafe_b64encode(packed).rstrip(b"=").decode()
    return data if data[-1].isalnum() else _in_letters(packed + _PADDING)


def lesson_name(fragment: str) -> str | None:
    """NAME where the fragment is `lesson=NAME`."""
    if not fragment.startswith("lesson="):
        return None
    plain = shown_alone(unquote(fragment[:1000]))[0]
    return short_name(_LANGUAGE.sub("", plain).removeprefix("lesson=")) or None


def short_name(text: str) -> str:
    """Its words, in any script, in lower case and joined by hyphens."""
    lower = unicodedata.normalize("NFC", text[:200].lower())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in lower)
    return "-".join(spaced.split())[:60].rstrip("-")


def from_link(link: str) -> Experiment:
    """Read a whole link, or just its part after the `#`. A link is untrusted input."""
    fragment = link.rpartition("#")[2].removesuffix(AT_WORK)
    if len(fragment) > 2 * MAX_LINK_CHARS:
        raise InputError(
            "This link is longer than {limit} characters, the most that Logit Lab "
            "makes. Ask for the experiment as a file.",
            limit=MAX_LINK_CHARS,
        )
    fragment = "".join(unquote(fragment).split())
    if name := lesson_name(fragment):
        return _lesson(name)
    if version := _VERSION.match(fragment):
        require_known_version(int(version[1]))
    if _DEPENDENT.match(fragment):
        raise InputError(
            "This link is a hand-in, or one part of a longer link. Open it on the page, or use "
            "the saved file."
        )
    packed = _PACKED.fullmatch(without_endings(fragment))
    if not packed:
        raise InputError(CUT)
    number = int(fragment[1])
    json = _inflate(packed[2], _dictionary(packed[1], number))
    finish(require_shallow(json))
    try:
        return for_sharing(decode(json, number))
    except DamagedError as error:
        raise _not_accepted(error) from error


def read_as(data: str, kind: type[T]) -> T:
    """The value that `spelled` made DATA of, with no lesson."""
    json = _inflate(re.sub(r"[^\w-]", "", data, flags=re.ASCII), _dictionary(None, VERSION))
    finish(require_shallow(json))
    try:
        return msgspec.json.decode(json, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _not_accepted(error) from error


def _not_accepted(error: Exception) -> InputError:
    return InputError(
        "This link holds something that Logit Lab does not accept ({detail}), so it was not "
        "opened. Ask for a new link.",
        detail=str(error)[:200],
    )


def _lesson(name: str) -> Experiment:
    lesson = lessons.load_lesson(name)
    if lesson is None:
        raise InputError(
            "There is no lesson called “{name}” here. Check the link's spelling, or choose "
            "one from the Lessons menu.",
            name=name,
        )
    return lesson


def _dictionary(revision: str | None, version: int) -> bytes:
    dictionary = lessons.revision_bytes(revision or _BLANK, version)
    if dictionary is None:
        raise InputError(
            "This link builds on a lesson that this site does not have: it is damaged, or was "
            "made with a newer version of Logit Lab. Reload the page, or ask for it as a file."
        )
    # A lean lesson lacks the names of the settings that a student may go on to change.
    return _dictionary(None, version) + dictionary if revision and version > 1 else dictionary


def _inflate(data: str, dictionary: bytes) -> bytes:
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        json = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), MAX_INFLATED_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise InputError(CUT) from error
    if len(json) > MAX_INFLATED_BYTES:
        raise InputError(
            "This link unpacks to more than {limit} MB, the limit for "
            "links, so it was not opened. Ask for the experiment as a file.",
            limit=MAX_INFLATED_BYTES // 10**6,
        )
    if not unpacker.eof or unpacker.unused_data not in (b"", _PADDING):
        raise InputError(CUT)
    return json


def _is_longer(experiment: Experiment, chars: int) -> bool:
    columns = (*experiment.table.columns, *experiment.test.columns, *experiment.to_score.columns)
    return any(so_far > chars for so_far in accumulate(sum(map(len, c.cells)) for c in columns))
