"""The ways in which people put a label and a sentence on one line."""

import json
import re
from functools import cache

from msgspec import Struct

from logitlab.reading.collector import Cut
from logitlab.reading.files.decoding import without_surrogates
from logitlab.reading.labels import SURE, label_key, likeness
from logitlab.reading.limits import MAX_LABEL_CHARS

_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'
_EXPLICIT = re.compile(rf'\[({_JSON_STRING}|[^"\[\]]*)\]: (.*)')
_BULLET = re.compile(r"(?:[-*+–—]\s|[•·◦▪‣●]|\(?\d{1,6}[.)](?:\s|(?=[A-Z]))|[a-z]\)\s)\s*")
_WRAPPED = re.compile(r'"((?:[^"]|"")*+)"|[(\[]((["\']).*,.*(?:\3|\d))[)\]],?')
_CLOSING_QUOTE = {'"': '"', "“": "”", "'": "'", "‘": "’", "«": "»"}


class Form(Struct, frozen=True, eq=False):
    """`weight` is how usual the form is. A `loose` one also turns up in ordinary prose."""

    wording: str
    marks: str  # a line in this form has at least one of these characters
    pattern: str
    label_first: bool
    weight: float
    loose: bool = True

    def cut(self, line: str) -> Cut | None:
        """The label and the sentence, if the line is in this form and has both."""
        match = _compiled(self.pattern).fullmatch(line)
        if not match:
            return None
        label, text = match["label"].strip(), match["text"].strip()
        if label[:1] in "\"“'‘«*":
            label = _unquoted(label).strip("*").strip() or label
        if text[:1] in _CLOSING_QUOTE and self.marks != "\t":
            text = _unquoted(text)
        return Cut(label, text) if label and text else None


_compiled = cache(re.compile)
_LABEL = rf"(?P<label>.{{1,{MAX_LABEL_CHARS + 10}}}?)"


def _both_ways(name: str, marks: str, between: str, first: float, last: float) -> list[Form]:
    before = f"the label, {name}, then the sentence"
    after = f"the sentence, {name}, then the label"
    return [
        Form(before, marks, rf"{_LABEL}(?:{between})(?P<text>.*)", True, first, loose=first < 0.95),
        Form(after, marks, rf"(?P<text>.*)(?:{between}){_LABEL}", False, last, loose=last < 0.95),
    ]


def _label_first(wording: str, marks: str, start: str, weight: float) -> Form:
    return Form(
        f"{wording}, then the sentence", marks, rf"{start}(?P<text>.*)", True, weight, False
    )


def _label_last(wording: str, marks: str, end: str, weight: float) -> Form:
    return Form(f"the sentence, then {wording}", marks, rf"(?P<text>.*){end}", False, weight)


_TAG = r"__label__(?P<label>\S+?),?"
LABEL_FIELD = r"(?i:label|class|category|sentiment|intent|emotion|mood): "
_TEXT_FIELD = r"(?i:text|sentence|review|message|tweet|input): "
FORMS = (
    _label_first("__label__ and the label", "_", rf"{_TAG}\s++(?:,\s)?+(?!__label__)", 1.2),
    _label_last("__label__ and the label", "_", rf"(?<!\S)(?<!^){_TAG}", 1.1),
    *_both_ways("a tab", "\t", r"\t", 1.0, 1.0),
    # Not the colon of 10:30, https:// or :)
    *_both_ways(
        "a colon", ":：", r"(?<!:):++(?![/)(]|-[)(]|(?<=\d:)\d)(?:\*\*(?= ))?|：", 1.0, 0.85
    ),
    Form(
        'the sentence, then "Label:" and the label',
        ":",
        rf"(?:{_TEXT_FIELD})?(?P<text>.+?)[,;|]?(?: -)?\s{LABEL_FIELD}{_LABEL}",
        label_first=False,
        weight=1.1,
        loose=False,
    ),
    Form(
        'the sentence, then "Label:" and the label in brackets',
        "[(",
        rf"(?P<text>.+)[(\[]{LABEL_FIELD}{_LABEL}[)\]]\.?",
        label_first=False,
        weight=1.2,
        loose=False,
    ),
    *_both_ways("a bar", "|", r"(?<!\|)\|++", 0.95, 0.95),
    *_both_ways("an arrow", ">→", r"(?<![-=])[-=]{1,2}>|→", 0.9, 0.95),
    *_both_ways("an equals sign", "=", r"=(?!>)", 0.9, 0.9),
    *_both_ways("a dash", "-–—", r"\s--?(?!\d)|(?<![-\s])-\s|[–—]", 0.9, 0.9),
    *_both_ways("a semicolon", ";；", r";(?!\))|；", 0.9, 0.9),
    *_both_ways("a comma", ",，،", r"[,，،]", 0.8, 0.9),
    *_both_ways("a slash", "/", r"\s/\s", 0.8, 0.8),
    _label_first("the label in brackets", "[(", r"[(\[](?P<label>[^()\[\]]{1,100})[)\]]:?", 0.9),
    _label_last("the label in brackets", "[(", r"[(\[](?P<label>[^()\[\]]{1,100})[)\]]\.?", 0.9),
    _label_last("# or @ and the label", "#@", r"[#@](?P<label>[^\s#@]{1,100})", 0.75),
)
# Only spaces stand between, as when a chat program has replaced the tabs. Almost any line can be
# cut like this, so these forms count only where nearly every line has a repeated label.
SPACED_FORMS = (
    _label_first(
        "the label", " ", r"(?P<label>[-+]?\d{1,2}(?= )|[^\s:,]+(?=  )|[a-z]+(?= [A-Z]))", 0.7
    ),
    _label_last(
        "the label", " ", r"(?:(?<=[.!?] )|(?<=  )|(?<= )(?=[-+]?\d+$))(?P<label>[-+\w]+)", 0.7
    ),
)


def forms_in(text: str, forms: tuple[Form, ...] = FORMS) -> list[Form]:
    """The forms whose marks occur in a text."""
    return [form for form in forms if any(mark in text for mark in form.marks)]


def is_opening(form: Form, cut: Cut) -> bool:
    """Whether this is how a sentence opens, like "No, I did not" or "Last week, it rained"."""
    if not (form.label_first and "," in form.marks and cut.label[0].isupper()):
        return False
    if likeness(label_key(cut.label)) == SURE:
        return cut.label in ("Yes", "No", "Good", "True")
    return cut.text[0].islower() or cut.text.startswith(("I ", "I'", "I’"))


def without_bullet(line: str) -> str:
    """A line without the bullet or number that makes it a list item."""
    match = _BULLET.match(line)
    return line[match.end() :] if match else line


def unwrapped(line: str) -> str:
    """A line without quotation marks or brackets around the whole of it."""
    match = _WRAPPED.fullmatch(line) if line[:1] in '"([' else None
    if not match:
        return line
    return match[2] or match[1].replace('""', '"')


def explicit_cut(line: str) -> Cut | None:
    """Read `[label]: sentence`, which has one meaning whatever the other lines are like."""
    match = _EXPLICIT.fullmatch(line)
    if not match:
        return None
    label, text = match[1].strip(), match[2].strip()
    label = _from_json(label) if label.startswith('"') else label
    if (label and not label.strip()) or not text:
        return None
    return Cut(label, _from_json(text) if text.startswith('"') else text)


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
    try:
        return without_surrogates(json.loads(text))
    except ValueError:
        return text
