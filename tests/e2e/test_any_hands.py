"""Whatever two tabs do, in whatever order, no settled work is lost.

Every sentence that is typed or opened holds a word of its own. Once it has been on screen with the
page at rest, or was typed just before a reload, some draft must bring it back, if need be by Undo.
"""

import random
import re
from itertools import count

import pytest

from support import page as ui
from support.driver import Storage
from support.hands import click, keys, settle, text

MARK = re.compile(r"mark\d+x")


class Hands:
    def __init__(self, seed, tabs, folder):
        self.draw, self.tabs, self.folder = random.Random(seed), tabs, folder
        self.numbers, self.owed = count(), set()

    def lines(self, size):
        return "\n".join(f"{'ab'[n % 2]}: mark{next(self.numbers)}x" for n in range(size))

    def add(self, page):
        keys(page, "\n" + self.lines(1))

    def type_over(self, page):
        keys(page, self.lines(2), replacing=True)

    def erase(self, page):
        keys(page, "")
        for _ in range(24):
            page.keyboard.press("Backspace")

    def open_file(self, page):
        (path := self.folder / f"{next(self.numbers)}.txt").write_text(self.lines(4))
        page.get_by_label("Open a file").set_input_files(path)

    def undo(self, page):
        for _ in range(self.draw.randint(1, 2)):
            page.get_by_role("button", name="Undo", exact=True).click(force=True)

    def redo(self, page):
        page.get_by_role("button", name="Redo", exact=True).click(force=True)

    def lesson(self, page):
        page.evaluate("name => { location.hash = name }", "lesson=aliens")
        page.wait_for_selector("article.brief")

    def other_draft(self, page):
        buttons = click(page, "Drafts").get_by_role("button", name="Open", exact=True).all()
        self.draw.choice(buttons).click() if buttons else click(page, "Close")

    def move(self):
        page = self.draw.choice(self.tabs)
        moves = (self.add, self.add, self.type_over, self.erase, self.open_file)
        move = self.draw.choice((*moves, self.undo, self.redo, self.lesson, self.other_draft))
        move(page)
        if self.draw.random() < 0.25:
            self.reload(page, is_typing=move in (self.add, self.type_over))
        self.owed |= set(MARK.findall(text(settle(page))))

    def reload(self, page, is_typing):
        """At once, and again while Python starts, with something typed in between."""
        expected = set(MARK.findall(text(page))) if is_typing else set()
        page.reload()
        if self.draw.random() < 0.6:
            keys(page, "\n" + (early := self.lines(1)))
            expected.update(MARK.findall(early))
            if self.draw.random() < 0.5:
                page.reload()
        assert expected <= set(MARK.findall(text(settle(page))))


def stored(page):
    """A copy of the browser's drafts."""
    storage = Storage()
    entries, files = page.evaluate(
        """async () => {
            const answer = ask => new Promise(done => ask.onsuccess = () => done(ask.result));
            const database = await answer(indexedDB.open((await indexedDB.databases())[0].name));
            const store = name => database.transaction(name).objectStore(name);
            const names = await answer(store("files").getAllKeys());
            const files = await answer(store("files").getAll());
            return [
                await answer(store("index").getAll()),
                names.map((name, n) => [name, new TextDecoder().decode(files[n])]),
            ];
        }"""
    )
    storage.index = {entry["name"]: entry for entry in entries}
    storage.files = {f"drafts/{name}": content.encode() for name, content in files}
    storage.is_full = True  # so that looking through them changes nothing
    return storage


def recoverable(open_lab, storage):
    """What a new tab finds in each draft on the list, and by Undo and Redo from there."""
    found = set()
    for entry in open_lab(storage=storage).do("open_dialog", name="drafts").find("li", "dialog"):
        lab = open_lab(storage=storage).do("open_draft", name=entry[1]["key"])
        for action, side in (("redo", "future"), ("undo", "past")):
            found.update(MARK.findall(lab.boxes["type_sentences"]))
            for _ in getattr(lab.lab.context.workspace.history, side):
                found.update(MARK.findall(lab.do(action).boxes["type_sentences"]))
    return found


@pytest.mark.parametrize("seed", [1, 2])
def test_no_settled_work_is_lost(page, site_url, open_lab, tmp_path, seed):
    tabs = [ui.visit(tab, site_url) for tab in (page, page.context.new_page())]
    hands = Hands(seed, tabs, tmp_path)
    for _ in range(24):
        hands.move()
    assert len(hands.owed) > 10
    assert hands.owed - recoverable(open_lab, stored(page)) == set()
