import numpy as np
import pytest

from logitlab.model import probabilities
from logitlab.views.kit import palette
from support import page as ui
from support import wait_ready
from support.driver import Driver
from support.samples import as_lines, made_up_rows

PIXELS = """(canvas, places) => places.map(({x, y}) => {
    const density = canvas.width / canvas.getBoundingClientRect().width;
    const pixel = canvas.getContext("2d").getImageData(x * density, y * density, 1, 1);
    return [...pixel.data].slice(0, 3);
})"""


def rgb(number):
    return np.array(list(bytes.fromhex(palette.colour(number)[1:])))


def pixels(page, picture, places):
    points = [ui.canvas_point(page, picture, x, y) for x, y in places]
    return np.array(ui.main_canvas(page).evaluate(PIXELS, points))


def tint(shares):
    """White paper under the likeliest class's colour, as strong as that class is likely."""
    even = 1 / len(shares)
    opacity = 0.42 * (shares.max() - even) / (1 - even)
    return 255 * (1 - opacity) + rgb(shares.argmax()) * opacity


def test_pixels_show_the_published_model_on_a_dense_screen(new_page, site_url, tmp_path):
    page = ui.visit(new_page(device_scale_factor=2), site_url + "#lesson=aliens")
    ui.press(page, "Best fit")
    picture = Driver(tmp_path, "lesson=aliens").press("Best fit").picture()
    canvas = ui.main_canvas(page)
    assert canvas.evaluate("c => c.width / c.getBoundingClientRect().width") == pytest.approx(
        2, abs=0.01
    )

    places = [(x + 0.4, y + 0.45) for x in range(5) for y in range(3)]
    happy = [1 / (1 + np.exp(3.1601 - 1.00458 * x - 0.93718 * y)) for x, y in places]
    errors = np.abs(pixels(page, picture, places) - [tint(np.array([1 - p, p])) for p in happy])
    assert (errors.max(axis=1) <= 3).sum() >= len(places) - 2  # a label or guide may cross two
    assert pixels(page, picture, [(1, 0), (3, 2)]).tolist() == [rgb(0).tolist(), rgb(1).tolist()]
    on_the_line = [(x, (3.1601 - 1.00458 * x) / 0.93718) for x in (0.7, 1.6, 2.5)]
    assert pixels(page, picture, on_the_line).max() < 90


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_shading_at_a_sentences_place_is_its_probability(page, site_url, tmp_path, n_classes):
    rows = as_lines(made_up_rows(12, n_classes, vocabulary=20))
    ui.paste(ui.visit(page, site_url), rows)
    lab = Driver(tmp_path).type(rows)
    picture = lab.picture()
    lab.score("\n".join(text for text, _ in made_up_rows(60, n_classes, seed=3, vocabulary=20)))
    chart = lab.chart
    scored = zip(chart.positions[12:], probabilities(chart.scored.scores), strict=True)
    errors = [
        np.abs(pixels(page, picture, [place])[0] - tint(shares)).max()
        for place, shares in scored
        if picture["x"]["low"] < place[0] < picture["x"]["high"]
        and picture["y"]["low"] < place[1] < picture["y"]["high"]
    ]
    assert len(errors) > 40
    assert np.mean(np.array(errors) <= 5) > 0.7  # the rest lie under a marker, line or label


def test_hover_tap_and_keys_show_a_sentence(new_page, site_url, tmp_path):
    page = ui.visit(new_page(has_touch=True), site_url + "#lesson=aliens")
    picture, tooltip = Driver(tmp_path, "lesson=aliens").picture(), page.locator(".tooltip")
    ui.main_canvas(page).hover(position=ui.canvas_point(page, picture, 1, 0))
    tooltip.filter(has_text="73%").wait_for()
    ui.main_canvas(page).tap(position=ui.canvas_point(page, picture, 0, 2))
    page.get_by_role("button", name="Relabel as").wait_for()
    assert "88%" in tooltip.inner_text()
    ui.main_canvas(page).press("Escape")
    tooltip.wait_for(state="detached")
    ui.main_canvas(page).press("ArrowRight")
    assert "aack" in tooltip.inner_text()


def test_the_line_can_be_dragged(page, site_url, tmp_path):
    ui.visit(page, site_url + "#lesson=aliens")
    picture, canvas = Driver(tmp_path, "lesson=aliens").picture(), ui.main_canvas(page)
    canvas.hover(position=ui.canvas_point(page, picture, 0, 0))
    page.mouse.down()
    canvas.hover(position=ui.canvas_point(page, picture, 2, 1))
    page.mouse.up()
    wait_ready(page)
    assert ui.score(page, "aack aack beep")[0]["happy"] == pytest.approx(0.5, abs=0.02)


def test_play_runs_and_a_link_opens_where_it_was_paused(page, new_page, site_url):
    ui.press(ui.visit(page, site_url), "Play")
    page.wait_for_function("() => document.querySelector('.model input[type=range]').value > 8")
    ui.press(page, "Pause")
    other = ui.visit(new_page(), page.url)
    assert (
        other.get_by_label("Timeline").input_value() == page.get_by_label("Timeline").input_value()
    )
    assert ui.probabilities(other) == ui.probabilities(page)
