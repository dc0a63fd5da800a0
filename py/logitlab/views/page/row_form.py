"""A small form for scoring one row of measurements."""

from logitlab.base.messages import say, shorten
from logitlab.experiment.rows.rows_to_score import form_fields, form_values
from logitlab.features.columns import Categories
from logitlab.features.combined import parts_of
from logitlab.views.kit.controls import choice
from logitlab.views.kit.elements import Element, h, hint
from logitlab.views.screen import Screen
from logitlab.workspace.actions.columns import FillIn

_MOST_FIELDS = 24
_MOST_CHOICES = 100


def row_form(screen: Screen) -> Element | None:
    """It spells the one row being scored, so it stands aside while there are more."""
    experiment, data = screen.experiment, screen.study.data
    fields = form_fields(experiment.table)
    if data.is_sentences or len(experiment.to_score) > 1 or len(fields) > _MOST_FIELDS:
        return None
    known = {p.column: p for p in parts_of(data.featurizer) if isinstance(p, Categories)}
    controls = []
    for name, value in form_values(experiment.to_score, experiment.table).items():
        label, action = h("bdi", shorten(name, 40)), FillIn(name)
        if name in known and len(choices := known[name].choices) <= _MOST_CHOICES:
            place = known[name].place_of(value)
            value = choices[place] if place >= 0 else value  # noqa: PLW2901
            options = [
                (one, shorten(one, 40) or say("missing"))
                for one in dict.fromkeys(["", *choices, value])
            ]
            controls.append(choice(label, action, value, options))
        else:
            box = h(
                "input", type="text", value=value, action=action, autocomplete="off", dir="auto"
            )
            controls.append(h("label.field", h("span", label), box))
    return h(
        "div.stack",
        h("div.fields", controls, role="group", aria_label=say("A row to score")),
        hint(say("Fill these in, or paste rows into the box.")),
        key="row form",
    )
