"""The link as a QR code."""

from collections.abc import Sequence
from itertools import groupby

from logitlab.base.errors import InputError
from logitlab.base.messages import say
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.views.kit.controls import button, dialog
from logitlab.views.kit.elements import Element, Node, h, hint
from logitlab.views.screen import Page
from logitlab.workspace.actions.display import OpenDialog

# What version 27 holds. Its 125 squares a side get five pixels each on a 768-line projector.
MAX_QR_CHARS = 1_465
_QUIET_SQUARES = 4
_SMALL_PIXELS = 220


def qr_region(page: Page) -> Work[list[Node]]:
    """The foot of the Share dialog, drawn after the rest, which then never waits for segno."""
    if page.workspace.dialog != "share" or page.workspace.problem:
        return []
    code = yield from _code_or_reason(page)
    if code.tag != "svg":
        return [code]
    words = h(
        "div.stack",
        h("h3", say("Or let them scan it")),
        hint(say("A phone's or tablet's camera opens the link.")),
        h("div.row", button(say("Show it large"), OpenDialog(name="qr"))),
    )
    return [h("div.qr-section", code, words, key="qr")]


def qr_dialog(page: Page) -> Work[list[Node]]:
    """The code as large as the screen allows."""
    code = yield from _code_or_reason(page)
    return [dialog(say("Scan to open"), h("div.qr-large", code))]


def _code_or_reason(page: Page) -> Work[Element]:
    address = page.link()
    if not address or len(address.encode()) > MAX_QR_CHARS:
        return hint(
            say(
                "There is no QR code: past {limit} characters, its squares are too small to "
                "scan from a projector. Fewer sentences make a shorter link.",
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
