"""Numbers that can be followed with a pencil, whatever their size."""

import re
import statistics

import pytest

from logitlab.views.kit.figure import axis
from logitlab.views.kit.numbers import general
from support.samples import as_lines, made_up_rows

HOURS, SLEEP = [2, 14, 3, 12, 5, 11, 4, 15], [7, 6, 5, 8, 9, 4, 6, 7]


def table(first, second=SLEEP):
    rows = (
        f"{a!r},{b!r},{'fp'[n % 2]}" for n, (a, b) in enumerate(zip(first, second, strict=True))
    )
    return "\n".join(["hours,sleep,label", *rows])


def working(text):
    found = re.search(r"hours\((\S+) − (\S+)\) / (\d\.\d{3})(−?\d\.\d+)", text)
    return [float(number.replace("−", "-")) for number in found.groups()]


def test_a_card_and_a_step_show_the_way_from_a_value_to_its_x(lab):
    mean, spread = statistics.mean(HOURS), statistics.pstdev(HOURS)
    lab.type(table(HOURS)).score("hours\tsleep\n6.5\t7")
    for shown in (working(lab.text("scores-cards")), working(lab.do("step").text("stepping"))):
        assert shown[1:] == pytest.approx([mean, spread, (shown[0] - mean) / spread], abs=0.006)
    assert not re.search(r"× −", "".join(lab.do("step").text("stepping") for _ in range(8)))


def test_a_tiny_weight_on_a_large_number_is_shown(lab):
    lab.type(table([hours * 5_000 + 29_682 for hours in HOURS])).set("standardise", value=False)
    weight = lab.set("display.tab", "words").study.classifier.weights.item(0)
    assert 0 < weight < 0.005
    assert f"+{weight:.3g}" in lab.text("panel-words")
    assert re.search(r"× \d{5,6}(?!\.\d+e)", lab.do("step").text("stepping"))
    assert general(29682, 3) == "29682"


@pytest.mark.parametrize(("low", "span"), [(1.7e9, 6), (1e-10, 8e-10), (-3e-12, 7e-12), (1e11, 1)])
def test_ticks_differ_and_say_where_they_stand(low, span):
    ticks = axis("", low, low + span).ticks
    said = [float(words.replace("−", "-")) for _, words in ticks]
    assert len(set(said)) == len(said) > 2
    assert said == pytest.approx([value for value, _ in ticks], abs=span / 100)


def test_tiny_values_spread_over_the_picture(lab):
    chart = lab.type(table([h * 1e-11 for h in HOURS], [s * 1e-11 for s in SLEEP])).chart
    assert (chart.positions.max(axis=0) - chart.positions.min(axis=0)) == pytest.approx(
        [chart.x.span / 1.2, chart.y.span / 1.2], rel=0.01, abs=0
    )


def test_a_pin_keeps_its_threshold_and_its_line(lab):
    def mistakes():
        return re.search(r"Mistakes(\d)(\d)", lab.text("panel-compare")).groups()

    def line():
        (pinned,) = (
            one
            for one in lab.picture()["layers"]
            if one.get("ink") == "#8f6bdc" and one.get("dashed")
        )
        across, up = lab.chart.view.measures
        (x0, x1), (y0, y1) = map(across.real, pinned["x"][:2]), map(up.real, pinned["y"][:2])
        return [(x1 - x0) / (y1 - y0), x0 - y0 * (x1 - x0) / (y1 - y0)]

    lab.type(table(HOURS)).do("pin_classifier").set("display.tab", "learning")
    lab.do("toggle_fold", name="compare")
    before = line()
    lab.set("threshold", 0.99)
    assert mistakes() == ("0", "4")
    lab.do("swap_classes")
    assert mistakes() == ("0", "4")
    lab.type(table(HOURS) + "\n40,1,p")
    assert line() == pytest.approx(before)


def test_the_suggested_c_shows_its_fit_during_descent(open_lab):
    lab = open_lab("lesson=too-sure").do("step").do("toggle_fold", name="suggested-c")
    (use,) = (one for one in lab.find("button") if lab.words(one).startswith("Use C"))
    assert (lab.use(use).study.stepping, lab.experiment.c) == (None, use[1]["action"]["value"])


def test_a_run_says_that_it_starts_from_weights_set_by_hand(lab):
    lab.do("set_weight", word="love", score=0, value="3").press("Best fit").press("Step")
    assert "set by hand" in lab.text("notice")
    assert not lab.press("Start from zero").study.classifier.weights.any()


def test_two_words_can_be_changed_for_a_third_and_a_lost_one_is_named(lab):
    lab.set("display.tab", "words").do("train_on_two", words=["love", "the"])
    assert "the is no longer counted" in lab.set("words.stop_list", "en").text("panel-words")
    other = lab.press("Train on these two words").experiment.words.only[1]
    lab.set("display.search", "pupp").press(f"Use “puppy” in place of “{other}”")
    assert lab.study.data.featurizer.names == ("love", "puppy")


def test_a_run_of_code_does_not_begin_again_with_its_tab(lab):
    lab.type(as_lines(made_up_rows(8, 2))).do("type_code", value="while True: pass")
    assert (
        lab.set("display.tab", "code").do("run_code", value="while True: pass").find("code-runner")
    )
    assert not lab.set("display.tab", "words").set("display.tab", "code").find("code-runner")
