"""The mistakes that the model is surest of, which are often mistakes in the labels."""

import numpy as np

from logitlab.analysis.judging.metrics import Metrics, Side, measure, surest
from logitlab.base.work import Work
from logitlab.views.kit.elements import Node, h, hint
from logitlab.views.kit.numbers import plural
from logitlab.views.panels.quality.sentences import sentence_item, sentence_list
from logitlab.views.screen import Screen

_LISTED = 20
_LISTED_IN_PLAY = 5
_SIDES: tuple[Side, ...] = ("training", "test")


def mistakes_panel(screen: Screen) -> Work[list[Node]]:
    """Training and test sentences together: a wrong label does harm in either."""
    study, playing = screen.study, screen.workspace.playing
    most = _LISTED_IN_PLAY if playing else _LISTED
    metrics: dict[Side, Metrics] = {}
    found: list[tuple[Side, int]] = []
    counts = []
    for side in _SIDES:
        metrics[side] = judged = yield from measure(study, side, screen.memo)
        wrong = np.flatnonzero(judged.labels != judged.given)
        found += [(side, row) for row in surest(judged, wrong, most).tolist()]
        counts.append(len(wrong))
    if not found:
        tested = "" if len(study.data.test) else " It learned from them all, so that is easy."
        return [h("p", f"It makes no mistakes on these sentences.{tested}")]
    found.sort(key=lambda mistake: metrics[mistake[0]].doubts[mistake[1]])
    items = [
        sentence_item(study, side, metrics[side], row, any_label=not playing)
        for side, row in found[:most]
    ]
    tally = plural(counts[0], "training sentence")
    if len(study.data.test):
        tally += f" and {plural(counts[1], 'test sentence')}"
    listed = f"Here are the {most} it is surest of." if sum(counts) > most else "Surest first:"
    return [
        h("p", f"It gets {tally} wrong. {listed}"),
        sentence_list("The most confident mistakes", items),
        hint(
            "When the model is sure and the label disagrees, the label may be the mistake. Change "
            "it only if it really is wrong: just agreeing with the model fakes a better result."
        ),
    ]
