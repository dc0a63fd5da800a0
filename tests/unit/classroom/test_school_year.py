"""Whatever the order of things, the table is what was handed in and decided."""

import pytest

from support.driver import Storage
from support.school_year import BOXES, class_work, play, rows_in


class Tab:
    def __init__(self, lab, folder):
        self.lab, self.folder = lab, folder

    def dialog(self, name):
        if self.lab.experiment.private is None:
            self.lab.unlock()
        return self.lab.do("open_dialog", name=name)

    def paste(self, text):
        self.dialog("collect").change("The class's links", text).press("Add to the table")

    def decide(self, tag, words, name, undoes):
        lab = self.dialog("collect")
        (row,) = (row for row in lab.find(tag, "dialog") if lab.words(row).startswith(name))
        lab.use(next(n for n in lab.walk([row]) if n[0] == "button" and lab.words(n) == words))
        if undoes:
            lab.do("undo")

    def remove(self, name, undoes):
        self.decide("tr", "×", name, undoes)

    def put_back(self, name, undoes):
        self.decide("li", "Put back", name, undoes)

    def write(self, kind, text, undoes):
        self.dialog("assignment private").change(BOXES[kind], text).do("close_dialog")
        if undoes:
            self.lab.do("undo")

    def save(self, name):
        content = self.dialog("teach").press("Save my teacher's copy").downloads.popitem()[1]
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def open(self, path):
        if "This is a teacher's file" in self.lab.open(path).text("dialog"):
            self.lab.unlock()

    def wander(self, kind):
        if kind == "reload":
            self.lab = self.lab.reload()
        elif kind == "lesson":
            self.lab.do("open_address", fragment="lesson=aliens")
        else:
            self.dialog("").score("just trying").set("display.tab", "words").do("undo")

    def table(self):
        return rows_in(self.dialog("collect").do("download_results").downloads.popitem()[1])

    def private(self):
        boxes = self.dialog("assignment private").find("textarea", "dialog")
        return tuple(box[1]["value"] for box in boxes)


class Computer:
    def __init__(self, room, path):
        self.room, self.storage = room, Storage()
        self.restart()
        self.tab(0).open(path)

    def restart(self):
        self.tabs = {}

    def tab(self, number):
        if number not in self.tabs:
            self.tabs[number] = Tab(self.room.open_lab(storage=self.storage), self.room.folder)
        return self.tabs[number]


@pytest.mark.parametrize("seed", range(5))
def test_the_table_is_always_what_was_handed_in_and_decided(room, seed):
    path = room.save()
    computers = [Computer(room, path) for _ in range(2)]
    taken = play(
        seed,
        60,
        computers,
        class_work(room.open_lab, room.link),
        path,
        room.private_test,
        "wombat notes",
    )
    assert len(taken) > 7
