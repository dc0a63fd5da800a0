"""A few words of MathML, enough to write the lab's formulas readably."""

from logitlab.views.kit.elements import Element, h

Piece = Element | str

_OPERATORS = set("=+−×·≥<←∑∏⋯")
_BRACKETS = set("()")


def row(*pieces: Piece) -> Element:
    """Pieces side by side. A string is symbols with spaces between them: "1 − p"."""
    parts: list[Element] = []
    for piece in pieces:
        parts += map(_symbol, piece.split()) if isinstance(piece, str) else [piece]
    return parts[0] if len(parts) == 1 else h("mrow", parts)


def formula(*pieces: Piece) -> Element:
    """A formula on a line of its own."""
    return h("math", row(*pieces), display="block")


def words(text: str) -> Element:
    return h("mtext", text.replace(" ", "\N{NO-BREAK SPACE}"))


def over(top: Piece, bottom: Piece) -> Element:
    return h("mfrac", row(top), row(bottom))


def power(base: Piece, exponent: Piece) -> Element:
    return h("msup", row(base), row(exponent))


def sub(base: Piece, index: Piece) -> Element:
    return h("msub", row(base), row(index))


def ln(argument: Piece) -> Element:
    """The natural logarithm, with the gaps round its name that browsers leave out."""
    gap = h("mspace", width="0.17em")
    return row(gap, "ln", gap, argument)


def lines(*rows: Piece) -> Element:
    """Several lines, one above another."""
    return h("mtable", [h("mtr", h("mtd", row(line))) for line in rows])


def _symbol(symbol: str) -> Element:
    if symbol in _BRACKETS:
        return h("mo", symbol, stretchy="false")
    return h("mo" if symbol in _OPERATORS else "mn" if symbol.isdecimal() else "mi", symbol)
