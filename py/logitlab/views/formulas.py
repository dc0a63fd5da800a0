"""The formulas that lessons and panels show, as MathML."""

from logitlab.views.elements import Element

FORMULAS: dict[str, Element] = {}
