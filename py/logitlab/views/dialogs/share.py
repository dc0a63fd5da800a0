"""The Share dialog."""

import ipaddress
from urllib.parse import urlsplit

from logitlab.base.messages import say, say_n
from logitlab.views.dialogs.sending import link_and_file
from logitlab.views.kit.controls import dialog
from logitlab.views.kit.elements import Element, Node, alert, h, hint, rich
from logitlab.views.screen import Page


def share_dialog(page: Page) -> list[Node]:
    """The link or, where that is too long, the file first."""
    workspace = page.workspace
    if workspace.problem:
        return [
            dialog(
                say("Share"),
                alert(
                    say(
                        "There is nothing to share until the sentences can be read. Close this, "
                        "and see the message under “Your sentences”."
                    )
                ),
            )
        ]
    how_to_open = say(
        "To use it, students go to this page, press “Open a file” and choose it. They get the "
        "same sentences, settings and probabilities."
    )
    remarks = [say("Anyone who has the link or the file can read every sentence in it.")]
    if page.experiment.private:
        remarks.append(say("Your private test sentences and notes are left out."))
    if skipped := len(workspace.source.skipped):
        remarks.append(
            say_n(
                "The line that was not used is left out.",
                "The {n} lines that were not used are left out.",
                skipped,
            )
        )
    return [
        dialog(
            say("Share"),
            _unreachable(page.site),
            link_and_file(page, say("Link to this experiment"), how_to_open),
            h("div", region="qr"),
            hint(" ".join(remarks)),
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
        h("b", say("Students cannot reach this address.")),
        " ",
        rich(
            "It only works on this computer. Put the site online, or start it with {command} and "
            "open the address that it prints. Then share from there.",
            command=h("code", "logitlab serve --host 0.0.0.0"),
        ),
    )
