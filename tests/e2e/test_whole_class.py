"""Thirty students, from the teacher's first key to the next morning's pool.

The teacher, the phones and the shared computer are real browsers. The rest use the Python driver.
"""

import csv
import io
from contextlib import contextmanager

from playwright.sync_api import expect
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from support import wait_ready
from support.chromium import open_profile
from support.hands import click, keys, settle, text
from support.page import as_text, card_box, give_password, press, score, score_box, sign_in, visit
from support.sentences import sentences

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
GIVEN = sentences(120, seed=1)
TEST = [("happy", "good quokka"), ("sad", "bad quokka"), ("happy", "sunny"), ("sad", "gloomy")]
DEBATED = "it was so so"


def lines(rows):
    return "".join(f"{label}: {words}\n" for label, words in rows)


def fill(page, label, words):
    page.get_by_role("textbox", name=label).fill(words)
    settle(page)


def saved(page, name, folder):
    with page.expect_download() as saving:
        press(page, name)
    saving.value.save_as(folder / saving.value.suggested_filename)
    return folder / saving.value.suggested_filename


def hand_in(page, answer):
    press(page, "Hand in")
    fill(page, "Your answer", answer)
    press(page, "Get my link or file")
    link = page.get_by_label("Link to your work").input_value()
    press(page, "Close")
    return link


def collect(page, pasted):
    fill(page, "The class's links", pasted)
    press(page, "Add to the table")


def everything(page):
    """What the page shows, and all that the browser has stored for it."""
    stored = page.evaluate(
        """async () => {
            const done = asked => new Promise(go => { asked.onsuccess = () => go(asked.result) });
            const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
            const all = name => done(database.transaction(name).objectStore(name).getAll());
            const files = await new Blob(await all("files")).text();
            return JSON.stringify([await all("index"), {...sessionStorage}, history.state]) + files;
        }"""
    )
    return (
        page.locator("body").inner_text()
        + page.locator("[data-action=type_sentences]").input_value()
        + stored
    )


def left_behind(page, *words):
    found = everything(page)
    return [word for word in words if word in found]


def right_on_the_test(own):
    """What scikit-learn gets, trained on the starting sentences and these."""
    labels, texts = zip(*GIVEN, *(row for row in own if row[0]), strict=True)
    counter = CountVectorizer(token_pattern=r"\w+")
    oracle = LogisticRegression(tol=1e-10, max_iter=5000).fit(counter.fit_transform(texts), labels)
    given = oracle.predict(counter.transform([words for _, words in TEST]))
    return sum(answer == label for answer, (label, _) in zip(given, TEST, strict=True))


class Class:
    """What each student last handed in, as the test itself knows it."""

    def __init__(self, open_lab, link):
        self.open_lab, self.link, self.work = open_lab, link, {}

    def note(self, who, answer, added, label="", earlier=0):
        self.work[who] = (who.rstrip("12"), answer, added, label, earlier)

    def on_a_laptop(self, who, number):
        """Returns the tab, with the link on screen."""
        mood = ("happy", "sad")[number % 2]
        added = [(mood, f"{('sunny', 'gloomy')[number % 3 % 2]} own{number}")]
        added += [("happy", "sunny"), ("sad", "gloomy")][: 1 + number % 2]
        label = ("happy", "sad", "sad", "")[number % 4]
        tab = self.open_lab(self.link.partition("#")[2])
        tab.sign_in(who.rstrip("12"))
        self.note(who, f"answer {number}", added, label)
        return tab, self.send(tab, who)

    def send(self, tab, who):
        _, answer, added, label, _ = self.work[who]
        debated = f"{label}: {DEBATED}\n" if label else f"{DEBATED}\n"
        tab.do("close_dialog").type(lines(GIVEN) + debated + lines(added))
        tab.do("open_dialog", name="hand-in").change("Your answer", answer)
        return tab.press("Get my link or file").find("input", "dialog")[0][1]["value"]

    def table(self):
        rows = []
        for name, answer, added, label, earlier in self.work.values():
            right = right_on_the_test(added + [(label, DEBATED)] * bool(label))
            counts = (121 + len(added), len(added), 0, int(bool(label)), 0, right, 4, earlier)
            rows.append([name, answer, *map(str, counts)])
        return sorted(rows)

    def own_rows(self):
        added = {row for _, _, own, _, _ in self.work.values() for row in own if row[0]}
        return added | {(label, DEBATED) for _, _, _, label, _ in self.work.values() if label}


