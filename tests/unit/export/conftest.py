from random import Random

import pytest
from msgspec.structs import replace

from logitlab.experiment import edits, file
from logitlab.reading.table import Table

COMMON = ["the", "a", "is", "not", "very", "it", "café", "don't", ":)", "🙂", "猫が"]


@pytest.fixture
def made_up():
    """Make an experiment of seeded sentences, in which each label has some words of its own."""

    def make(labels, count, **fields):
        draw = Random(count)
        rows = []
        for row in range(count):
            number = row % len(labels)
            own = [f"w{number}x{i}" for i in range(6)] + [f"w{(number + 1) % len(labels)}x0"]
            rows.append(
                (" ".join(draw.choices(own + COMMON, k=draw.randint(1, 9))), labels[number])
            )
        experiment = edits.from_sentences(Table.of(*map(tuple, zip(*rows, strict=True))))
        to_score = "w0x1 is not w1x2 w0x1\nThe CAFÉ 🙂 w0x0 w1x0\nnothing known"
        return replace(experiment, **{"to_score": Table.of_lines(to_score)} | fields)

    return make


@pytest.fixture
def save(tmp_path):
    """Write an experiment to a file, and give its path."""

    def write(experiment, name="saved"):
        path = tmp_path / f"{name}{file.SUFFIX}"
        path.write_bytes(file.to_bytes(experiment))
        return path

    return write
