"""The page's MathML formulas in matplotlib's mathtext, so that each is written once."""

from logitlab.views.kit.elements import Node

_SYMBOLS = {
    "−": "-",
    "×": r"\times ",
    "≥": r"\geq ",
    "←": r"\leftarrow ",
    "⋯": r"\cdots ",
    "\N{NO-BREAK SPACE}": r"\ ",
    "'": "’",
}


def mathtext(node: Node) -> str:
    """The lines of a formula run on, side by side."""
    if isinstance(node, str):
        return node.translate(str.maketrans(_SYMBOLS))
    parts = [mathtext(child) for child in node.children]
    match node.tag:
        case "mfrac":
            return rf"\dfrac{{{parts[0]}}}{{{parts[1]}}}"
        case "msup":
            return f"{parts[0]}^{{{parts[1]}}}"
        case "msub":
            return f"{parts[0]}_{{{parts[1]}}}"
        case "mspace":
            return r"\,"
        case "mtable":
            return parts[0] + "".join(p if p[0] == "=" else rf",\quad {p}" for p in parts[1:])
        case "mtext" | "mi" if len(parts[0]) > 1:
            return rf"\mathrm{{{parts[0]}}}"
    return "".join(parts)
