"""The link and the file, as Share and Hand in both offer them."""

from logitlab.base.messages import say
from logitlab.experiment.link import CHAT_CHARS
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.sharing import Copied


def link_and_file(
    page: Page, address: str, link_label: str, how_to_open: str, saving: Action
) -> list[Element]:
    """The link first, unless it is too long to send."""
    if not address:
        return [
            h("p", say("This is too large for a link.")),
            _file(how_to_open, saving, is_first=True),
        ]
    link = _link(address, link_label, page.workspace.dialog_message)
    if len(address) > CHAT_CHARS:
        return [_file(how_to_open, saving, is_first=True), link]
    return [link, _file(how_to_open, saving, is_first=False)]


def _link(address: str, label: str, message: str) -> Element:
    is_long = len(address) > CHAT_CHARS
    length = say(
        "The link has {size} characters, short enough for chat and course tools.", size=len(address)
    )
    if is_long:
        length = say(
            "The link has {size} characters. That is too long for most chat and course tools, "
            "which cut links at about {limit} (some 50 sentences). It does work when pasted whole "
            "into a browser.",
            size=len(address),
            limit=CHAT_CHARS,
        )
    box = h("input", type="text", id="link", readonly=True, value=address, spellcheck="false")
    copy = button(say("Copy"), Copied(), "" if is_long else "primary", copy="link")
    return h(
        "section",
        h("label.heading", label, **{"for": "link"}),
        h("div.row.fill", box, copy),
        h("p.done", message, role="status"),
        hint(length),
        key="link",
    )


def _file(how_to_open: str, saving: Action, *, is_first: bool) -> Element:
    return h(
        "section",
        h("h3", say("Send it as a file") if is_first else say("Or save it as a file")),
        h("div.row", button(say("Save as a file"), saving, "primary" if is_first else "")),
        hint(how_to_open),
        key="file",
    )


def copyable(place: str, label: str, code: str) -> Element:
    box = h(
        "textarea.snippet",
        id=place,
        readonly=True,
        value=code,
        rows=code.count("\n") + 2,
        wrap="off",
        spellcheck="false",
        aria_label=label,
    )
    return h("div.stack", box, h("div.row", button(say("Copy the code"), Copied(), copy=place)))