def set_the_assignment(teacher, folder):
    """Returns a file that was saved early, and the class's links."""
    fill(teacher, "Labelled sentences", lines(GIVEN) + DEBATED + "\n")
    click(teacher, "Teach")
    press(teacher, "Start from my 121 sentences")
    give_password(teacher)
    teacher.keyboard.type("Moods <b>")
    fill(teacher, "Question to answer", "Which word matters?")
    press(teacher, "Next")
    teacher.get_by_label("Fix the labels").check()
    press(teacher, "Next")
    keys(teacher, lines(TEST), teacher.get_by_role("textbox", name="Private test sentences"))
    wait_ready(teacher)
    press(teacher, "Done")
    key = saved(teacher, "Save my teacher's copy", folder)
    press(teacher, "Close")
    teacher.get_by_role("button", name="How good is it?").click()
    teacher.get_by_label("Keep back for testing").select_option(label="None")
    wait_ready(teacher)
    press(teacher, "Share")
    parts = [box.input_value() for box in teacher.get_by_role("textbox", name="Part").all()]
    link = teacher.get_by_label("Link to this experiment").input_value()
    press(teacher, "Close")
    return key, link, parts


def on_a_phone(phone, parts, name, label):
    """Each scanned code opens a tab of its own."""
    for part in parts[:-1]:
        phone.goto(part)
        expect(settle(phone).get_by_text("Now open or scan")).to_be_visible()
        phone = phone.context.new_page()
    visit(phone, parts[-1])
    expect(phone.get_by_role("button", name="Teach")).to_be_hidden()
    sign_in(phone, name)
    before = score(phone, "gloomy")[0]["sad"]
    card_box(phone, "sad").fill(f"gloomy says {name}")
    phone.get_by_role("region", name="sad").get_by_role("button", name="Add", exact=True).tap()
    wait_ready(phone)
    assert score(phone, "gloomy")[0]["sad"] > before
    top, tried = (box.bounding_box()["y"] for box in (card_box(phone, "sad"), score_box(phone)))
    assert top < tried
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("button", name="Label next").tap()
    expect(settle(phone).locator("dialog")).to_contain_text(DEBATED)
    phone.locator("dialog").get_by_role("button", name=label).first.tap()
    wait_ready(phone)
    if phone.locator("dialog[open]").count():
        press(phone, "Close")
    return hand_in(phone, "by phone")


