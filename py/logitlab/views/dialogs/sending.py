"""The link and the file, as Share and Hand in both offer them."""

from logitlab.experiment.link import CHAT_CHARS
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions.sharing import Copied, SaveFile


def link_and_file(page: Page, link_label: str, how_to_open: str) -> list[Element]:
    """The link first, unless it is too long to send."""
    address = page.link()
    if not address:
        return [h("p", "This is too large for a link."), _file(how_to_open, is_first=True)]
    link = _link(address, link_label, page.workspace.dialog_message)
    if len(address) > CHAT_CHARS:
        return [_file(how_to_open, is_first=True), link]
    return [link, _file(how_to_open, is_first=False)]


def _link(address: str, label: str, message: str) -> Element:
    is_long = len(address) > CHAT_CHARS
    length = f"The link has {len(address):,} characters"
    length += (
        f". That is too long for most chat and course tools, which cut links at about "
        f"{CHAT_CHARS:,} (some 50 sentences). It does work when pasted whole into a browser."
        if is_long
        else ", short enough for chat and course tools."
    )
    box = h("input", type="text", id="link", readonly=True, value=address, spellcheck="false")
    copy = button("Copy", Copied(), "" if is_long else "primary", copy="link")
    return h(
        "section",
        h("label.heading", label, **{"for": "link"}),
        h("div.row.fill", box, copy),
        h("p.done", message, role="status"),
        hint(length),
        key="link",
    )


def _file(how_to_open: str, *, is_first: bool) -> Element:
    return h(
        "section",
        h("h3", "Send it as a file" if is_first else "Or save it as a file"),
        h("div.row", button("Save as a file", SaveFile(), "primary" if is_first else "")),
        hint(how_to_open),
        key="file",
    )
