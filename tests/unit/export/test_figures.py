import io
import math
import warnings
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import msgspec
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from logitlab.cli import main
from logitlab.commands import figures
from logitlab.commands.source import Source
from logitlab.experiment.document import Training
from logitlab.export.figures.drawing import draw_picture, picture_file
from logitlab.export.figures.fonts import SERIF, emoji_named, font_for
from logitlab.export.figures.sheet import Sheet, house_style
from logitlab.reading import Choices
from logitlab.views.kit.figure import Axis, Box, Key, Line, Picture, Points, Shading, Text
from logitlab.views.kit.palette import SHAPES

UNIT = Axis("", 0, 1)
NAMES = {"boundary", "loss", "sigmoid", "words", "confusion"}


def curve_of(picture):
    (curve,) = (line for line in picture["layers"] if line["type"] == "line" and not line["dashed"])
    return curve


def texts_in(svg):
    return ["".join(node.itertext()) for node in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("file_format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_the_command_writes_every_figure(tmp_path, capsys, file_format, start):
    data = tmp_path / "data.csv"
    data.write_text("text,label\ngood fun,yes\nbad day,no\nno label,\ngood day out,yes\n")
    assert main(["figures", str(data), str(tmp_path / "a" / "b"), "--format", file_format]) == 0
    written = list((tmp_path / "a" / "b").iterdir())
    assert {path.stem for path in written} == NAMES | {"trail"}
    assert all(path.read_bytes().startswith(start) for path in written)
    assert "Line 4 not used" in capsys.readouterr().err


def test_the_boundary_is_the_pages_picture(lab, made_up, save, tmp_path, monkeypatch):
    path = save(made_up(("a", "b", "c"), 60, training=Training(True, 25)))
    monkeypatch.setattr(figures, "picture_file", lambda picture, _: msgspec.json.encode(picture))
    paths = figures.write_figures(Source(str(path), Choices()), tmp_path, "svg")
    drawn = {path.stem: msgspec.json.decode(path.read_bytes()) for path in paths}
    assert drawn.keys() == NAMES
    assert drawn["boundary"] == lab.open(path).picture()
    assert curve_of(drawn["loss"])["x"][-1] == 25


def test_a_long_descent_is_cut_short(made_up, save, tmp_path, monkeypatch):
    path = save(made_up(("a", "b"), 40, training=Training(epochs=100_000)))
    monkeypatch.setattr(figures, "_DESCENT_WORK", 1_000_000)
    monkeypatch.setattr(figures, "picture_file", lambda picture, _: msgspec.json.encode(picture))
    figures.write_figures(Source(str(path), Choices()), tmp_path, "svg")
    curve = curve_of(msgspec.json.decode((tmp_path / "loss.svg").read_bytes()))
    assert 100 < curve["x"][-1] < 1000
    assert curve["y"][0] == pytest.approx(math.log(2))


def test_layers_land_where_the_axes_say_and_in_order():
    red, clear = bytes([255, 0, 0, 255]), bytes(4)
    layers = [
        Shading(1, 4, red * 2 + clear * 2),
        Points([0.2, 0.8], [0.2, 0.2], "#0000ff", SHAPES[1], radius=12),
        Box(0.7, -5, 5, 0.3, "#00ff00"),
        Line([0.0, 0.4, None, 0.6, 1.0], [0.9, 0.9, None, 0.9, 0.9], "#000000", width=8),
    ]
    png = picture_file(Picture("Test", "", UNIT, UNIT, layers, aspect=1), "png")
    image = Image.open(io.BytesIO(png)).convert("RGB")

    def at(x, y):
        return image.getpixel((2 * (14 + 652 * x), 2 * (18 + 652 * (1 - y))))

    assert (at(0.5, 0.8), at(0.5, 0.1)) == ((255, 0, 0), (255, 255, 255))
    assert (at(0.2, 0.2), at(0.8, 0.2)) == ((0, 0, 255), (0, 255, 0))
    assert (at(0.19, 0.19), at(0.19, 0.21)) == ((0, 0, 255), (255, 255, 255))  # it points up
    assert (at(0.2, 0.9), at(0.5, 0.9)) == ((0, 0, 0), (255, 0, 0))
    assert at(1.01, 0.2) == (255, 255, 255)


@pytest.mark.parametrize("text", ["$5 or $6", r"$\frac{$ \$", "_a <b> & 100%", "猫 שלום", "🥳"])
def test_text_stays_text_without_warnings(text, caplog):
    axis = Axis(text, 0, 1, ((0.5, text),))
    picture = Picture(
        "A\x00", "", axis, axis, [Text(0.5, 0.5, text, bold=True)], [Key(text, "dot")]
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        files = {kind: picture_file(picture, kind) for kind in ("svg", "pdf", "png")}
    assert texts_in(files["svg"]) == [text] * 6
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_another_font_or_a_name_stands_in_for_a_missing_glyph():
    assert "DejaVu Sans" in font_for("שלום", SERIF, 10).get_family()
    assert emoji_named("é ☺ $") == "é ☺ $"
    named = emoji_named("🥳")
    assert named.startswith("[face with party") or len(font_for(named, SERIF, 10).get_family()) > 2


@pytest.mark.parametrize("count", [3, 12, 200])
def test_long_tick_labels_stay_apart_and_on_the_sheet(count):
    ticks = tuple((i + 0.5, f"{i} a long label " * 4) for i in range(count))
    axis = Axis("Label", 0, count, ticks)
    with house_style():
        sheet = Sheet(680, 900)
        draw_picture(sheet, Picture("Test", "", axis, axis, []), 10, 10, 660)
        FigureCanvasAgg(sheet.figure).draw()
        level = [t.get_window_extent() for t in sheet.pen.texts if t.get_rotation() != 45]
        boxes = [text.get_window_extent() for text in sheet.pen.texts]
    slanted = [text.get_position()[0] for text in sheet.pen.texts if text.get_rotation() == 45]
    assert len(slanted) >= min(count, 12)
    assert not any(a.overlaps(b) for a, b in combinations(level, 2))
    assert all(abs(a - b) * math.sqrt(0.5) > 10 for a, b in combinations(slanted, 2))
    assert all(box.x0 >= 0 and box.x1 <= 680 for box in boxes)


@pytest.mark.parametrize("file_format", ["svg", "pdf", "png"])
def test_the_bytes_depend_on_the_picture_alone(file_format, monkeypatch):
    picture = Picture("Test", "", UNIT, UNIT, [Text(0.5, 0.5, "a"), Points([0.1], [0.1])])
    first = picture_file(picture, file_format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "red"}):
        assert picture_file(picture, file_format) == first
