"""Words against Meaning, with all else the same."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.data import prepare_data
from logitlab.analysis.judging.folds import deal_rows, fair_rows, held_scores
from logitlab.analysis.judging.metrics import Metrics, measuring
from logitlab.analysis.study import Study, best_fit
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.features.meaning.encoders import ENCODER
from logitlab.model import Indices, Matrix
from logitlab.reading.table import Table


class Comparison(Struct, frozen=True, eq=False):
    """How each did on these rows of the table."""

    table: Table
    rows: Indices
    words: Metrics
    meaning: Metrics


def compare_readers(study: Study, memo: Memo) -> Work[Comparison]:
    """On the test rows or, where there are none, by cross-validation with the same folds."""
    experiment, data = study.experiment, study.data
    tested = data.test if len(data.test) else data.train

    fair = fair_rows(experiment, tested.rows) if tested is data.train else slice(None)

    def scores_by(encoder: str) -> Work[Matrix]:
        variant = replace(experiment, words=replace(experiment.words, encoder=encoder))
        if tested is data.train:
            folds = deal_rows(variant, data, tested.rows)
            found = yield from held_scores(variant, data, tested.rows, folds, [variant.c])
            return np.asarray(found[0])
        own = memo if variant.words == experiment.words else Memo()
        fit = yield from best_fit((yield from prepare_data(variant, own)), variant.c, own)
        return fit.test_scores

    def comparing() -> Work[Comparison]:
        results = []
        for encoder in ("", experiment.words.encoder or ENCODER):
            scores = yield from scores_by(encoder)
            results.append(
                (yield from measuring(scores[fair], tested.labels[fair], experiment.threshold))
            )
        return Comparison(tested.source, tested.rows[fair], *results)

    inputs = (data, experiment.c, experiment.threshold)
    return memo.run("both readers", inputs, say("Training"), comparing)
