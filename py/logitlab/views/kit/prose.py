"""Plain text as paragraphs, lists and links. It comes from a link, so it is untrusted."""

import re
from collections.abc import Sequence

from logitlab.views.kit.elements import Element, Node, h
from logitlab.views.kit.formulas import formulas

_FORMULA = re.compile(r"\[formula: ([a-z -]+)\]")
# "1.Read" and "1.阅读" are items, but "1.5 is the limit" is not.
_ITEM = re.compile(r"(?:[-*•]\s+|([0-9]{1,3})[.)](?:\s+|(?=[^\W\d])))(.+)")
# Chinese puts no space between an address and the punctuation after it.
_LETTER = r"[^\s<>\"“”«»\u3000-\u303f\uff00-\uff65]"
_LINK = re.compile(
    rf"\[(?P<words>[^\[\]]+)\]\((?P<behind>https?://(?:(?![()]){_LETTER}|\([\w%.,-]*\))+)\)"
    rf"|(?<![A-Za-z0-9])https?://{_LETTER}+",
    re.IGNORECASE,
)
# A user name, a backslash, an escape or a look-alike letter could pass one host off as another.
_ADDRESS = re.compile(
    r"https?://((?:[a-z0-9-]+\.)*[a-z0-9-]+(?::[0-9]{1,5})?)(?:[/?#].*)?", re.ASCII | re.IGNORECASE
)
_REORDERING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def paragraphs(text: str) -> list[Element]:
    """A paragraph a line. A line `[formula: NAME]` stands for one of ours."""
    lines = filter(None, map(str.strip, text.split("\n")))
    return [_formula(line) or h("p", line, dir="auto") for line in lines]


def typed_prose(text: str) -> list[Element]:
    """As `paragraphs`, with a teacher's blank lines, lists and links."""
    blocks: list[Element] = []
    is_apart, margin = False, 0
    for raw in text.split("\n"):
        line, indent = raw.strip(), len(raw) - len(raw.lstrip())
        if not line:
            is_apart = bool(blocks)
            continue
        count, item = len(blocks), _ITEM.fullmatch(line)
        above = blocks[-1].children[-1] if blocks and blocks[-1].tag in ("ol", "ul") else None
        if isinstance(above, Element) and indent > margin:
            above.children += _with_item(above.children, item) if item else [_paragraph(line)]
        elif item:
            blocks += _with_item(blocks[-1:], item)
            margin = indent
        else:
            blocks.append(_paragraph(line))
        if is_apart and len(blocks) > count and blocks[-1].tag in ("p", "ol", "ul"):
            blocks[-1].props["data-apart"] = True
        is_apart = False
    return blocks


def _formula(line: str) -> Element | None:
    named = _FORMULA.fullmatch(line)
    return formulas().get(named[1]) if named else None


def _paragraph(line: str) -> Element:
    return _formula(line) or h("p", _linked(line), dir="auto")


def _with_item(before: Sequence[Node], item: re.Match[str]) -> list[Element]:
    """Add it to the list just before, or return a new one. Numbers stay as they were typed."""
    number, last = item[1], before[-1] if before else ""
    tag, entry = "ol" if number else "ul", h("li", _linked(item[2]), value=number and int(number))
    if isinstance(last, Element) and last.tag == tag:
        last.children.append(entry)
        return []
    return [h(f"{tag}.typed", entry, dir="auto")]


def _linked(line: str) -> list[Node]:
    if not _LINK.search(line):
        return [line]
    line = _REORDERING.sub("", line)  # these could show a host's letters in another order
    pieces: list[Node] = []
    done = 0
    for found in _LINK.finditer(line):
        address = found["behind"] or _without_punctuation(found[0])
        if not (checked := _ADDRESS.fullmatch(address)):
            continue
        shown: list[Node] = [h("bdi", address, dir="ltr")]
        if words := found["words"]:
            shown = [h("bdi", words), " ", h("bdi", f"({checked[1].lower()})", dir="ltr")]
        link = h("a.typed", shown, href=address, target="_blank", rel="noopener noreferrer")
        pieces += [line[done : found.start()], link]
        done = found.end() if words else found.start() + len(address)
    return [piece for piece in (*pieces, line[done:]) if piece]


def _without_punctuation(address: str) -> str:
    """The sentence's own, that is: a bracket that the address opened is part of it."""
    kept = address.rstrip(".,;:!?'’…*)]")
    unclosed = max(kept.count("(") - kept.count(")"), 0)
    after = address[len(kept) :]
    return kept + ")" * min(unclosed, len(after) - len(after.lstrip(")")))
