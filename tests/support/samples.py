"""Small seeded data for tests, and scikit-learn's answer for it."""

import random

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from logitlab.features.words import split_words

PETS = """\
cat: It purrs on the warm sofa
dog: It barks at the post van
cat: It naps on the sofa all day
dog: It fetches a muddy stick
cat: It chases a ball of wool
dog: It chases the ball and barks"""


def made_up_rows(count, n_classes, seed=0, vocabulary=60):
    """(sentence, label) pairs in which each label favours some of the words, but not always."""
    rng = random.Random(seed)
    words = [f"w{number}x" for number in range(vocabulary)]
    rows = []
    for row in range(count):
        label = row % n_classes
        weights = [4 if number % n_classes == label else 1 for number in range(vocabulary)]
        rows.append((" ".join(rng.choices(words, weights, k=rng.randint(2, 9))), f"kind{label}"))
    return rows


def as_lines(rows):
    return "\n".join(f"{text}\t{label}" for text, label in rows)


def reference_probabilities(rows, sentences, c=1.0):
    """What a fully converged scikit-learn gives each sentence, by label, on our words."""
    texts, labels = zip(*rows, strict=True)
    counter = CountVectorizer(analyzer=split_words)
    model = LogisticRegression(C=c, tol=1e-12, max_iter=10_000, solver="newton-cg")
    model.fit(counter.fit_transform(texts), labels)
    shares = model.predict_proba(counter.transform(sentences)).tolist()
    return [dict(zip(model.classes_.tolist(), row, strict=True)) for row in shares]
