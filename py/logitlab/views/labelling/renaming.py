"""Renaming and merging labels."""

from collections import Counter

from logitlab.base.messages import say, spelled
from logitlab.experiment.labelling import usable_labels
from logitlab.experiment.looks import Classes
from logitlab.views.kit.controls import dialog
from logitlab.views.kit.elements import Node, h, hint
from logitlab.views.labelling.buttons import label_box, label_name, refusal
from logitlab.views.screen import Page
from logitlab.workspace.actions.labelling import RenameLabel


def rename_dialog(page: Page) -> list[Node]:
    experiment = page.experiment
    counts, classes = Counter(experiment.table.labels), Classes.of(experiment)
    rows = [
        h(
            "div.pair",
            h("p", label_name(classes, label), f" ({spelled(counts[label])})"),
            label_box(f"rename-{place}", RenameLabel(label), say("New name"), say("Rename")),
            role="group",
            aria_label=label,
        )
        for place, label in enumerate(usable_labels(experiment))
    ]
    return [
        dialog(
            say("Rename or merge labels"),
            hint(say("To merge two labels, give one the name of the other.")),
            h("div.renaming", rows),
            refusal(page) or h("p.done", page.workspace.dialog_message, role="status"),
        )
    ]
