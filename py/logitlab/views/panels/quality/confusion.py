"""The confusion matrix, whose cells open their sentences."""

import numpy as np

from logitlab.analysis.judging.metrics import Metrics, Side, surest
from logitlab.analysis.study import Study
from logitlab.base.messages import say, shorten
from logitlab.views.kit.controls import button, choice, setting
from logitlab.views.kit.elements import Child, Element, Node, h, hint, nodes, rich, spaced, table
from logitlab.views.kit.numbers import whole
from logitlab.views.kit.palette import class_name
from logitlab.views.panels.quality.sentences import sentence_item, sentence_list
from logitlab.views.panels.quality.wording import on_side, side_count
from logitlab.views.screen import Screen
from logitlab.workspace.actions.judging import ShowCell

GRID_CLASSES = 10
_CONFUSIONS = 9
_LISTED = 100
_LISTED_IN_PLAY = 5


def confusion_matrix(screen: Screen, side: Side, metrics: Metrics) -> list[Node]:
    """A grid or, with too many classes for one, the commonest mix-ups. Then the open cell."""
    study = screen.study
    if len(study.classes) <= GRID_CLASSES:
        overview = nodes(_grid(study, side, metrics))
    else:
        pickers = None if screen.workspace.playing else _pickers(study, metrics)
        overview = nodes(_commonest(study, metrics), pickers)
    return nodes(overview, _open_sentences(screen, side, metrics))


def _open_cell(study: Study) -> tuple[int, int] | None:
    cell, classes = study.experiment.display.cell, study.classes
    if len(cell) == 2 and cell[0] in classes and cell[1] in classes:
        return classes.index(cell[0]), classes.index(cell[1])
    return None


def _grid(study: Study, side: Side, metrics: Metrics) -> Element:
    order, classes = study.classes.listed, study.classes
    is_roomy = len(order) == 2 or len(order) * max(map(len, classes)) <= 30
    says = h("th", say("The model says"), colspan=len(order), scope="colgroup")
    head = [
        h("tr", h("th", say("Labelled"), rowspan=2, scope="col"), says),
        h("tr", [h("th", class_name(classes, given), scope="col") for given in order]),
    ]
    body = [
        h(
            "tr",
            h("th", class_name(classes, true), scope="row"),
            [h("td", _cell(study, metrics, true, given)) for given in order],
        )
        for true in order
    ]
    grid = h("table" if is_roomy else "table.crowded", h("thead", head), h("tbody", body))
    name = on_side(say("Confusion matrix"), side)
    return h("div.confusion", grid, role="group", aria_label=name, tabindex=0)


def _cell(study: Study, metrics: Metrics, true: int, given: int) -> Element:
    count, names = metrics.confusion.item(true, given), study.classes
    is_open, outcome = _open_cell(study) == (true, given), "right" if true == given else "wrong"
    share = count / max(metrics.recall(true)[1], 1)
    mark = say("right") if true == given else say("wrong")
    return button(
        [whole(count), " ", h("small", mark) if len(names) <= 3 else None],
        ShowCell() if is_open else ShowCell(true=names[true], given=names[given]),
        f"cell.{outcome if count else 'none'}",
        style={"--strength": round(share**0.5, 2)},
        aria_label=say(
            "{count} {mark}: labelled {true}, model says {given}",
            count=count,
            mark=mark,
            true=names[true],
            given=names[given],
        ),
        aria_expanded=str(is_open).lower(),
    )


def _commonest(study: Study, metrics: Metrics) -> Element:
    classes = study.classes
    rows: list[list[Child]] = [
        [class_name(classes, true), class_name(classes, given), _cell(study, metrics, true, given)]
        for true, given in metrics.confusions(_CONFUSIONS)
    ]
    if not rows:
        return hint(say("It mixes up none of these rows."))
    head = [say("Labelled"), say("The model says"), say("Times")]
    return h("div.mix-ups", table(say("Commonest mix-ups"), head, rows, text_columns=2))


def _pickers(study: Study, metrics: Metrics) -> Element:
    """The way to any cell: a row, then those of its columns that hold something."""
    classes, cell = study.classes, _open_cell(study)
    labels = [("", say("Choose…")), *((name, shorten(name, 40)) for name in classes)]
    row = choice(say("See those labelled"), ShowCell(), classes[cell[0]] if cell else "", labels)
    if cell is None:
        return h("div.fields", row)
    true, given = cell
    answers = [
        (classes[number], f"{shorten(classes[number], 40)} ({whole(count)})")
        for number, count in enumerate(metrics.confusion[true].tolist())
        if count or number in cell
    ]
    action = ShowCell(true=classes[true])
    return h(
        "div.fields", row, choice(say("where the model says"), action, classes[given], answers)
    )


def _open_sentences(screen: Screen, side: Side, metrics: Metrics) -> Element:
    study = screen.study
    cell = _open_cell(study)
    if cell is None:
        return hint(say("Press a number to see its rows."))
    true, given = cell
    rows = np.flatnonzero((metrics.labels == true) & (metrics.given == given))
    listed = surest(metrics, rows, _LISTED_IN_PLAY if screen.workspace.playing else _LISTED)
    items = [sentence_item(study, side, metrics, row) for row in listed.tolist()]
    title = rich(
        "{sentences} labelled {true} where the model says {given}",
        sentences=h("b", side_count(side, len(rows))),
        true=class_name(study.classes, true),
        given=class_name(study.classes, given),
    )
    hide = button(say("Hide"), setting("display.cell", value=[]), "quiet")
    return h(
        "div.stack",
        h("p", spaced(title, hide)),
        sentence_list(say("The cell's rows"), items) if items else None,
        hint(say("Here are the {count} it is surest of.", count=len(items)))
        if len(items) < len(rows)
        else None,
    )
