"""An experiment's data and settings, spelled as Python literals."""

from collections.abc import Iterable

import numpy as np

from logitlab.analysis.study import Study, count_new, descent_plan
from logitlab.base.work import Work
from logitlab.features.words import STOP_WORDS
from logitlab.features.words.unicode_ranges import LETTERS, MARKS
from logitlab.model import compute_scores, probabilities
from logitlab.views.kit.palette import COLOURS

_CHECKED = 10  # sentences whose probabilities the notebook compares with the page's
_CHARACTERS_A_BATCH = 200_000
_WORDS_A_LINE = 10


def literals(study: Study) -> Work[dict[str, str]]:
    """What each `{{name}}` of the cells stands for."""
    experiment, data = study.experiment, study.data
    words, training, by_hand = experiment.words, experiment.training, experiment.by_hand
    step = study.stepping.step if study.stepping else 0
    stop_words = sorted(STOP_WORDS[words.stop_list])
    plain = {
        "classes": list(study.classes),
        "pairs": words.pairs,
        "presence": words.presence,
        "tfidf": words.tfidf,
        "balanced": experiment.balanced,
        "min_count": words.min_count,
        "max_words": words.max_words or None,
        "only": list(words.only),
        "c": experiment.c,
        "threshold": experiment.threshold,
        "focus": study.focus,
        "steps": step,
        "batch": training.batch,
        "rate": training.rate,
        "penalised": training.penalised,
        "order_seed": training.order_seed,
        "start_seed": training.start_seed,
        "picks": {at: row for at, row in descent_plan(experiment, data).picks if at < step},
        "hand_bias": by_hand.bias if by_hand else None,
        "colours": list(COLOURS),
    }
    values = {name: repr(value) for name, value in plain.items()}
    values["letters"], values["marks"] = f'"""{LETTERS}"""', f'"""{MARKS}"""'
    values["stop_words"] = _wrapped(stop_words)
    values["to_score"] = yield from _listed(experiment.lines_to_score)
    values["hand_weights"] = yield from _listed(by_hand.words.items() if by_hand else ())
    for name, part in (("train", data.train), ("test", data.test)):
        labels = map(study.classes.__getitem__, part.labels.tolist())
        values[name] = yield from _listed(
            zip(labels, map(part.text, range(len(part))), strict=True)
        )
    values["on_the_page"] = yield from _page_probabilities(study)
    return values


def _page_probabilities(study: Study) -> Work[str]:
    train = study.data.train
    spread = np.arange(0, len(train), max(len(train) // _CHECKED, 1))[:_CHECKED].tolist()
    texts = [*study.experiment.lines_to_score[:_CHECKED], *map(train.text, spread)][:_CHECKED]
    features = yield from count_new(texts, study.data)
    scores = yield from compute_scores(study.classifier, features)
    return (yield from _listed(zip(texts, probabilities(scores).round(9).tolist(), strict=True)))


def _listed(items: Iterable[object]) -> Work[str]:
    """A list with an item a line. `repr` escapes quotes, line breaks and invisible characters."""
    lines, characters = [], 0
    for item in items:
        lines.append(f"    {item!r},\n")
        characters += len(lines[-1]) + 100
        if characters > _CHARACTERS_A_BATCH:
            characters = 0
            yield 0.5
    return f"[\n{''.join(lines)}]" if lines else "[]"


def _wrapped(words: list[str]) -> str:
    rows = (words[first : first + _WORDS_A_LINE] for first in range(0, len(words), _WORDS_A_LINE))
    lines = "".join(f"    {', '.join(map(repr, row))},\n" for row in rows)
    return f"{{\n{lines}}}" if words else "set()"
