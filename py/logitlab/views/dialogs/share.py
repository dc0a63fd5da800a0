"""The Share dialog."""

import ipaddress
from html import escape
from urllib.parse import quote, urlsplit

from logitlab.base.messages import say, say_n
from logitlab.classroom.private import given_away
from logitlab.experiment.lessons import EXAMPLE
from logitlab.experiment.link import CHAT_CHARS, lesson_name, showing_alone
from logitlab.experiment.spelling import for_sharing
from logitlab.views.dialogs.qr import short_links
from logitlab.views.dialogs.sending import copyable, link_and_file
from logitlab.views.kit.controls import button, choice, dialog
from logitlab.views.kit.elements import Element, Node, alert, h, hint, quoted, rich
from logitlab.views.page.alone import PICTURE, TRYING
from logitlab.views.page.tabs import offered_panels, title_of
from logitlab.views.screen import Page, Screen
from logitlab.workspace.actions.display import ChooseEmbedded
from logitlab.workspace.actions.sharing import Copied, SaveFile
from logitlab.workspace.state import FEW_TO_SCORE

_FRAME = '<iframe src="{}"\n  title="{}" width="800" height="450" loading="lazy"></iframe>'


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
        "same data, settings and probabilities."
    )
    remarks = [say("Anyone who has the link or the file can read every row in it.")]
    if (scored := len(for_sharing(page.experiment).to_score)) > FEW_TO_SCORE:
        remarks.append(
            say_n(
                "That includes the {n} row being scored.",
                "That includes the {n} rows being scored.",
                scored,
            )
        )
    seen = given_away(page.experiment)
    if page.experiment.private and not seen:
        remarks.append(say("Your private test, your notes and what you only tried are left out."))
    if workspace.is_students:
        remarks.append(
            say("It has no name on it. To give your work to your teacher, use “Hand in”.")
        )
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
            unreachable(page.site),
            _giving_away(seen) if seen else None,
            _parts(page),
            link_and_file(
                page, page.link(), say("Link to this experiment"), how_to_open, SaveFile()
            ),
            h("div", region="qr"),
            hint(" ".join(remarks)),
            _embedding(page),
        )
    ]


def _parts(page: Page) -> Element | None:
    """An assignment's way through tools that cut a long link."""
    links = short_links(page)
    if len(page.link()) <= CHAT_CHARS or not links:
        return None
    rows = []
    for number, address in enumerate(links, start=1):
        name, box = (
            say("Part {number} of {total}", number=number, total=len(links)),
            f"part-{number}",
        )
        field = h("input", type="text", id=box, readonly=True, value=address, spellcheck="false")
        copy = button(say("Copy"), Copied(), copy=box, aria_label=say("Copy: {part}", part=name))
        rows.append(h("div.row.fill.part", h("label", name, **{"for": box}), field, copy))
    return h(
        "section",
        h("h3", say_n("Send it as {n} short link", "Send it as {n} short links", len(links))),
        hint(
            say("Students open each one on the same device, in any order, and the page joins them.")
        ),
        rows,
        key="parts",
    )


def _embedding(page: Page) -> Element | None:
    """A lesson as it opened goes by name, as only then is it drawn before Python starts."""
    workspace = page.workspace
    if not (page.chart and page.link()) or workspace.owner:
        return None
    screen = Screen(workspace, page.memo, page.chart)
    trying = say("Try a sentence") if page.experiment.table.column("text") else say("Try a row")
    titles = {PICTURE: say("Decision boundary"), TRYING: trying}
    titles |= {panel.name: title_of(panel, screen) for panel in offered_panels(screen)}
    name = workspace.embedded if workspace.embedded in titles else PICTURE
    lesson = lesson_name(workspace.fragment) if workspace.fragment else EXAMPLE
    is_as_opened = lesson and workspace.opened == page.experiment
    address = f"{page.site}#lesson={quote(lesson or '')}" if is_as_opened else page.link()
    code = _FRAME.format(escape(showing_alone(address, name)), escape(titles[name]))
    content = h(
        "div.stack",
        choice(say("Show"), ChooseEmbedded(), name, titles.items()),
        copyable("embedding", say("Code to embed"), code),
    )
    return h("details", h("summary", say("Embed it in a slide or a course page")), content)


def is_local(site: str) -> bool:
    """Whether the address leads each reader to their own computer."""
    host = urlsplit(site).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _giving_away(seen: list[str]) -> Element:
    words = rich(
        "Your data holds {count} of your private test's rows, such as {sentence}. Students get "
        "them unless you delete them there.",
        count=len(seen),
        sentence=quoted(seen[0], 50),
    )
    return h("p.warning", words)


def unreachable(site: str) -> Element | None:
    if not is_local(site):
        return None
    return h(
        "p.warning",
        h("b", say("Students cannot reach this address.")),
        " ",
        rich(
            "It only works on this computer. Put the site online, or start it with {command} and "
            "open the address that it prints. Then share from there.",
            command=h("code.command", "logitlab serve --host 0.0.0.0"),
        ),
    )
