"""Pieces that several panels use."""

from msgspec.structs import replace

from logitlab.analysis.explaining.ranking import matching
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.base.work import Work
from logitlab.model import Indices
from logitlab.views.kit import palette
from logitlab.views.kit.controls import choice, setting
from logitlab.views.kit.elements import Element, h
from logitlab.views.kit.figure import figure
from logitlab.views.kit.numbers import weight_text, with_sign
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.screen import Screen

_CHOOSABLE = 200


def search_box(screen: Screen, label: str) -> Element:
    search, action = screen.experiment.display.search, setting("display.search")
    box = h("input", type="search", value=search, action=action, maxlength=200, dir="auto")
    return h("label.field", h("span", label), box, key="search")


def search_hits(screen: Screen) -> Indices:
    """The columns of the words that match the search."""
    featurizer, search = screen.study.data.featurizer, screen.experiment.display.search
    return screen.memo.keep("hits", (featurizer, search), lambda: matching(featurizer, search))


def class_picker(screen: Screen, label: str) -> Element:
    study = screen.study
    chosen = study.classes[study.focus]
    offered = [chosen] if screen.workspace.playing else study.classes
    return choice(label, setting("display.focus"), chosen, [(name, name) for name in offered])


def followed_row(study: Study) -> int:
    """The training sentence that worked examples use."""
    row = study.experiment.display.sentence
    return row if row < len(study.data.train) else 0


def sentence_picker(screen: Screen) -> Element:
    study, train, row = screen.study, screen.study.data.train, followed_row(screen.study)
    # Spread over the whole file, which may be sorted by label.
    offered = [] if screen.workspace.playing else range(0, len(train), -(-len(train) // _CHOOSABLE))
    options = [
        (i, f"{shorten(study.classes[train.labels[i]], 20)}: {shorten(train.text(i), 60)}")
        for i in sorted({row, *offered})
    ]
    return choice(say("Row to follow"), setting("display.sentence"), row, options)


def focus_score(study: Study) -> int:
    """The column of W, b and Z that belongs to the class in focus."""
    return 0 if study.is_binary else study.focus


def marked_sentence(study: Study, row: int, limit: int = 80) -> Element:
    """A training sentence after its label's marker and name."""
    train = study.data.train
    label = palette.class_name(study.classes, int(train.labels[row]))
    return h("span.labelled", label, ": ", h("bdi", shorten(train.text(row), limit)))


def main_picture_again(screen: Screen, title: str, caption: str) -> Work[Element | None]:
    """The main picture, for a panel under a tab, from where the real one is out of sight."""
    if screen.is_beside_picture:
        return None
    picture = yield from boundary_picture(screen.chart, screen.memo)
    return figure(replace(picture, title=title), caption)


def signed_weight(study: Study, value: float, places: int = 2) -> str:
    return with_sign(weight_text(value, places, of_word=study.data.is_sentences))
