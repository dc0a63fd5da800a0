"""Giving and changing labels in the table itself, by pointer or by key."""

from logitlab.base.messages import say
from logitlab.experiment.labelling import fixed_labels, usable_labels
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, h, rich, spaced
from logitlab.views.labelling.buttons import label_box, label_name
from logitlab.views.screen import Screen
from logitlab.workspace.actions.labelling import LabelRow
from logitlab.workspace.actions.scoring import OpenLabel

_DIGITS = "123456789"
_AGREE = "+"
_BUTTONS = 12


def label_cell(screen: Screen, row: int, answer: int) -> Element:
    """`keys` are the actions that a key sends while the cell has the focus."""
    study, table = screen.study, screen.experiment.table
    row_id, label = table.row_ids[row], table.labels[row]
    is_open = screen.workspace.browsing.editing == row_id
    labels = _keyed(screen) | {_AGREE: study.classes[answer]}
    press = button(
        label_name(study.classes, label) if label else say("Choose"),
        OpenLabel(None if is_open else row_id),
        "given" if label else "lacking",
        aria_expanded=str(is_open).lower(),
        keys={key: LabelRow(row_id, one) for key, one in labels.items()},
        data_column="label",
        data_focus="",
    )
    return h("td.label", press)


def label_choices(screen: Screen, row: int, shares: list[float]) -> Element | None:
    """Of many labels, the likeliest have buttons, and the box finds the others."""
    experiment, classes = screen.experiment, screen.study.classes
    row_id, labels = (
        experiment.table.row_ids[row],
        list(screen.workspace.round.in_order(usable_labels(experiment))),
    )
    if screen.workspace.browsing.editing != row_id:
        return None
    if is_many := len(labels) > _BUTTONS:
        labels = sorted(classes, key=lambda label: -shares[classes.index(label)])[:_BUTTONS]
    buttons = [
        button(label_name(classes, label), LabelRow(row_id, label), "small", takes_focus=not place)
        for place, label in enumerate(labels)
    ]
    name = say("Type a label") if is_many else say("Type a new label")
    box = label_box("row-label", LabelRow(row_id), name, say("Label it"))
    has_box = is_many or not fixed_labels(experiment)
    return h(
        "div.row.labels",
        buttons,
        box if has_box else None,
        role="group",
        aria_label=say("Its label"),
    )


def keys_hint(screen: Screen) -> Element:
    moving = rich(
        "In the labels' column, {up} and {down} move, and {plus} agrees with the model.",
        up=h("kbd", "↑"),
        down=h("kbd", "↓"),
        plus=h("kbd", _AGREE),
    )
    keyed = _keyed(screen).items()
    keys = [h("span", h("kbd", key), " ", h("bdi", label)) for key, label in keyed]
    return h("p.hint.keys", spaced(moving, *keys))


def _keyed(screen: Screen) -> dict[str, str]:
    """As in “Label next”. Labels that are digits are their own keys."""
    labels = screen.workspace.round.in_order(usable_labels(screen.experiment))
    if set(labels) <= {"0", *_DIGITS}:
        return {label: label for label in sorted(labels)}
    return dict(zip(_DIGITS, labels, strict=False)) if len(labels) <= len(_DIGITS) else {}
