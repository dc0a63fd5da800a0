"""A teacher on two computers with two tabs each, beside a plain model of what each should know.

A computer has `tab(number)` and `restart()`. A tab has the methods that `play` calls, and unlocks
itself when it must.
"""

import csv
import io
import random
from typing import NamedTuple

BOXES = {"test": "Private test sentences", "notes": "Notes"}


class HandIn(NamedTuple):
    student: int
    order: int  # among that student's
    name: str
    answer: str
    link: str


def class_work(open_lab, assignment):
    """Each student hands in twice, and one corrects their name between."""
    works = []
    for number, names in enumerate([("Ana", "Ana"), ("Dna Fox", "Dan Fox"), ("José", "José")]):
        student = open_lab(assignment.partition("#")[2]).sign_in(names[0])
        for order, name in enumerate(names):
            student.do("open_dialog", name="name").change("Your name", name)
            student.do("correct_name", pin="2468").change("Your answer", f"answer {order}")
            link = student.do("finish_hand_in").find("input", "dialog")[0][1]["value"]
            works.append(HandIn(number, order, name, f"answer {order}", link))
    return works


def rows_in(content):
    """Of the downloaded table."""
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return [(row["Name"], row["Answer"], int(row["Earlier hand-ins"])) for row in rows]


class Knowledge:
    """Hand-ins, and everything said as (when, about, value). The latest word on a thing holds."""

    def __init__(self, hand_ins=(), said=()):
        self.hand_ins, self.said = set(hand_ins), set(said)

    def copy(self):
        return Knowledge(self.hand_ins, self.said)

    def take(self, other):
        self.hand_ins |= other.hand_ins
        self.said |= other.said

    def latest(self, about, default):
        return max(((when, v) for when, a, v in self.said if a == about), default=(0, default))[1]

    def rows(self, *, removed):
        rows = {}
        for work in sorted(self.hand_ins):
            if self.latest(work.link, False) == removed:
                rows.setdefault(work.student, []).append(work)
        return list(rows.values())

    def table(self):
        return sorted((r[-1].name, r[-1].answer, len(r) - 1) for r in self.rows(removed=False))


def play(seed, steps, computers, hand_ins, first_file, test, notes):
    """Both computers have opened `first_file`. Returns the kinds of step that were taken."""
    draw, taken = random.Random(seed), set()
    known, files = [Knowledge(), Knowledge()], [(first_file, Knowledge())]
    kinds = ["paste"] * 3 + ["remove", "put back", "test", "notes", "save", "open", "open"]
    kinds += ["reload", "lesson", "restart", "try"]
    for now in range(1, steps + 1):
        place, kind, undoes = draw.randrange(2), draw.choice(kinds), draw.random() < 0.4
        here, tab = known[place], computers[place].tab(draw.randrange(2))
        rows = here.rows(removed=kind == "put back")
        if kind == "paste":
            works = draw.choices(hand_ins, k=draw.randint(1, 4))
            tab.paste("\n".join(work.link for work in works))
            here.hand_ins |= set(works)
        elif kind in ("remove", "put back"):
            if not rows:
                continue
            row = draw.choice(rows)
            (tab.remove if kind == "remove" else tab.put_back)(row[-1].name, undoes)
            here.said |= {(now, work.link, (kind == "remove") != undoes) for work in row}
        elif kind in ("test", "notes"):
            text, before = f"happy: {kind} {now}\nsad: no", {"test": test, "notes": notes}[kind]
            tab.write(kind, text, undoes)
            here.said.add((now, kind, here.latest(kind, before) if undoes else text))
        elif kind == "save":
            files.append((tab.save(f"file-{now}.json"), here.copy()))
        elif kind == "open":
            path, filed = draw.choice(files[-3:])
            tab.open(path)
            here.take(filed)
        elif kind == "restart":
            computers[place].restart()
        else:
            tab.wander(kind)
        taken.add(kind)
        shown = computers[place].tab(draw.randrange(2))
        assert sorted(shown.table()) == here.table(), (now, kind)
        assert shown.private() == (here.latest("test", test), here.latest("notes", notes)), (
            now,
            kind,
        )
    return taken