def test_a_whole_class(browser, new_page, site_url, open_lab, tmp_path):
    @contextmanager
    def classroom_computer():
        with open_profile(browser, tmp_path / "profile") as profile:
            yield profile.new_page()

    with classroom_computer() as page:
        key, link, parts = set_the_assignment(visit(page, site_url), tmp_path)
        assert len(link) > 2000 > max(map(len, parts))
        students, sent = Class(open_lab, link), []

        for name, label, order in (("Pia", "happy", 1), ("Quin", "sad", -1)):
            sent.append(on_a_phone(new_page(**PHONE), parts[::order], name, label))
            students.note(name, "by phone", [("sad", f"gloomy says {name}")], label)

        names = [f"Student {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW"] + ["Sam1", "Sam2"]
        laptops = {who: students.on_a_laptop(who, n) for n, who in enumerate(names)}
        sent += [work for _, work in laptops.values()]
        assert max(map(len, sent)) < 1000

        press(page, "Collect work")
        collect(page, "\n".join(f"Here is mine: {work}\n> {parts[0]}" for work in sent[:20]))
        expect(page.locator("dialog tbody tr")).to_have_count(20)
        page.reload()
        give_password(settle(page))
        press(page, "Collect work")
        expect(page.locator("dialog tbody tr")).to_have_count(20)

        # The teacher walks away, and students take turns at the same tab.
        private = ("quokka", "Student A", "by phone")
        visit(page, link)
        page.go_back()
        assert not left_behind(settle(page), *private)
        visit(page, link)
        sign_in(page, "Ana")
        settle(keys(as_text(page), "happy: sunny Ana\n"))
        anas_first = hand_in(page, "first try")
        press(page, "Not you? Start afresh")
        page.get_by_role("button", name="Undo").click(force=True)
        sign_in(settle(page), "Ben")
        settle(keys(as_text(page), "sad: gloomy Ben\nhapy: a slip\n"))
        page.reload()
        expect(settle(page).get_by_text("Working as Ben")).to_be_visible()
        sent.append(hand_in(page, "mine"))
        students.note(
            "Ben", "mine", [("sad", "gloomy Ben"), ("", "a slip")]
        )  # it waits for a label
        page.goto("about:blank")
        page.go_back()
        assert not left_behind(settle(page), "gloomy Ben", "sunny Ana", *private)
        sign_in(page, "Cy")
        settle(keys(as_text(page), "happy: sunny Cy\n"))
        sent.append(hand_in(page, "gone"))
        students.note("Cy", "gone", [("happy", "sunny Cy")])
        press(page, "Leave nothing behind")
        press(page, "Delete my work")

    with classroom_computer() as page:
        assert not left_behind(visit(page, site_url), "gloomy Ben", "sunny Cy", *private)
        expect(page.get_by_text("You have a draft")).to_have_count(0)
        visit(page, link)
        sign_in(page, "ana")
        settle(keys(as_text(page), "sad: gloomy Ana\n"))
        anas_second = hand_in(page, "corrected")
        students.note("Ana", "corrected", [("happy", "sunny Ana"), ("sad", "gloomy Ana")], "", 1)

        visit(page, site_url)
        page.get_by_label("Open a file").set_input_files(key)
        give_password(page)
        mended = [("happy", "good and mended"), *GIVEN[1:]]
        fill(as_text(page), "Labelled sentences", lines(mended) + DEBATED + "\n")
        press(page, "Edit the assignment")
        press(page, "Change: The task")
        fill(page, "Title", "Feelings")
        press(page, "Close")
        press(page, "Collect work")
        expect(page.locator("dialog tbody tr")).to_have_count(20)

        students.note("Student B", "on reflection", [("sad", "only this")], "happy", 1)
        corrected = students.send(laptops["Student B"][0], "Student B")
        by_file = laptops["Student W"][0].press("Save as a file").downloads.popitem()
        (tmp_path / by_file[0]).write_bytes(by_file[1])
        page.get_by_label("Choose files").set_input_files([tmp_path / by_file[0], key])
        wait_ready(page)
        collect(page, "\n".join(f"Late, sorry: {w}" for w in [anas_second, corrected, *sent[10:]]))
        collect(page, anas_first)
        page.get_by_role("button", name="Remove Student C").dblclick()
        expect(settle(page).locator("dialog tbody tr")).to_have_count(29)
        press(page, "Undo")
        copy = saved(page, "Save my teacher's copy", tmp_path)

    home = visit(new_page(), site_url)
    home.get_by_label("Open a file").set_input_files(copy)
    give_password(home)
    press(home, "Collect work")
    content = saved(home, "Download the table", tmp_path).read_text("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(content))
    assert len(rows) == 30
    assert sorted([row[0], *row[2:11]] for row in rows) == students.table()
    assert len({row[8] for row in rows}) > 1
    assert [row[0] for row in rows if row[11]] == ["Sam", "Sam"]

    press(home, "Pool their sentences")
    press(home, "Show where")
    votes = [label for _, _, _, label, _ in students.work.values()]
    expect(home.get_by_role("group", name="Disagreements").locator("tbody tr")).to_have_text(
        [f"{DEBATED}sad {votes.count('sad')}happy {votes.count('happy')}"]
    )
    expected = sorted({*mended, *students.own_rows()})
    press(home, f"Pool {len(expected)} sentences")
    assert sorted(tuple(line.split(": ")) for line in text(home).splitlines()) == expected
