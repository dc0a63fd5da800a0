"""The experiment's rows to score, with their scores."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Data
from logitlab.analysis.explaining.ranking import largest
from logitlab.analysis.scoring.answers import Answers, answers_for
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import Message, message, say
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.features.columns import is_missing
from logitlab.features.combined import number_faults, sources_of
from logitlab.features.meaning.encoder import why_too_many
from logitlab.features.meaning.encoders import WIDTH
from logitlab.features.parsed import Parsed, describe, measured_columns, named_columns, parse
from logitlab.model import Classifier, Indices, Matrix, SparseRows, compute_scores
from logitlab.reading.table import Table

MAX_SCORES = 40_000_000  # rows times labels
DECIDING_WORDS = 3
MAX_LEFT_OUT_ROWS = 100  # leaving each word out takes a dozen times as long as scoring
NEAREST = 2


class Scored(Struct, frozen=True, eq=False):
    """Row i of `features`, `scores` and `answers` is the table's row `rows[i]`.

    The other rows are empty, and get no answer.
    """

    parsed: Parsed
    rows: Indices
    features: SparseRows
    scores: Matrix
    answers: Answers
    faults: dict[int, Message]  # by row, why it has no answer

    @property
    def empty(self) -> int:
        return len(self.table) - len(self.rows) - len(self.faults)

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
    if study.experiment.reads_meaning and (reason := why_too_many(table.texts)):
        return reason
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
    rules, table = study.experiment.words.rules, Table() if why_not_scored(study, table) else table
    parsed = yield from memo.run(
        "scored words", (table, rules), say("Scoring"), lambda: parse(table, rules)
    )
    return (yield from _scored(study, parsed, memo, "scored"))


def score_own_rows(study: Study, memo: Memo) -> Work[Scored]:
    """The table that it learns from, labelled or not."""
    return _scored(study, study.data.train.parsed, memo, "own")


def _scored(study: Study, parsed: Parsed, memo: Memo, stage: str) -> Work[Scored]:
    data, fit, doing = study.data, study.fit, say("Scoring")

    def scoring() -> Work[Scored]:
        scores = yield from compute_scores(fit.classifier, features)
        return Scored(
            parsed,
            rows,
            features,
            scores,
            (yield from answers_for(study, features, scores)),
            faults,
        )

    rows, features, faults = yield from memo.run(
        f"{stage} features", (parsed, data), doing, lambda: _features(parsed, data)
    )
    inputs = (features, fit, study.experiment.threshold)
    return (yield from memo.run(f"{stage} scores", inputs, doing, scoring))


def _features(parsed: Parsed, data: Data) -> Work[tuple[Indices, SparseRows, dict[int, Message]]]:
    if sources := sources_of(data.train.source):
        is_filled = np.zeros(len(parsed.table), bool)
        for done, (name, role) in enumerate(sources):
            yield done / len(sources)
            is_filled |= _has_text(parsed) if role == "text" else ~is_missing(parsed, name, role)
    else:
        is_filled = _has_text(parsed)
    faults = number_faults(parsed, sources)
    is_filled[list(faults)] = False
    rows = np.flatnonzero(is_filled)
    return rows, (yield from data.featurizer.transform(parsed, rows)), faults


def _has_text(parsed: Parsed) -> Mask:
    texts = parsed.table.texts
    return np.fromiter(map(bool, map(str.strip, texts)), bool, len(texts))


def why_no_deciding_words(study: Study, scored: Scored) -> Message | None:
    if study.data.featurizer.adds_up or len(scored) <= MAX_LEFT_OUT_ROWS:
        return None
    return message(
        "Meaning finds the deciding words by leaving each word out, which is slow, so they are "
        "given only for up to {limit} rows.",
        limit=MAX_LEFT_OUT_ROWS,
    )


def deciding_words(study: Study, scored: Scored, places: Indices) -> list[list[str]]:
    """For these scored rows, the terms that do most for the answer's score, strongest first."""
    weights = study.classifier.weights
    return study.data.featurizer.strongest_terms(
        scored.parsed,
        scored.rows[places],
        scored.features.take(places),
        weights * [-1, 1] if study.is_binary else weights,
        scored.answers.given[places],
        DECIDING_WORDS,
    )


def nearest_in_meaning(study: Study, scored: Scored, at: int) -> Work[list[int]]:
    """The training rows whose sentences are closest to a scored one's, the closest first."""
    x = scored.features.take([at]).to_dense()[0]
    x[:-WIDTH] = 0  # the text's features come last
    closeness = yield from compute_scores(Classifier(x, 0), study.data.train.features)
    places: list[int] = largest(closeness[:, 0], NEAREST).tolist()
    return places
