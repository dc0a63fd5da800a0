"""Turn the published model into our parts."""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

from safetensors import safe_open

from logitlab.site.errors import SiteError
from logitlab.site.meaning.hub import fetch
from logitlab.site.meaning.network import network
from logitlab.site.meaning.pins import CONVERTED
from logitlab.site.meaning.progress import Report, between
from logitlab.site.meaning.vocabulary import vocabulary_parts


def convert(folder: Path, report: Report) -> None:
    print("Preparing Meaning, just this once. It needs a download of 480 MB.", file=sys.stderr)
    tokenizer = fetch("tokenizer.json", between(0, 0.02, report))
    weights = fetch("model.safetensors", between(0.02, 0.85, report))
    converting = between(0.85, 1, report)
    for done, (part, content) in enumerate(converted_parts(tokenizer, weights), 1):
        if hashlib.sha256(content).hexdigest() != CONVERTED[part]:
            raise SiteError(
                f"Converting the encoder gave a different '{part}' on this computer, so links "
                "would not keep their numbers. Install Logit Lab again in a new environment, and "
                "report this if it stays so. 'logitlab build --without-meaning' still works."
            )
        (folder / part).write_bytes(content)
        converting(done / len(CONVERTED))


def converted_parts(tokenizer: Path, weights: Path) -> Iterator[tuple[str, bytes]]:
    with safe_open(weights, "numpy") as opened:
        yield "network", network(opened.get_tensor)
        table = opened.get_tensor("embeddings.word_embeddings.weight")
    yield from vocabulary_parts(tokenizer.read_bytes(), table)
