"""Lists of judged sentences, whose labels can be put right on the spot."""

import math

from msgspec.structs import replace

from logitlab.analysis.judging.metrics import Metrics, Side
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, h, hint, rich
from logitlab.views.kit.numbers import percent
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.quality.wording import plain_name
from logitlab.workspace.actions.judging import RelabelTest
from logitlab.workspace.actions.labelling import ChooseLabel
from logitlab.workspace.actions.sentences import Relabel


def sentence_item(
    study: Study, side: Side, metrics: Metrics, row: int, *, any_label: bool = False
) -> Element:
    """A sentence, its label and the model's answer. `any_label` offers the other labels too."""
    part = study.data.test if side == "test" else study.data.train
    label, given = int(metrics.labels[row]), int(metrics.given[row])
    kind = RelabelTest if side == "test" and study.data.has_test_file else Relabel
    relabel = kind(row=int(part.rows[row]))
    fixes = []
    if given != label:
        agree = replace(relabel, label=study.classes[given])
        fixes.append(
            button(rich("Relabel as {label}", label=plain_name(study, given)), agree, "small")
        )
    if any_label and not study.is_binary:
        fixes.append(button(say("Another label…"), ChooseLabel(relabel), "small"))
    true, says = class_name(study.classes, label), class_name(study.classes, given)
    sure = percent(math.exp(-metrics.doubts[row]))
    account = hint(
        rich(
            "Test row labelled {true}; the model says {given}, {percent}.",
            true=true,
            given=says,
            percent=sure,
        )
        if side == "test"
        else rich(
            "Training row labelled {true}; the model says {given}, {percent}.",
            true=true,
            given=says,
            percent=sure,
        )
    )
    sentence = h("p", h("bdi", shorten(part.text(row), 400)))
    return h("li", h("div", sentence, account), h("div.row", fixes))


def sentence_list(name: str, items: list[Element]) -> Element:
    """It scrolls when it is long."""
    return h("ul.judged", items, aria_label=name, tabindex=0)
