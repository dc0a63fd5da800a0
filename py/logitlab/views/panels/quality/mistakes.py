"""The mistakes that the model is surest of, which are often mistakes in the labels."""

import numpy as np

from logitlab.analysis.judging.metrics import Metrics, Side, measure, surest
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.elements import Node, h, hint, spaced
from logitlab.views.panels.quality.sentences import sentence_item, sentence_list
from logitlab.views.panels.quality.wording import side_count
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
        easy = None if len(study.data.test) else say("It learned from them all, so that is easy.")
        return [h("p", spaced(say("It makes no mistakes on these rows."), easy))]
    found.sort(key=lambda mistake: metrics[mistake[0]].doubts[mistake[1]])
    items = [
        sentence_item(study, side, metrics[side], row, any_label=not playing)
        for side, row in found[:most]
    ]
    sides = _SIDES if len(study.data.test) else _SIDES[:1]
    tally = say("It gets {sentences} wrong.", sentences=tuple(map(side_count, sides, counts)))
    order = (
        say("Here are the {count} it is surest of.", count=most)
        if sum(counts) > most
        else say("Surest first:")
    )
    return [
        h("p", spaced(tally, order)),
        sentence_list(say("Its most confident mistakes"), items),
        hint(
            say(
                "When the model is sure and the label disagrees, the label may be the mistake. "
                "Change it only if it really is wrong: just agreeing with the model fakes a better "
                "result."
            )
        ),
    ]
