"""The link as a QR code."""

from collections.abc import Sequence
from itertools import groupby

from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.classroom import link_parts
from logitlab.classroom.assignment import assignment_of
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions.classroom import Look

# What version 27 holds. Its 125 squares a side get five pixels each on a 768-line projector.
MAX_QR_CHARS = 1_465
_QUIET_SQUARES = 4
_SMALL_PIXELS = 220


def short_links(page: Page) -> list[str]:
    """The link, if one code holds it. A longer assignment comes in parts."""
    address = page.link()
    if len(address.encode()) <= MAX_QR_CHARS:
        return [address] if address else []
    if not assignment_of(page.experiment) or page.experiment.start:
        return []
    room = MAX_QR_CHARS - len(f"{page.site}#".encode())
    return [f"{page.site}#{part}" for part in link_parts.split(address.partition("#")[2], room)]


def qr_region(page: Page) -> Work[list[Node]]:
    """The foot of the Share dialog, drawn after the rest, which then never waits for segno."""
    if page.workspace.dialog != "share" or page.workspace.problem:
        return []
    links = short_links(page)
    code = yield from _code_or_reason(page, next(iter(links), ""))
    if code.tag != "svg":
        return [code]
    words = h(
        "div.stack",
        h("h3", say("Or let them scan it")),
        hint(say("A phone's or tablet's camera opens the link.")),
        hint(say("This is the first of {total} codes, and students scan each.", total=len(links)))
        if len(links) > 1
        else None,
        h("div.row", button(say("Show it large"), Look("qr"))),
    )
    return [h("div.qr-section", code, words, key="qr")]


def qr_dialog(page: Page) -> Work[list[Node]]:
    """The code as large as the screen allows."""
    links = short_links(page) or [""]
    place = page.workspace.looking.first % len(links)
    code = h("div.qr-large", (yield from _code_or_reason(page, links[place])))
    if len(links) == 1:
        return [dialog(say("Scan to open"), code)]
    which = h("h3", say("Part {number} of {total}", number=place + 1, total=len(links)))
    following = button(say("Next code"), Look("qr", first=place + 1), "primary")
    return [dialog(say("Scan to open"), h("div.row.qr-part", which, following), code)]


def _code_or_reason(page: Page, address: str) -> Work[Element]:
    if not address:
        return hint(
            say(
                "There is no QR code: past {limit} characters, its squares are too small to scan "
                "from a projector. Fewer rows make a shorter link.",
                limit=MAX_QR_CHARS,
            )
        )
    try:
        yield from load_package(page.folder, "segno", "qr")
    except InputError:
        return hint(
            say(
                "The QR code could not be loaded. Check your connection, then close this and open "
                "it again."
            )
        )
    return page.memo.keep("qr", (address,), lambda: _drawing(address))


def _drawing(address: str) -> Element:
    import segno

    # Trying all eight masks is most of the work, and compressed data is evenly mixed under any.
    matrix = segno.make_qr(address, error="L", mask=2).matrix
    side = len(matrix) + 2 * _QUIET_SQUARES
    return h(
        "svg.qr",
        h("rect", width=side, height=side, fill="#fff"),
        h("path", d="".join(_runs(y, row) for y, row in enumerate(matrix)), fill="#000"),
        viewBox=f"0 0 {side} {side}",
        width=side * max(2, _SMALL_PIXELS // side),  # whole pixels for every square
        shape_rendering="crispEdges",
        role="img",
        aria_label=say("QR code of the link"),
    )


def _runs(y: int, row: Sequence[int]) -> str:
    """One rectangle for each run of dark squares."""
    x, path = _QUIET_SQUARES, ""
    for is_dark, squares in groupby(row):
        length = len(list(squares))
        if is_dark:
            path += f"M{x} {y + _QUIET_SQUARES}h{length}v1h-{length}z"
        x += length
    return path
