"""Sets a lesson's handout on A4 pages."""

import re
from collections.abc import Iterator

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from logitlab.base.messages import say
from logitlab.export.figures.drawing import draw_picture
from logitlab.export.figures.fonts import SANS, SERIF, cut_to_fit, formula_settings, text_width
from logitlab.export.figures.layers import Plot, paint_layers
from logitlab.export.figures.lesson import Handout, Listing, Paragraph
from logitlab.export.figures.sheet import PIXELS_AN_INCH, POINT, Sheet, house_style, to_pdf
from logitlab.views.kit import palette
from logitlab.views.kit.figure import Axis, Picture, Points

_MILLIMETRE = PIXELS_AN_INCH / 25.4
_PAGE_WIDTH, _PAGE_HEIGHT = 210 * _MILLIMETRE, 297 * _MILLIMETRE
_LEFT, _TOP, _BOTTOM = 68, 58, _PAGE_HEIGHT - 68
_WIDTH = _PAGE_WIDTH - 2 * _LEFT
_PICTURE_WIDTH, _GUTTER = 420, 22
_TITLE, _BODY, _LISTING, _SMALL = 27, 14.5, 12.5, 10
_LEADING = 1.32
# Chinese breaks between any two characters, but keeps its punctuation with the nearest one.
_HAN, _OPENING, _CLOSING = "\u3040-\u30ff\u3400-\u9fff", "“（《", "”）》，。、：；？！…"
_WORD = re.compile(rf"([ \t\n]*)([{_OPENING}]*(?:[{_HAN}][{_CLOSING}]*|[^ \t\n{_HAN}]+))")
_ANSWER_LINE, _FEWEST_ANSWER_LINES, _MOST_ANSWER_LINES = 30, 3, 8


def handout_pdf(handout: Handout) -> bytes:
    """One page where the lesson fits on one."""
    with house_style():
        pages = _Pages(handout.footer)
        pages.head(handout.kicker, handout.title)
        pages.paragraphs(handout.text)
        pages.picture_and_sentences(handout.picture, handout.listings)
        pages.section(say("Try this"), handout.try_this)
        pages.section(say("Question"), handout.question, _FEWEST_ANSWER_LINES * _ANSWER_LINE)
        if handout.question:
            pages.answer_lines()
        return to_pdf(pages.sheets, handout.title)


