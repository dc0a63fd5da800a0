"""The vectors that sentence-transformers gives `SENTENCES`, with the model as it was published.

To make them again, in an environment that also has sentence-transformers:

    python tests/support/published_vectors.py
"""

import base64
import json
from importlib.metadata import version
from pathlib import Path

import numpy as np

from logitlab.site.meaning.pins import MODEL, REVISION

FILE = Path(__file__).with_suffix(".json")


def published_model():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MODEL, revision=REVISION, device="cpu", token=False)


def published_vectors():
    """By sentence, at length 1."""
    stored = json.loads(FILE.read_text(encoding="utf-8"))["vectors"]
    rows = np.array([np.frombuffer(base64.b64decode(row), np.int8) for row in stored.values()])
    return dict(zip(stored, rows / np.linalg.norm(rows, axis=1, keepdims=True), strict=True))


def main():
    """A byte for each number keeps a vector's direction to a cosine of 0.9996."""
    from many_scripts import SENTENCES  # beside this script

    vectors = published_model().encode(list(SENTENCES))
    rows = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    libraries = ("sentence-transformers", "transformers", "tokenizers", "torch")
    stored = {
        "made_with": {name: version(name) for name in libraries},
        "vectors": {
            sentence: base64.b64encode(row).decode()
            for sentence, row in zip(SENTENCES, rows, strict=True)
        },
    }
    FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
