"""The Share dialog."""

import ipaddress
from urllib.parse import urlsplit

from logitlab.analysis.tasks import Task
from logitlab.experiment import link
from logitlab.views.controls import button, dialog, do
from logitlab.views.elements import Element, Node, alert, h, hint
from logitlab.views.qr import qr_section
from logitlab.views.screen import Page
from logitlab.workspace.address import link_fragment


def share_dialog(page: Page) -> Task[list[Node]]:
    """The link or, where that is too long, the file first."""
    workspace = page.workspace
    if workspace.problem:
        return [
            dialog(
                "Share",
                alert(
                    "There is nothing to share until the sentences can be read. Close this, and "
                    "see the message under “Your sentences”."
                ),
            )
        ]
    fragment = page.memo.keep("link", (page.experiment,), lambda: link_fragment(workspace))
    address = fragment and f"{page.site}#{fragment}"
    if not address:
        ways = [h("p", "This experiment is too large for a link."), _file(is_first=True)]
    elif len(address) > link.CHAT_CHARS:
        ways = [_file(is_first=True), link_section(address, page)]
    else:
        ways = [link_section(address, page), _file(is_first=False)]
    skipped = len(workspace.source.skipped)
    code = (yield from qr_section(page, address)) if address else []
    return [
        dialog(
            "Share",
            _unreachable(page.site),
            ways,
            code,
            hint(
                "Anyone who has the link or the file can read every sentence in it. ",
                "Your private test sentences and notes are left out. "
                if page.experiment.private
                else None,
                f"The lines that were not used ({skipped:,}) are left out." if skipped else None,
            ),
        )
    ]


def is_local(site: str) -> bool:
    """Whether the address leads each reader to their own computer."""
    host = urlsplit(site).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _unreachable(site: str) -> Element | None:
    if not is_local(site):
        return None
    return h(
        "p.warning",
        h("b", "Students cannot reach this address: "),
        "localhost only works on this computer. Put the site online, or start it with ",
        h("code", "logitlab serve --host 0.0.0.0"),
        " and open the address that it prints. Then share from there.",
    )


def link_section(address: str, page: Page) -> Element:
    is_long = len(address) > link.CHAT_CHARS
    length = f"The link has {len(address):,} characters"
    length += (
        f". That is too long for most chat and course tools, which cut links at about "
        f"{link.CHAT_CHARS:,} (some 50 sentences). It does work when pasted whole into a browser."
        if is_long
        else ", short enough for chat and course tools."
    )
    box = h("input", type="text", id="link", readonly=True, value=address, spellcheck="false")
    copy = button("Copy", do("copied"), "" if is_long else "primary", copy="link")
    return h(
        "section",
        h("label.heading", "Link to this experiment", **{"for": "link"}),
        h("div.row.fill", box, copy),
        h("p.done", page.workspace.dialog_message, role="status"),
        hint(length),
        key="link",
    )


def _file(*, is_first: bool) -> Element:
    return h(
        "section",
        h("h3", "Send it as a file" if is_first else "Or keep it as a file"),
        h("div.row", button("Save as a file", do("save_file"), "primary" if is_first else "")),
        hint(
            "To use it, students go to this page, press “Open a file” and choose it. They get "
            "the same sentences, settings and probabilities."
        ),
        key="file",
    )
