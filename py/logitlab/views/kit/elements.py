"""Panels as trees of plain data. The page makes text nodes of strings, so text stays text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import TypeAlias

from msgspec import Struct

from logitlab.base.messages import Message, Slot, say, shorten, spelled, template, template_n


class Element(Struct, array_like=True, gc=False):
    """An HTML, SVG or MathML element.

    Props are attributes, but for these, which `static/dom.js` acts on:
    `action` is sent to the lab on a click or change, with the control's `value`;
    `picture` is painted on a canvas; `style` sets CSS variables; `region` marks a place that
    another region fills; `key` keeps an element from being reused for a different one;
    `site_file` links to a file of the site; `modal`, `reveal`, `takes_focus`, `keys`, `copy`,
    `uncopy`, `print` and `png` ask for things that only a browser can do.
    """

    tag: str
    props: dict[str, object]
    children: list[Node]


Node: TypeAlias = Element | str
Child: TypeAlias = Node | Message | Iterable[Node | Message | None] | None


def h(name: str, /, *children: Child, **props: object) -> Element:
    """An element: `h("p.hint", "text", aria_live="polite")`. None and False are left out."""
    tag, _, classes = name.partition(".")
    kept = props and {
        key.replace("_", "-"): value
        for key, value in props.items()
        if value is not None and value is not False
    }
    if classes:
        kept["class"] = classes.replace(".", " ")
    return Element(tag, kept, nodes(*children))


def nodes(*children: Child) -> list[Node]:
    """The children as one flat list."""
    flat: list[Node] = []
    for child in children:
        if isinstance(child, (str, Element)):
            flat.append(child)
        elif isinstance(child, Message):
            flat.append(str(child))
        elif child is not None:
            flat += nodes(*child)
    return flat


def spaced(*sentences: Child) -> list[Node]:
    """Whole sentences, one after another. Those that are None or empty are left out."""
    flat: list[Node] = []
    for sentence in filter(None, sentences):
        flat += nodes(" " if flat else None, sentence)
    return flat


def listed_nodes(items: list[Node]) -> list[Node]:
    """Like `listed`, for elements: "a, b and c"."""
    if len(items) < 2:
        return items
    some = [piece for item in items[:-1] for piece in (say(", "), item)][1:]
    return rich("{some} and {last}", some=some, last=items[-1])


def quoted(text: str, limit: int = 120) -> Element:
    """A user's sentence or word within our own text, running in its own direction."""
    return h("q", h("bdi", shorten(text, limit)))


def rich(text: str, /, **slots: Element | list[Node] | Slot) -> list[Node]:
    """Like `say`, for a message whose slots hold elements."""
    return _filled(template(text), slots)


def rich_n(one: str, many: str, n: int, /, **slots: Element | list[Node] | Slot) -> list[Node]:
    """Like `say_n`, for a message whose slots hold elements."""
    return _filled(template_n(one, many, n), {"n": n, **slots})


def _filled(text: str, slots: Mapping[str, Element | list[Node] | Slot]) -> list[Node]:
    filled: list[Node] = []
    for words, name, _, _ in Formatter().parse(text):
        filled += [words] if words else []
        if name:
            slot = slots[name]
            filled += nodes(slot if isinstance(slot, Element | list) else spelled(slot))
    return filled


def hint(*children: Child) -> Element:
    """A quiet line of explanation."""
    return h("p.hint", *children)


def alert(*children: Child) -> Element:
    """A message that says what went wrong and what to do."""
    return h("div.alert", *children, role="alert")


def table(
    caption: str, head: Iterable[Child], rows: Iterable[Iterable[Child]], *, text_columns: int = 1
) -> Element:
    """A table that scrolls when it must. Columns after the first `text_columns` hold numbers."""

    def cells(tag: str, row: Iterable[Child]) -> list[Element]:
        return [h(f"{tag}.number" if i >= text_columns else tag, c) for i, c in enumerate(row)]

    body = h("tbody", [h("tr", cells("td", row)) for row in rows])
    content = h("table", h("thead", h("tr", cells("th", head))), body)
    return h("div.table", content, role="group", aria_label=caption, tabindex=0)