class _Pages:
    """The sheets so far. `y` is how far down the last one is filled."""

    y: float

    def __init__(self, footer: str) -> None:
        self.sheets: list[Sheet] = []
        self._footer = footer
        self._turn()

    def head(self, kicker: str, title: str) -> None:
        right = _LEFT + _WIDTH
        self.sheet.write(_LEFT, self.y, kicker.upper(), _SMALL, "muted")
        self.sheet.write(right - 206, self.y, say("Name"), _SMALL, "muted", ha="right")
        self.sheet.rule([right - 200, right], [self.y + 6] * 2)
        self.y += 20
        self._lines(title, _TITLE, bold=True)
        self.y += 6

    def paragraphs(self, paragraphs: list[Paragraph]) -> None:
        for paragraph in paragraphs:
            if paragraph.is_formula:
                self._formula(paragraph.text)
            else:
                self._lines(paragraph.text, _BODY)
            self.y += 6

    def section(self, title: str, paragraphs: list[Paragraph], room_below: float = 0) -> None:
        if paragraphs:
            self.y += 8
            self._make_room(3 * _BODY * _LEADING + room_below)
            self._lines(title, _BODY + 1.5, bold=True)
            self.paragraphs(paragraphs)

    def picture_and_sentences(self, picture: Picture | None, listings: list[Listing]) -> None:
        """Side by side. What follows stays narrow until it is past the end of the list."""
        self.y += 6
        left, below = _LEFT, self.y
        if picture:
            self._make_room(_PICTURE_WIDTH / picture.aspect + 100)
            below = draw_picture(self.sheet, picture, _LEFT, self.y, _PICTURE_WIDTH)
            left += _PICTURE_WIDTH + _GUTTER
        first_sheet = self.sheet
        for listing in listings:
            self._listing(listing, left)
        if picture and self.sheet is first_sheet:
            self._narrow_until, self.y = self.y, below

    def answer_lines(self) -> None:
        fitting, right = int((_BOTTOM - self.y) // _ANSWER_LINE), self._right
        for _ in range(min(max(fitting, _FEWEST_ANSWER_LINES), _MOST_ANSWER_LINES)):
            self._make_room(_ANSWER_LINE)
            self.y += _ANSWER_LINE
            self.sheet.rule([_LEFT, right], [self.y - 4] * 2)

    @property
    def _right(self) -> float:
        return _LEFT + (_PICTURE_WIDTH if self.y < self._narrow_until else _WIDTH)

    def _listing(self, listing: Listing, left: float) -> None:
        self._make_room(2 * _LISTING * _LEADING)
        indent = 0
        if listing.number is not None:
            unit, indent = Axis("", -1, 1), 17
            ink, shape = palette.colour(listing.number), palette.shape(listing.number)
            spot = Plot(self.sheet, left, self.y, 12, _LISTING * _LEADING, unit, unit)
            paint_layers(spot, [Points([0.0], [0.0], ink, shape, radius=5.5)])
        self._lines(listing.heading, _LISTING, left + indent, bold=True)
        for line in listing.lines:
            self._lines(line, _LISTING, left, hanging=12)
        self.y += 7

    def _lines(
        self, text: str, size: float, left: float = _LEFT, *, bold: bool = False, hanging: int = 0
    ) -> None:
        for number, line in enumerate(_wrap(text, self._right - left - hanging, size, bold)):
            self._make_room(size * _LEADING)
            x = left + (hanging if number else 0)
            self.sheet.write(x, self.y + size, line, size, family=SERIF, bold=bold, va="baseline")
            self.y += size * _LEADING

    def _formula(self, mathtext: str) -> None:
        matplotlib.rcParams.update(formula_settings(mathtext))  # until the house style ends
        font = FontProperties(family=[SERIF], size=_BODY + 2)
        width, height, _ = text_to_path.get_text_width_height_descent(mathtext, font, ismath=True)
        self._make_room(height + 8)
        size = (_BODY + 2) * min(1, (self._right - _LEFT) / width) * POINT
        centre = ((_LEFT + self._right) / 2, self.y + 4 + height / 2)
        self.sheet.pen.text(
            *centre, mathtext, family=SERIF, size=size, parse_math=True, ha="center", va="center"
        )
        self.y += height + 8

    def _make_room(self, height: float) -> None:
        if self.y + height > _BOTTOM:
            self._turn()

    def _turn(self) -> None:
        self.sheet, self.y = Sheet(_PAGE_WIDTH, _PAGE_HEIGHT), float(_TOP)
        self.sheets.append(self.sheet)
        self._narrow_until = 0.0
        footer = cut_to_fit(self._footer, _WIDTH, SANS, _SMALL - 1)
        self.sheet.write(_LEFT, _BOTTOM + 24, footer, _SMALL - 1, "muted")


def _wrap(text: str, width: float, size: float, bold: bool) -> Iterator[str]:
    """Lines broken between words, or inside a word that is longer than a line."""

    def measure(piece: str) -> float:
        return text_width(piece, SERIF, size, bold=bold)

    space = measure("n n") - measure("nn")
    line, used = "", 0.0
    for before, word in _WORD.findall(text):
        gap = before and " "
        for piece in [word] if measure(word) <= width else word:
            needed = measure(piece) + space * len(gap)
            if line and used + needed > width:
                yield line
                line, used = "", 0.0
            line, used = (line + gap + piece, used + needed) if line else (piece, measure(piece))
            gap = ""
    if line:
        yield line
