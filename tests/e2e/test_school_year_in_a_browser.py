"""support/school_year.py in two real browsers, which are closed and started again."""

from contextlib import ExitStack

from support.chromium import open_profile
from support.hands import settle
from support.page import give_password, press, score, share, visit
from support.school_year import BOXES, class_work, play, rows_in

TEST, NOTES = "happy: a quokka\nsad: no quokka", "a wombat"


class Tab:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        page.on("dialog", lambda question: question.accept())

    def at_the_copy(self):
        page = self.page
        if not page.get_by_text("This is your teacher's copy").count():
            if not page.locator("#password").count():
                press(page, "Drafts")
            give_password(page)
        if page.locator("dialog[open]").count():
            press(page, "Close")
        return page

    def collecting(self):
        press(self.at_the_copy(), "Collect work")
        return self.page

    def saved(self, button, name):
        with self.page.expect_download() as saving:
            press(self.page, button)
        saving.value.save_as(self.folder / name)
        return self.folder / name

    def paste(self, text):
        self.collecting().get_by_label("The class's links").fill(text)
        press(self.page, "Add to the table")

    def remove(self, name, undoes):
        press(self.collecting(), f"Remove {name}")
        if undoes:
            press(self.page, "Undo")

    def put_back(self, name, undoes):
        self.collecting().locator("dialog summary", has_text="removed").click()
        self.page.locator("dialog li", has_text=name).get_by_role("button").click()
        if undoes:
            self.page.keyboard.press("ControlOrMeta+z")
        settle(self.page)

    def boxes(self):
        press(self.at_the_copy(), "Teach")
        press(self.page, "Change: For you only")
        return {kind: self.page.get_by_role("textbox", name=name) for kind, name in BOXES.items()}

    def write(self, kind, text, undoes):
        self.boxes()[kind].fill(text)
        press(self.page, "Close")
        if undoes:
            press(self.page, "Undo")

    def save(self, name):
        press(self.at_the_copy(), "Teach")
        return self.saved("Save my teacher's copy", name)

    def open(self, path):
        if self.page.locator("dialog[open]").count():
            press(self.page, "Close")
        self.page.locator("[data-action=open_files]").set_input_files(path)
        if settle(self.page).get_by_text("This is a teacher's file").count():
            give_password(self.page)

    def wander(self, kind):
        page = self.at_the_copy()
        if kind == "reload":
            page.reload()
        elif kind == "lesson":
            press(page, "Lessons")
            page.get_by_role("link", name="The logistic trick").click()
            page.get_by_role("link", name="Next lesson").wait_for()
        else:
            score(page, "just trying")
        settle(page)

    def table(self):
        if not self.collecting().locator("dialog tbody tr").count():
            return []
        return rows_in(self.saved("Download the table", "table.csv").read_bytes())

    def private(self):
        return tuple(box.input_value() for box in self.boxes().values())


class Computer(ExitStack):
    def __init__(self, browser, site_url, folder):
        super().__init__()
        self.browser, self.site_url, self.folder, self.starts = browser, site_url, folder, 0
        self.restart()

    def restart(self):
        self.close()
        self.profile = self.enter_context(open_profile(self.browser, self.folder / "profile"))
        self.tabs, self.starts = {}, self.starts + 1

    def tab(self, number):
        if number not in self.tabs:
            self.tabs[number] = Tab(visit(self.profile.new_page(), self.site_url), self.folder)
        return self.tabs[number]


def test_the_table_is_always_what_was_handed_in_and_decided(browser, site_url, open_lab, tmp_path):
    with (
        Computer(browser, site_url, tmp_path / "school") as school,
        Computer(browser, site_url, tmp_path / "home") as home,
    ):
        tab = school.tab(0)
        press(tab.page, "Teach")
        tab.page.get_by_role("button", name="Start from my").click()
        give_password(tab.page)
        tab.write("test", TEST, undoes=False)
        tab.write("notes", NOTES, undoes=False)
        works, path = class_work(open_lab, share(tab.page)), tab.save("first.json")
        home.tab(0).open(path)
        taken = play(49, 22, [school, home], works, path, TEST, NOTES)
    assert len(taken) == 11
    assert min(school.starts, home.starts) > 1
