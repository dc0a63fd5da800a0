"""The test result in one line, for under the main picture."""

from logitlab.analysis.judging.metrics import answers_of, baseline
from logitlab.analysis.study import Study
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Node, h
from logitlab.views.panels.quality.wording import plain_name
from logitlab.views.screen import chosen_panels


def headline(study: Study) -> list[Node]:
    """Nothing without test sentences; no button where there are no tabs to open."""
    if not len(study.data.test):
        return []
    answers = answers_of(study, "test")
    label, guessed = baseline(study, answers.labels)
    opening = setting("display.tab", value="quality")
    more = button("More", opening, "quiet", aria_label="More about the test")
    return [
        h(
            "p.headline",
            "Test: ",
            h("b", f"{answers.right:,} of {len(answers):,}"),
            " right; always answering ",
            plain_name(study, label, 16),
            f" gets {guessed:,}. ",
            more if chosen_panels(study.experiment) is None else None,
        )
    ]
