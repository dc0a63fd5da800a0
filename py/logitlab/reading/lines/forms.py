"""The ways in which people put a label and a sentence on one line."""

import json
import re
from collections.abc import Collection, Container
from enum import IntEnum
from functools import cache

from msgspec import Struct

from logitlab.reading.clues import COMMON_LABELS
from logitlab.reading.collector import Cut
from logitlab.reading.files.decoding import without_surrogates
from logitlab.reading.limits import MAX_LABEL_CHARS

_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'
_EXACT = re.compile(rf'\[({_JSON_STRING}|[^"\[\]]*)\]: (.*)')
_FILLED_IN = re.compile(r'([^"\[\]:]+): ?\[\]: (.*)')  # a label typed in front of the brackets
_BULLET = re.compile(r"(?:[-*+–—]\s|[•·◦▪‣●]|\(?\d{1,6}[.)](?:\s|(?=[A-Z]))|[a-z]\)\s)\s*")
_WRAPPED = re.compile(r'"((?:[^"]|"")*+)"|[(\[]((["\']).*,.*(?:\3|\d))[)\]],?')
_CLOSING_QUOTE = {'"': '"', "“": "”", "'": "'", "‘": "’", "«": "»"}


class Firmness(IntEnum):
    """How far a form shows by itself that a line has a label."""

    SPACES = 0  # almost any line can be cut so, so nearly every line must have a repeated label
    LOOSE = 1  # turns up in ordinary prose too
    FIRM = 2
    CERTAIN = 3


class Form(Struct, frozen=True, eq=False):
    marks: str  # a line in this form has at least one of these characters
    pattern: str
    label_first: bool
    firmness: Firmness

    def cut(self, line: str, backed: Container[str] = ()) -> Cut | None:
        """The label and the sentence, if the line is in this form and has both."""
        match = _compiled(self.pattern).fullmatch(line)
        if not match:
            return None
        label, text = match["label"].strip(), match["text"].strip()
        if label[:1] in "\"“'‘«*":
            label = _unquoted(label).strip("*").strip() or label
        if label[-1:] == "." and label[:-1].lower() in COMMON_LABELS:
            label = label[:-1]
        if text[:1] in _CLOSING_QUOTE and self.marks != "\t":
            text = _unquoted(text)
        if not (label and text):
            return None
        may_be_prose = "," in self.marks and self.label_first and label not in backed
        return None if may_be_prose and _is_opening(label, text) else Cut(label, text)


def _is_opening(label: str, text: str) -> bool:
    """Whether this is how a sentence opens, like "No, I did not" or "Last week, it rained"."""
    if not (label[0].isupper() and label[1:]):
        return False
    if label.lower() in COMMON_LABELS:
        return label in ("Yes", "No", "Good", "True")
    return text[0].islower() or text.startswith(("I ", "I'", "I’"))


_compiled = cache(re.compile)
_LABEL = rf"(?P<label>.{{1,{MAX_LABEL_CHARS + 10}}}?)"
LABEL_FIELD = r"(?i:label|class|category|sentiment|intent|emotion|mood): "
TEXT_FIELD = r"(?i:text|sentence|review|message|tweet|input): "


def _first(marks: str, start: str, firmness: Firmness = Firmness.LOOSE) -> Form:
    return Form(marks, rf"{start}(?P<text>.*)", True, firmness)


def _last(marks: str, end: str, firmness: Firmness = Firmness.LOOSE) -> Form:
    return Form(marks, rf"(?P<text>.*){end}", False, firmness)


def _both(marks: str, between: str, firmness: Firmness = Firmness.LOOSE) -> tuple[Form, Form]:
    last = _last(marks, rf"(?:{between}){_LABEL}", firmness)
    return last, _first(marks, rf"{_LABEL}(?:{between})", firmness)


