"""The test result in one line, for under the main picture."""

from logitlab.analysis.judging.metrics import answers_of, baseline
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Node, h, nodes, rich, spaced
from logitlab.views.kit.numbers import some_of
from logitlab.views.labelling.estimate import estimate_line
from logitlab.views.panels.quality.wording import plain_name
from logitlab.views.screen import chosen_panels


def headline(study: Study) -> list[Node]:
    """Nothing without test sentences; no button where there are no tabs to open."""
    if not len(study.data.test):
        return []
    if study.experiment.held_out.fixed and not all(study.experiment.table.labels):
        return nodes(estimate_line(study))
    answers = answers_of(study, "test")
    label, guessed = baseline(study, answers.labels)
    opening = setting("display.tab", value="quality")
    more = button(say("More"), opening, "quiet", aria_label=say("More about the test"))
    line = rich(
        "Test: {result} right; always answering {label} gets {guessed}.",
        result=h("b", some_of(answers.right, len(answers))),
        label=plain_name(study, label, 16),
        guessed=guessed,
    )
    return [
        h("p.headline", spaced(line, more if chosen_panels(study.experiment) is None else None))
    ]
