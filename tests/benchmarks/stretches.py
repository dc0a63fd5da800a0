"""The longest that Python works without a pause, in which Cancel would not be heard.

python tests/benchmarks/stretches.py DATA
"""

import argparse
import random
import tempfile
from pathlib import Path

from measuring import pages, print_load, seconds_taken

from support import page as ui

# The worker posts a message after every slice of work.
WATCH = """() => {
  const [post, now] = [self.postMessage.bind(self), () => performance.now()];
  let last = 0;
  self.longest = 0;
  self.addEventListener("message", () => { last ||= now(); });
  self.postMessage = (message) => {
    if (last) self.longest = Math.max(self.longest, now() - last);
    last = /"state":"(ready|error)"/.test(message.update ?? "") ? 0 : now();
    post(message);
  };
}"""


def wide_table(path, rows=400, columns=5000):
    draw = random.Random(0)
    lines = [",".join([*(f"c{n}" for n in range(columns)), "label"])]
    for row in range(rows):
        cells = (f"{draw.gauss(row % 2 / 10, 1):.3f}" for _ in range(columns))
        lines.append(",".join([*cells, ("no", "yes")[row % 2]]))
    path.write_text("\n".join(lines))
    return path


def jobs(page, training, to_score):
    page.get_by_label("Open a file").set_input_files(training)
    yield "training"
    page.get_by_label("File to score").set_input_files(to_score)
    yield "scoring"
    ui.press(page, "Export")
    yield "opening Export"
    for button in page.locator("dialog button").all():
        name = button.text_content()
        if any(word in name for word in ("CSV", "sheet", "orkbook", "otebook", "xperiment")):
            button.dispatch_event("click")
            yield name


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    banking = parser.parse_args().data / "banking77"
    with tempfile.TemporaryDirectory() as folder, pages() as open_page:
        wide = wide_table(Path(folder, "wide.csv"))
        for files in ((wide, wide), (banking / "train.csv", banking / "test.csv")):
            print(files[0].name)
            with open_page() as page:
                page.workers[0].evaluate(WATCH)
                for job in jobs(page, *files):
                    seconds_taken(page)
                    longest = page.workers[0].evaluate("[longest, longest = 0][0]")
                    print(f"  {job:<50}{longest:6.0f} ms", flush=True)
    print_load()


if __name__ == "__main__":
    main()
