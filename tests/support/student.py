"""Someone who reads a lesson in one language, and works its controls."""

import re
from collections import Counter

from msgspec.structs import replace
from scipy.special import expit
from sklearn.metrics import confusion_matrix, log_loss

from logitlab.analysis.study import count_new
from logitlab.base.language import current_language, speaking
from logitlab.base.messages import say
from logitlab.base.work import finish
from logitlab.views.lessons import written_out


def prose_of(experiment):
    brief = written_out(experiment).brief
    return "\n".join([brief.text, brief.try_this, brief.question, brief.answer])


def local(number):
    """A number that Python has printed, as the page prints it."""
    return str(number).replace(".", current_language().decimal_mark)


def numbers_in(text):
    return Counter(re.findall(r"\d+(?:[.,]\d+)?", text))


class Student:
    """`told` is the prose as it is shown. `prose` is the same lesson, with the language's own
    sentences, put into English: claims are checked there, and `told` must have the same numbers.
    """

    def __init__(self, lab):
        language = current_language()
        data = {key: forms for key, forms in language.messages.items() if key.startswith("lesson ")}
        self.lab, self.told = lab, prose_of(lab.experiment)
        with speaking(replace(language, messages=data, decimal_mark=".", thousands_mark=",")):
            self.prose = self.unchecked = prose_of(lab.experiment)
        for english, told in zip(self.prose.split("\n"), self.told.split("\n"), strict=True):
            assert numbers_in(local(english)) <= numbers_in(told), told
            assert all(word in told for word in re.findall("aack|beep", english)), told

    def reads(self, *phrases):
        for phrase in phrases:
            assert phrase in self.prose
            self.unchecked = self.unchecked.replace(phrase, "")

    def unchecked_numbers(self):
        return re.findall(r".{0,20}\d.{0,20}", self.unchecked)

    def named(self, control):
        """The words of a control, given by message id, that the lesson names in those words."""
        assert say(control) in self.told
        return say(control)

    def move(self, name, value):
        """Use a slider that has a name but no label element."""
        (slider,) = (node for node in self.lab.find("input") if node[1].get("aria-label") == name)
        self.lab.use(slider, value=str(value))

    def play_to_the_end(self):
        self.lab.set("display.speed", "fast").press(self.named("Play"))
        while self.lab.playing:
            self.lab.do("tick", seconds=0.1)

    def weight(self, word):
        """What the word adds to the second label's score."""
        study = self.lab.study
        score = study.classifier.scores(finish(count_new([word], study.data)))
        return (score - study.classifier.bias).item()

    def chances(self):
        """Of the second label, for each scored sentence."""
        return [shares[self.lab.study.classes[1]] for shares in self.lab.probabilities()]

    def mean_loss(self):
        study = self.lab.study
        return log_loss(study.data.train.labels, expit(study.fit.train_scores[:, 0]))

    def mistakes(self):
        study = self.lab.study
        return int((study.decide(study.fit.train_scores) != study.data.train.labels).sum())

    def confusion(self):
        """Of the test sentences: right noes, false alarms, misses, right yeses."""
        study = self.lab.study
        given = study.decide(study.fit.test_scores)
        return confusion_matrix(study.data.test.labels, given).ravel().tolist()

    def rows(self, region):
        """A region's table rows, each under the words of its first cell."""
        lab = self.lab
        cells = [[lab.words(cell) for cell in row[2]] for row in lab.find("tr", region)]
        return {first: rest for first, *rest in reversed(cells)}
