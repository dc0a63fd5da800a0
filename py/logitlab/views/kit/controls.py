"""Buttons and fields. Each carries the action that it sends to the lab."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from logitlab.base.messages import say
from logitlab.views.kit.elements import Child, Element, h
from logitlab.views.kit.numbers import general
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.display import CloseDialog, ToggleFold
from logitlab.workspace.actions.settings import SetField, SettingValue


def setting(path: str, value: SettingValue = "") -> SetField:
    """The action that sets a field of the experiment, such as "training.rate"."""
    return SetField(path, value)


def button(label: Child, action: Action, kind: str = "", **props: object) -> Element:
    """`kind` is "primary", "quiet" (looks like a link) or "small"."""
    if action.is_once:
        props["data_once"] = ""
    return h(f"button.{kind}" if kind else "button", label, type="button", action=action, **props)


def slider(
    label: Child, action: Action, value: float, shown: str, span: tuple[float, float, float]
) -> Element:
    """A slider over `span`, (lowest, highest, step), with `shown` as its value in words."""
    low, high, step = span
    control = h(
        "input",
        type="range",
        min=low,
        max=high,
        step=step,
        value=value,
        action=action,
        aria_valuetext=shown,
    )
    return h("label.slider", h("span", label), h("span.value", shown, aria_hidden="true"), control)


def stop_slider(label: Child, path: str, value: float, stops: Sequence[float]) -> Element:
    """A slider for a setting that spans powers of ten, and so moves between `stops`."""
    action = SetField(path, stops=list(stops))
    return slider(label, action, nearest_stop(value, stops), general(value), (0, len(stops) - 1, 1))


def nearest_stop(value: float, stops: Sequence[float]) -> int:
    return min(range(len(stops)), key=lambda i: max(stops[i] / value, value / stops[i]))


def choice(
    label: Child, action: Action, value: object, options: Iterable[tuple[object, str]]
) -> Element:
    """A drop-down of (value, words). The handler gets the value as a string."""
    entries = [h("option", words, value=str(option)) for option, words in options]
    return h("label.field", h("span", label), h("select", entries, value=str(value), action=action))


def checkbox(label: Child, action: Action, *, checked: bool) -> Element:
    """The handler gets True or False."""
    control = h("input", type="checkbox", checked=checked, action=action)
    return h("label.check", control, h("span", label))


def radios(label: str, path: str, value: str, options: Mapping[str, str]) -> Element:
    """A switch for a setting, with the words for each of its values."""
    entries = [
        h(
            "label",
            h("input", type="radio", name=path, checked=one == value, action=setting(path, one)),
            h("span", words),
        )
        for one, words in options.items()
    ]
    return h("div.switch", entries, role="radiogroup", aria_label=label)


def number(label: Child, action: Action, value: float, **props: Any) -> Element:
    """A labelled `number_box`."""
    return h("label.field", h("span", label), number_box(action, value, **props))


def number_box(action: Action, value: float, *, step: float = 1, **props: Any) -> Element:
    """The handler gets what was typed. A browser's own number box would drop "−" and ","."""
    least = props.pop("min", -math.inf)
    return h(
        "input.number",
        type="text",
        role="spinbutton",
        inputmode="decimal" if least >= 0 else None,  # that keypad has no minus
        autocomplete="off",
        value=_typed(value),
        aria_valuenow=value,
        arrows=[
            _typed(round(max(value - step, least), 9)),
            _typed(round(value + step, 9)),
        ],
        action=action,
        **props,
    )


def _typed(value: float) -> str:
    return general(value, 12)


def file_button(label: str, action: Action, **props: object) -> Element:
    """The handler gets `files`, a list of {"name": ..., "path": ...}."""
    return h("label.button.file", label, h("input", type="file", action=action, **props))


def fold(name: str, title: Child, content: Child, *, is_open: bool) -> Element:
    """A section whose state travels in the link. Compute `content` only when it is open."""
    toggle = button(title, ToggleFold(name=name), "fold", aria_expanded=str(is_open).lower())
    return h("div.folding", toggle, h("div.folded", content) if is_open else None, key=name)


def dialog(
    title: str, *content: Child, wide: bool = False, closing: Action | None = None
) -> Element:
    """A modal dialog with a way out."""
    closing = closing or CloseDialog()
    close = button(say("Close"), closing, "quiet")
    return h(
        "dialog.wide" if wide else "dialog",
        h("div.dialog-head", h("h2", title, id="dialog-title"), close),
        *content,
        h("div.dialog-progress", region="progress"),
        modal=True,
        key=title,
        aria_labelledby="dialog-title",
        action=closing,
    )
