"""How quickly the page answers at classroom size: editing, scoring, Play and the timeline.

python tests/benchmarks/responsiveness.py
"""

import random
import statistics

from measuring import heap_megabytes, pages, time_input, verdict

from logitlab.experiment import lessons
from support import page as ui
from support import wait_ready

REPEATS = 20

COUNT_FRAMES = """seconds => new Promise(resolve => {
  const timeline = document.querySelector(".model input[type=range]");
  const end = performance.now() + 1000 * seconds;
  let [frames, shown] = [0, timeline.value];
  requestAnimationFrame(function look(now) {
    if (timeline.value !== shown) [frames, shown] = [frames + 1, timeline.value];
    if (now < end) requestAnimationFrame(look);
    else resolve(frames / seconds);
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


def report(work, seconds, limit_ms):
    middle, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    met = verdict(middle <= limit_ms)
    print(f"{work}: median {middle:.0f} ms, worst {worst:.0f} ms; {limit_ms} ms {met}")


def edit_and_score(page, n_classes):
    text, typed = labelled_lines(250, n_classes), "a wonderful film with a dull ending"
    time_input(page, ui.sentences_box(page), text)
    edits = [
        time_input(page, ui.sentences_box(page), f"{text} {typed[: n + 1]}x")
        for n in range(REPEATS)
    ]
    keys = [time_input(page, ui.score_box(page), typed[: n + 1]) for n in range(REPEATS)]
    report(f"Edit, 200 training sentences, {n_classes} classes", edits, 150)
    report(f"Score a typed sentence, {n_classes} classes", keys, 50)


def set_epochs(page, epochs):
    ui.press(page, "More about the run")
    page.get_by_label("Epochs").fill(str(epochs))
    page.keyboard.press("Tab")
    wait_ready(page)
    ui.press(page, "More about the run")


def seek_and_play(page, n_classes, play_seconds):
    time_input(page, ui.sentences_box(page), labelled_lines(1250, n_classes))
    time_input(page, ui.score_box(page), "a wonderful film\na dull ending")
    ui.press(page, "Step")
    set_epochs(page, 10)
    steps = random.Random(1).sample(range(10_000), REPEATS)
    seeks = [time_input(page, page.get_by_label("Timeline"), step) for step in [10_000, *steps]]
    report(f"First seek, to step 10,000 of a new run, {n_classes} classes", seeks[:1], 200)
    report(f"Later seeks, {n_classes} classes", seeks[1:], 200)
    ui.press(page, "Reset")
    ui.press(page, "Play")
    rates, heaps = [], []
    for _ in range(play_seconds // 4):
        rates.append(page.evaluate(COUNT_FRAMES, 4))
        heaps.append(heap_megabytes(page))
    rate = statistics.median(rates)
    print(
        f"Play, 1,000 training sentences, {n_classes} classes: {rate:.0f} frames a second, "
        f"lowest {min(rates):.0f}; 50 {verdict(rate >= 50)}. Heap {heaps[0]:.0f} MB after 4 s, "
        f"{heaps[-1]:.0f} MB after {play_seconds} s"
    )


def main():
    with pages() as open_page:
        for n_classes in (2, 3, 7):
            with open_page() as page:
                edit_and_score(page, n_classes)
                seek_and_play(page, n_classes, play_seconds=28 if n_classes == 2 else 8)


if __name__ == "__main__":
    main()
