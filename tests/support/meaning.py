"""A class's few sentences, and an oracle for the classifier that reads them by meaning."""

from functools import cache

from sklearn.linear_model import LogisticRegression

from logitlab.base.work import finish
from logitlab.features.meaning.encoder import Encoder
from logitlab.site.meaning.native import NativeNetwork

SENTENCES = {
    "kind": (
        "You did a wonderful job today|Thank you for helping me|I love spending time with you|"
        "Your drawing is beautiful|You are a great friend|Let me carry that for you|"
        "That was really clever|I hope you feel better soon"
    ),
    "mean": (
        "Nobody wants you here|You are so stupid|Go away and leave us alone|Your hair looks awful|"
        "I hate you|What a loser|You ruin everything|Shut up, idiot"
    ),
    "food": "Pass the salt|This soup needs more garlic|We baked bread|I am hungry for pizza",
    "music": "Turn the radio up|She sings in a choir|The drums are too loud|A new album is out",
}
FRESH = ["I'm so proud of you", "Eres horrible", "Кто-то испёк пирог 🥧"]


def rows_of(labels=2):
    return [(t, label) for label in list(SENTENCES)[:labels] for t in SENTENCES[label].split("|")]


def lines_of(labels=2):
    return "".join(f"{label}: {text}\n" for text, label in rows_of(labels))


@cache
def _native(folder):
    return Encoder(NativeNetwork(lambda: folder))


def vectors(folder, texts):
    return finish(_native(folder).vectors(list(texts))).astype(float)


def oracle(folder, rows):
    texts, labels = zip(*rows, strict=True)
    return LogisticRegression(tol=1e-10, max_iter=5000).fit(vectors(folder, texts), labels)


def expected(folder, rows, texts):
    """scikit-learn's probabilities for each text, by label."""
    model = oracle(folder, rows)
    shares = model.predict_proba(vectors(folder, texts)).tolist()
    return [dict(zip(model.classes_.tolist(), row, strict=True)) for row in shares]
