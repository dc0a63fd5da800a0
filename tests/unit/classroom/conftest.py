import pytest

STARTERS = (
    "happy: what a lovely day\nhappy: I love this song\nsad: I lost my keys\nsad: awful rain\n"
)
PRIVATE_TEST = (
    "happy: lovely sunshine quokka\nhappy: a warm cake\nhappy: my team won\n"
    "sad: lost in the rain\nsad: my team lost\nsad: a cold dinner\n"
)


class Room:
    """A teacher with an assignment, and as many students as a test wants."""

    starters, private_test = STARTERS, PRIVATE_TEST

    def __init__(self, open_lab):
        self.open_lab = open_lab
        self.teacher = teacher = open_lab().type(STARTERS)
        teacher.do("open_dialog", name="teach").press("Start from my 4 sentences")
        teacher.change("Title", "Moods").change("Question", "Which word matters?")
        teacher.press("Next").press("Next").change("Private test sentences", PRIVATE_TEST)
        teacher.change("Notes", "wombat notes").press("Done")
        self.link = teacher.link()

    def open(self, link):
        return self.open_lab(link.partition("#")[2])

    def student(self, added=""):
        student = self.open(self.link)
        return student.type(student.boxes["type_sentences"] + added) if added else student

    def hand_in(self, student, name, answer="lovely"):
        student.press("Hand in").change("Your name", name).change("Your answer", answer)
        student.press("Get my link or file")
        return student.find("input", "dialog")[0][1]["value"]

    def work(self, name, added="", answer="lovely"):
        return self.hand_in(self.student(added), name, answer)

    def paste(self, text):
        self.teacher.do("open_dialog", name="collect").change("The class's links", text)
        return self.teacher.press("Add to the table")

    def table(self):
        """The rows on screen, each as its cells' words without the Remove button."""
        rows = self.teacher.find("tr", "dialog")[1:]
        return [[self.teacher.words(cell) for cell in row[2][:-1]] for row in rows]


@pytest.fixture
def room(open_lab):
    return Room(open_lab)
