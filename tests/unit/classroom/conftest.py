import pytest

from logitlab.classroom.record.collection import collection_of
from support.driver import PASSWORD

STARTERS = (
    "happy: what a lovely day\nhappy: I love this song\nsad: I lost my keys\nsad: awful rain\n"
)
PRIVATE_TEST = (
    "happy: lovely sunshine quokka\nhappy: a warm cake\nhappy: my team won\n"
    "sad: lost in the rain\nsad: my team lost\nsad: a cold dinner\n"
)


class Room:
    """A teacher with an assignment, and as many students as a test wants."""

    starters, private_test, password = STARTERS, PRIVATE_TEST, PASSWORD

    def __init__(self, open_lab, folder):
        self.open_lab, self.folder = open_lab, folder
        self.teacher = teacher = open_lab().type(STARTERS)
        teacher.do("open_dialog", name="teach").press("Start from my 4 sentences").lock()
        teacher.change("Title", "Moods").change("Question", "Which word matters?")
        teacher.press("Next").press("Next")
        teacher.change("Private test sentences", PRIVATE_TEST)
        teacher.change("Notes", "wombat notes").press("Done")
        self.link = teacher.link()

    def open(self, link, **tab):
        return self.open_lab(link.partition("#")[2], **tab)

    def student(self, added="", **tab):
        student = self.open(self.link, **tab)
        return student.type(student.boxes["type_sentences"] + added) if added else student

    def hand_in(self, student, name, answer="lovely"):
        student.do("open_dialog", name="hand-in")
        if "Handing in as" not in student.text("dialog"):
            student.sign_in(name)
        student.change("Your answer", answer).press("Get my link or file")
        return student.find("input", "dialog")[0][1]["value"]

    def work(self, name, added="", answer="lovely"):
        return self.hand_in(self.student(added), name, answer)

    def paste(self, text):
        self.teacher.do("open_dialog", name="collect").change("The class's links", text)
        return self.teacher.press("Add to the table")

    def table(self, *columns):
        """The rows on screen: the name, and these columns by the start of their headings."""
        head, *rows = self.teacher.find("tr", "dialog") or [["tr", {}, []]]
        words = self.teacher.words
        headings = [words(cell) for cell in head[2]]
        places = [[h.startswith(c) for h in headings].index(True) for c in columns if rows]
        return [[words(row[2][0][2][0]), *(words(row[2][p]) for p in places)] for row in rows]

    def names(self):
        return [name for (name,) in self.table()]

    def row(self, name):
        """The fingerprint of the work that counts for this student."""
        table = collection_of(self.teacher.lab.context.workspace.record)
        return next(key for key, work in table.latest().items() if work.name == name)

    def save(self, name="copy.json"):
        """The teacher's file, as it is now."""
        self.teacher.do("save_teachers_copy")
        (self.folder / name).write_bytes(self.teacher.downloads.popitem()[1])
        return self.folder / name

    def come_back(self, path, storage=None):
        """The teacher opens the file in a new tab, and presses Collect."""
        self.teacher = self.open_lab(storage=storage).open(path).unlock().press("Collect work")
        return self.teacher


@pytest.fixture
def room(open_lab, tmp_path):
    return Room(open_lab, tmp_path)
