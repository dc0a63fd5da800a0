"""How quickly the page answers at classroom size: editing, scoring, Play and the timeline.

python tests/benchmarks/responsiveness.py [--against [COMMIT]] [--runs N]
"""

import argparse
import random
import re
import statistics
from collections import defaultdict
from functools import partial
from string import ascii_lowercase

from measuring import (
    add_against,
    heap_megabytes,
    pages,
    print_load,
    processor_seconds,
    seconds_to_show,
    time_input,
    time_key,
    wait_idle,
)

from logitlab.experiment import lessons
from support import page as ui
from support import wait_ready

REPEATS = 20
PLAY_SECONDS = 4
RUN_SETTINGS = re.compile("More about the run|Learning rate and more")  # now, and as released

COUNT_FRAMES = """seconds => new Promise(resolve => {
  const timeline = document.querySelector(".model input[type=range]");
  const end = performance.now() + 1000 * seconds;
  let [frames, shown] = [0, timeline.value];
  requestAnimationFrame(function look(now) {
    if (timeline.value !== shown) [frames, shown] = [frames + 1, timeline.value];
    if (now < end) requestAnimationFrame(look);
    else resolve(frames);
  });
})"""


def labelled_lines(count, n_classes):
    """The film reviews' halves, joined anew, so that any number of lines has natural words."""
    reviews, rng = lessons.load_lesson("reviews").table, random.Random(0)
    lines = []
    for row in range(count):
        first, second = (rng.choice(reviews.texts).split() for _ in range(2))
        words = first[: len(first) // 2] + second[len(second) // 2 :]
        lines.append(
            f"kind{row % n_classes}: {' '.join(words)} cue{rng.choice([row, row, 0]) % n_classes}"
        )
    return "\n".join(lines)


def time_each(page, work, answer, inputs):
    """The median wait for an input, and the mean of the processor time that each took."""
    browser = page.context.browser
    wait_idle(browser)
    before = processor_seconds(browser)
    waits = [answer(one) for one in inputs]
    yield f"{work}, ms", 1000 * statistics.median(waits)
    yield f"{work}, processor ms", 1000 * (processor_seconds(browser) - before) / len(waits)


def edit_and_score(page, n_classes):
    """Each key makes a new word, so that every one of them has the model trained again."""
    box, press = ui.sentences_box(page), partial(time_key, page)
    time_input(page, box, labelled_lines(250, n_classes) + " x")
    box.press("Control+End")
    yield from time_each(page, "Edit at 200 sentences", press, ascii_lowercase[:REPEATS])
    ui.score_box(page).focus()
    cards = []

    def score(key):
        seconds = press(key)
        cards.append(seconds_to_show(page))
        return seconds

    yield from time_each(page, "Score a typed sentence", score, "a wonderful, dull film"[:REPEATS])
    yield "Its card, ms", 1000 * statistics.median(cards)


def seek_and_play(page, n_classes):
    browser, timeline = page.context.browser, page.get_by_label("Timeline")
    time_input(page, ui.sentences_box(page), labelled_lines(1250, n_classes))
    time_input(page, ui.score_box(page), "a wonderful film\na dull ending")
    ui.press(page, "Step")
    ui.press(page, RUN_SETTINGS)
    wait_idle(browser)
    page.get_by_label("Epochs").fill("10")
    page.keyboard.press("Tab")
    wait_ready(page)
    yield "First seek, ms", 1000 * time_input(page, timeline, 10_000)
    ui.press(page, RUN_SETTINGS)
    steps = random.Random(1).sample(range(10_000), REPEATS)
    seek = partial(time_input, page, timeline.element_handle())  # finding it takes time too
    yield from time_each(page, "Later seek", seek, steps)
    ui.press(page, "Reset")
    ui.press(page, "Play")
    before = processor_seconds(browser)
    frames = page.evaluate(COUNT_FRAMES, PLAY_SECONDS)
    yield "Frame of Play, processor ms", 1000 * (processor_seconds(browser) - before) / frames
    yield "Play, frames a second", frames / PLAY_SECONDS
    yield "Heap, MB", heap_megabytes(page)


def report(figure, by_build, commit):
    now = statistics.median(by_build[None])
    line = f"  {figure:<40}{now:7.1f}"
    if commit:
        then = statistics.median(by_build[commit])
        line += f"   {commit} {then:7.1f}   ratio {now / then:.2f}"
    print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--labels", type=int, nargs="+", default=(2, 3, 7))
    add_against(parser)
    options = parser.parse_args()
    builds = [None, options.against] if options.against else [None]
    with pages() as open_page:
        for n_classes in options.labels:
            found = defaultdict(lambda: defaultdict(list))
            for commit in builds * options.runs:
                with open_page(commit) as page:
                    for work in (edit_and_score, seek_and_play):
                        for figure, value in work(page, n_classes):
                            found[figure][commit].append(value)
            print(f"{n_classes} labels, medians of {options.runs} runs")
            for figure, by_build in found.items():
                report(figure, by_build, options.against)
    print_load()


if __name__ == "__main__":
    main()
