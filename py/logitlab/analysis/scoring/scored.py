"""The experiment's rows to score, with their scores."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Data
from logitlab.analysis.scoring.answers import Answers, answers_for
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.features.columns import is_missing
from logitlab.features.combined import sources_of
from logitlab.features.parsed import Parsed, describe, measured_columns, named_columns, parse
from logitlab.model import Indices, Matrix, SparseRows, compute_scores
from logitlab.reading.table import Table

MAX_SCORES = 40_000_000  # rows times labels
DECIDING_WORDS = 3


class Scored(Struct, frozen=True, eq=False):
    """Row i of `features`, `scores` and `answers` is the table's row `rows[i]`.

    The other rows are empty, and get no answer.
    """

    parsed: Parsed
    rows: Indices
    features: SparseRows
    scores: Matrix
    answers: Answers

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def table(self) -> Table:
        return self.parsed.table

    def text(self, i: int) -> str:
        return describe(self.table, int(self.rows[i])).strip()


def why_not_scored(study: Study, table: Table) -> Message | None:
    names = {name.casefold() for name in named_columns(table)}
    lacking = [n for n in measured_columns(study.experiment.table) if n.casefold() not in names]
    if table and lacking:
        return message(
            "The rows to score lack these columns, which the model reads: {names}. Paste or open "
            "a table with the same headings as the training data.",
            names=tuple(lacking),
        )
    most = MAX_SCORES // len(study.classes)
    if len(table) <= most:
        return None
    return message(
        "With {labels} labels, up to {limit} rows can be scored at a time, and these are {rows}. "
        "Split them into smaller files.",
        labels=len(study.classes),
        limit=most,
        rows=len(table),
    )


def score_rows(study: Study, table: Table, memo: Memo) -> Work[Scored]:
    """No row is scored where `why_not_scored` has a reason."""
    data, fit, rules, doing = study.data, study.fit, study.experiment.words.rules, say("Scoring")
    table = Table() if why_not_scored(study, table) else table

    def scoring() -> Work[Scored]:
        scores = yield from compute_scores(fit.classifier, features)
        return Scored(parsed, rows, features, scores, (yield from answers_for(study, scores)))

    parsed = yield from memo.run("scored words", (table, rules), doing, lambda: parse(table, rules))
    rows, features = yield from memo.run(
        "scored features", (parsed, data), doing, lambda: _features(parsed, data)
    )
    inputs = (features, fit, study.experiment.threshold)
    return (yield from memo.run("scored scores", inputs, doing, scoring))


def _features(parsed: Parsed, data: Data) -> Work[tuple[Indices, SparseRows]]:
    if sources := sources_of(data.train.source):
        is_filled = np.zeros(len(parsed.table), bool)
        for name, role in sources:
            is_filled |= _has_text(parsed) if role == "text" else ~is_missing(parsed, name, role)
    else:
        is_filled = _has_text(parsed)
    rows = np.flatnonzero(is_filled)
    return rows, (yield from data.featurizer.transform(parsed, rows))


def _has_text(parsed: Parsed) -> Mask:
    texts = parsed.table.texts
    return np.fromiter(map(bool, map(str.strip, texts)), bool, len(texts))


def deciding_words(study: Study, scored: Scored, places: Indices) -> list[list[str]]:
    """For these scored rows, the features that add most to the answer's score, strongest first."""
    x, weights = scored.features.take(places), study.classifier.weights
    given = scored.answers.given[places].repeat(x.lengths)
    pulls = (
        weights[x.columns, 0] * (2 * given - 1) if study.is_binary else weights[x.columns, given]
    )
    pulls = pulls * x.values
    owners = np.arange(len(places)).repeat(x.lengths)
    order = np.lexsort((-pulls, owners))
    ranks = np.arange(len(order)) - x.starts[owners]
    kept = order[(ranks < DECIDING_WORDS) & (pulls[order] > 0)]
    names = study.data.featurizer.names
    found: list[list[str]] = [[] for _ in places]
    for owner, column in zip(owners[kept].tolist(), x.columns[kept].tolist(), strict=True):
        found[owner].append(names[column])
    return found
