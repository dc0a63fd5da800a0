"""A sheet to draw on, measured like a canvas: in CSS pixels, from its top left corner."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.text import Text

from logitlab.export.figures.fonts import SANS, emoji_named, font_for, printable

PIXELS_AN_INCH = 96
POINT = 72 / PIXELS_AN_INCH  # one pixel, in matplotlib's unit for type and lines
PNG_DENSITY = 2

_THEME = {"ink": "#1e232b", "muted": "#5a616d", "paper": "#ffffff", "rule": "#c4c1b8"}
_SETTINGS = {
    "text.parse_math": False,  # a user's dollar signs stay dollar signs
    "mathtext.fontset": "stix",
    "lines.scale_dashes": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "logitlab",
}


def colour(ink: str) -> str:
    """An ink of a picture, in the light theme."""
    return _THEME.get(ink, ink)


@contextmanager
def house_style() -> Iterator[None]:
    """Draw and save inside this, so that the user's own matplotlib settings change nothing."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


class Sheet:
    """A figure with one set of axes, `pen`, that covers it.

    `keeps_emoji` suits SVG, whose text is drawn by the program that opens it.
    """

    def __init__(self, width: float, height: float, *, keeps_emoji: bool = False) -> None:
        self.width, self._keeps_emoji = width, keeps_emoji
        self.figure = Figure(dpi=PIXELS_AN_INCH)
        self.pen: Axes = self.figure.add_axes((0, 0, 1, 1), autoscale_on=False)
        self.pen.set_axis_off()
        self.set_height(height)

    def set_height(self, height: float) -> None:
        self.figure.set_size_inches(self.width / PIXELS_AN_INCH, height / PIXELS_AN_INCH)
        self.pen.set(xlim=(0, self.width), ylim=(height, 0))

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: str = "ink",
        *,
        family: str = SANS,
        bold: bool = False,
        **style: Any,
    ) -> Text:
        """One line of text, centred on the height `y` unless `style` says otherwise."""
        text = printable(text) if self._keeps_emoji else emoji_named(printable(text))
        font = font_for(text, family, size * POINT, bold=bold)
        style = {"va": "center_baseline", "zorder": 1, **style}
        return self.pen.text(x, y, text, fontproperties=font, color=colour(ink), **style)

    def rule(self, x: Sequence[float], y: Sequence[float], ink: str = "rule") -> None:
        """A thin line; NaN lifts the pen."""
        self.pen.plot(x, y, color=colour(ink), linewidth=POINT, zorder=1)

    def to_bytes(self, file_format: str, title: str) -> bytes:
        """An SVG, PDF or PNG file. It has no date, so the same drawing gives the same bytes."""
        if file_format == "pdf":
            return to_pdf([self], title)
        content = io.BytesIO()
        metadata = {"Title": printable(title), "Date": None}
        dpi = PIXELS_AN_INCH * PNG_DENSITY
        self.figure.savefig(content, format=file_format, metadata=metadata, dpi=dpi)
        return content.getvalue()


def to_pdf(sheets: Sequence[Sheet], title: str) -> bytes:
    """A page for each sheet."""
    content = io.BytesIO()
    with PdfPages(content, metadata={"Title": printable(title), "CreationDate": None}) as pages:
        for sheet in sheets:
            pages.savefig(sheet.figure)
    return content.getvalue()
