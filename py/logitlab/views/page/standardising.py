"""The step from a column's value to its x, with the numbers filled in."""

import math

from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.features.columns import Measure
from logitlab.features.combined import parts_of
from logitlab.features.parsed import Parsed
from logitlab.model import Vector
from logitlab.views.kit.elements import Child, Element, h, table
from logitlab.views.kit.numbers import bracketed, general, to_nearest, weight_text

_LISTED = 12


def steps_to_x(study: Study, parsed: Parsed, row: int, weights: Vector | None) -> Element | None:
    """Nothing where x is the value itself. A missing value is the mean."""
    featurizer, rows = study.data.featurizer, list[list[Child]]()
    measures = [part for part in parts_of(featurizer) if isinstance(part, Measure)]
    for measure in [m for m in measures if (m.centre, m.spread) != (0, 1)][:_LISTED]:
        value = parsed.numbers(measure.column).values.item(row)
        mean = to_nearest(measure.centre, measure.spread / 1000)
        given = mean if math.isnan(value) else general(value, 15)
        working = f"({given} − {bracketed(mean)}) / {general(measure.spread, 4)}"
        x = general(measure.x(measure.mean if math.isnan(value) else value), 3)
        rows.append([h("bdi", shorten(measure.column, 30)), h("span.may-wrap", working), x])
        if weights is not None:
            weight = weights.item(featurizer.index[measure.names[0]])
            rows[-1].append(weight_text(weight, 2, of_word=False))
    head = [say("Column"), say("(value − mean) / spread"), "x", say("Weight")]
    return table(say("From each value to its x"), head[: len(rows[0])], rows) if rows else None