# Not the colon of 10:30, https:// or :)
_COLON = r"(?:(?<!:):++(?![/)(]|-[)(]|(?<=\d:)\d)(?:\*\*(?= ))?|：)"
COLON_FORM = _first(":：", _LABEL + _COLON, Firmness.FIRM)
# A coarse and a fine label, as in "PLACE:town Which town is it?". Both are the label.
FINE_FORM = _first(
    ":", r"(?P<label>[A-Z]+:[a-z]\w+(?= )|\w+:\w*[a-z](?= [A-Z]\w))", Firmness.SPACES
)
_FIELDS = rf"(?:{TEXT_FIELD})?(?P<text>.+?)[,;|]?(?: -)?\s{LABEL_FIELD}{_LABEL}"
FIELDS_FORM = Form(":", _FIELDS, False, Firmness.CERTAIN)
# Where two explain the lines equally well, the earlier one is taken.
FORMS = (
    _first(
        "_", r"__label__(?P<label>[^\s,]+)(?:,\s*+|\s++(?:,\s)?+)(?!__label__)", Firmness.CERTAIN
    ),
    _last("_", r"(?<!\S)(?<!^)__label__(?P<label>\S+?),?", Firmness.CERTAIN),
    _last("[(", rf"[(\[]{LABEL_FIELD}{_LABEL}[)\]]\.?", Firmness.CERTAIN),
    FIELDS_FORM,
    FINE_FORM,
    COLON_FORM,
    *_both("\t", r"\t", Firmness.CERTAIN),
    *_both("|", r"(?<!\|)\|++", Firmness.FIRM),
    *_both(">→", r"(?<![-=])[-=]{1,2}>|→", Firmness.FIRM),
    _first("[(", r"[(\[](?P<label>[^()\[\]]{1,100})[)\]]:?", Firmness.FIRM),
    _last("[(", r"[(\[](?P<label>[^()\[\]]{1,100})[)\]]\.?"),
    *_both("=", r"=(?!>)"),
    *_both("-–—", r"\s--?(?!\d)|(?<![-\s])-\s|[–—]"),
    *_both(";；", r";(?!\))|；"),
    *_both(",，،", r"[,，،]"),
    _last(":：", _COLON + _LABEL),
    *_both("/", r"\s/\s"),
    _last("#@", r"[#@](?P<label>[^\s#@]{1,100})"),
    # Only spaces stand between, as when a chat program has replaced the tabs.
    _first(" ", r"(?P<label>[-+]?\d{1,2}(?= )|[^\s:,]+(?=  )|[a-z]+(?= [A-Z]))", Firmness.SPACES),
    _last(" ", r"(?:(?<=[.!?] )|(?<=  )|(?<= )(?=[-+]?\d+$))(?P<label>[-+\w]+)", Firmness.SPACES),
)


def forms_in(text: str) -> list[Form]:
    """The forms whose marks occur in a text."""
    return [form for form in FORMS if any(mark in text for mark in form.marks)]


def without_bullet(line: str) -> str:
    """A line without the bullet or number that makes it a list item."""
    match = _BULLET.match(line)
    return line[match.end() :] if match else line


def bare(line: str) -> str:
    """A line without its bullet, and without quotation marks or brackets around all of it."""
    if line[:2].isalpha():  # as most lines are
        return line
    line = without_bullet(line)
    match = _WRAPPED.fullmatch(line) if line[:1] in '"([' else None
    if not match:
        return line
    return match[2] or match[1].replace('""', '"')


def exact_cut(line: str) -> Cut | None:
    """Read `[label]: sentence`, which has one meaning whatever the other lines are like."""
    match = "]: " in line and (_EXACT.fullmatch(line) or _FILLED_IN.fullmatch(line))
    if not match:
        return None
    label, text = match[1].strip(), match[2].strip()
    label = _from_json(label) if label.startswith('"') else label
    if (label and not label.strip()) or not text:
        return None
    return Cut(label, _from_json(text) if text.startswith('"') else text)


def are_exact(lines: Collection[str]) -> bool:
    """Whether so many are in the exact form that the others can only be typed lines."""
    return 2 * sum(map(bool, map(exact_cut, lines))) > len(lines)


def _unquoted(text: str) -> str:
    if len(text) < 2 or _CLOSING_QUOTE.get(text[0]) != text[-1]:
        return text
    inside = text[1:-1]
    if text[0] != '"':
        return text if text[-1] in inside else inside
    if "\\" in inside:
        return _from_json(text)
    return text if '"' in inside.replace('""', "") else inside.replace('""', '"')


def _from_json(text: str) -> str:
    # Someone who edits a cell of several lines does not escape the quotation marks that they type.
    inside = re.sub(r'\\.|"', lambda found: found[0].rjust(2, "\\"), text[1:-1])
    try:
        return without_surrogates(json.loads(f'"{inside}{text[-1]}' if "\\n" in text else text))
    except ValueError:
        return text
