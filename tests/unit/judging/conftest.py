import random

import pytest
from msgspec.structs import replace

from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment.edits import from_sentences
from logitlab.reading.table import Table


@pytest.fixture(scope="session")
def make_rows():
    """Distinct (sentence, label) rows whose words lean towards their label, with some noise."""

    def make(count, labels=("ham", "spam"), seed=0, weights=None):
        chance, rows = random.Random(seed), {}
        while len(rows) < count:
            (label,) = chance.choices(labels, weights)
            leaning = label if chance.random() < 0.85 else chance.choice(labels)
            own = [f"w{labels.index(leaning)}x{n}" for n in range(6)]
            words = chance.choices(own + [f"any{n}" for n in range(12)], k=chance.randint(3, 7))
            rows.setdefault(" ".join(words), label)
        return list(rows.items())

    return make


@pytest.fixture(scope="session")
def study_of():
    """Train on (sentence, label) rows, with any of an experiment's fields changed."""

    def study(rows, **fields):
        texts, labels = zip(*rows, strict=True)
        experiment = replace(from_sentences(Table.of(texts, labels)), **fields)
        return finish(study_experiment(experiment, Memo()))

    return study
