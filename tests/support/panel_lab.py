"""Small experiments, and ways to read a panel, for the tests of the Words and Learning tabs."""

import random

from msgspec.structs import replace
from sklearn.feature_extraction.text import CountVectorizer

from logitlab.experiment import edits, link
from logitlab.experiment.document import Display, Training, Weights
from logitlab.reading.table import Table

WORDS_PANELS = ("words", "weights", "matrices")
LEARNING_PANELS = ("descent", "sigmoid", "perceptron", "losses", "compare", "softmax")


def experiment_of(rows, **fields):
    labels, texts = zip(*rows, strict=True)
    return replace(edits.from_sentences(Table.of(texts, labels)), **fields)


def four_sentences(aack=1.0, beep=2.0, bias=-4.0, **fields):
    """The worked example: (3, 2) sad, (1, 2) happy, (0, 1) happy and (2, 0) sad."""
    counts = [("sad", 3, 2), ("happy", 1, 2), ("happy", 0, 1), ("sad", 2, 0)]
    rows = [(label, " ".join(["aack"] * a + ["beep"] * b)) for label, a, b in counts]
    by_hand = Weights((bias,), {"aack": (aack,), "beep": (beep,)})
    return experiment_of(rows, training=Training(stepwise=True, by_hand=by_hand), **fields)


def noisy_sentences(classes, size=40, seed=0, **fields):
    """Each class favours a word of its own, `cue0` and so on, among 25 that say nothing."""
    draw, rows = random.Random(seed), []
    for i in range(size):
        cue = i % classes if draw.random() < 0.85 else draw.randrange(classes)
        filler = [f"word{draw.randrange(25)}" for _ in range(draw.randint(1, 4))]
        rows.append((f"kind{i % classes}", " ".join([f"cue{cue}", *filler])))
    return experiment_of(rows, **fields)


def fragment_showing(experiment, *panels, **display):
    tab = "words" if panels[0] in WORDS_PANELS else "learning"
    return link.to_fragment(replace(experiment, display=Display(tab, panels, **display)))


def training_counts(lab):
    """(X, y, words) of the training sentences, counted by scikit-learn."""
    train, counter = lab.study.data.train, CountVectorizer()
    X = counter.fit_transform([train.text(i) for i in range(len(train))]).toarray()
    return X, train.labels, list(counter.get_feature_names_out())


def table_rows(lab, caption):
    """The body of the table with this name, as rows of strings."""
    (box,) = (n for n in lab.find("div", having="aria-label") if n[1]["aria-label"] == caption)
    rows = [node for node in lab.walk(box[2]) if node[0] == "tr"]
    return [[lab.words(cell) for cell in row[2]] for row in rows[1:]]


def control(lab, name):
    (found,) = (n for n in lab.find("input", having="aria-label") if n[1]["aria-label"] == name)
    return found


def printed_number(text):
    return float(text.replace("−", "-").replace(",", ""))
