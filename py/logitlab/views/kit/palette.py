"""One colour and one shape per class, used everywhere alike. `static/marks.css` repeats them."""

from logitlab.base.messages import shorten
from logitlab.experiment.looks import Classes
from logitlab.views.kit.elements import Element, h

# Okabe and Ito's colour-blind-safe hues, at a lightness that suits both themes.
COLOURS = ("#d97c00", "#2f7ed8", "#00996f", "#c9679f", "#8f6bdc", "#d4503a", "#1ba2b8", "#8a8460")

Shape = tuple[tuple[float, float], ...]
# Corners within the square from -1 to 1, y upwards. Nine shapes to eight colours: 72 pairs.
SHAPES: tuple[Shape, ...] = (
    ((-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)),
    ((-1, -0.76), (1, -0.76), (0, 1)),
    ((0, -1), (1, 0), (0, 1), (-1, 0)),
    ((-1, 0.76), (1, 0.76), (0, -1)),
    ((-0.5, -0.86), (0.5, -0.86), (1, 0), (0.5, 0.86), (-0.5, 0.86), (-1, 0)),
    (
        *((-0.36, -1), (0.36, -1), (0.36, -0.36), (1, -0.36), (1, 0.36), (0.36, 0.36)),
        *((0.36, 1), (-0.36, 1), (-0.36, 0.36), (-1, 0.36), (-1, -0.36), (-0.36, -0.36)),
    ),
    ((-0.76, -1), (1, 0), (-0.76, 1)),
    ((0.76, -1), (0.76, 1), (-1, 0)),
    ((-0.9, -0.9), (0.9, -0.9), (0.24, 0), (0.9, 0.9), (-0.9, 0.9), (-0.24, 0)),
)


def colour(mark: int) -> str:
    """A class's mark is in `Classes.marks`, and need not be its number."""
    return COLOURS[mark % len(COLOURS)]


def shape(mark: int) -> Shape:
    return SHAPES[mark % len(SHAPES)]


def mark_classes(mark: int) -> str:
    """CSS classes that set `--class` and `--shape`, to follow a tag's dot."""
    return f"colour-{mark % len(COLOURS)}.shape-{mark % len(SHAPES)}"


def class_name(classes: Classes, number: int) -> Element:
    """A label with its marker in front."""
    return h(f"bdi.marked.{mark_classes(classes.marks[number])}", shorten(classes[number], 60))
