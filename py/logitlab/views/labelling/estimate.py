"""How right the model is on a sheet's other rows, and whether to go on labelling."""

from logitlab.analysis.judging.estimate import FEWEST_TESTS, estimate, trend
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.views.kit.elements import Element, Node, h, hint, rich, spaced
from logitlab.views.kit.numbers import exact_percent
from logitlab.views.screen import Screen


def estimate_line(study: Study) -> Element | None:
    found = estimate(study)
    if found.tested < FEWEST_TESTS:
        return None
    low, high = found.range
    words = rich(
        "About {share} right on rows that it has not seen, and very likely between {low} and "
        "{high}.",
        share=h("b", _rounded(found.share)),
        low=_rounded(low),
        high=_rounded(high),
    )
    return h("p", words)


def labelling_report(screen: Screen) -> Work[list[Node]]:
    study = screen.study
    if (line := estimate_line(study)) is None:
        return [hint(say("Label about 30 rows, and this will say how often the model is right."))]
    found = yield from trend(study, screen.memo)
    half = _rounded(found.with_half)
    verdicts = {
        "helping": say(
            "More labels are still helping: with half as many it got {share}.", share=half
        ),
        "levelling": say(
            "More labels add little now: with half as many it got {share}.", share=half
        ),
        "unclear": say("It is too early to tell whether more labels are helping."),
    }
    basis = say(
        "That is from {count} of your labels, kept back as a test.", count=estimate(study).tested
    )
    return [line, hint(spaced(basis, verdicts[found.verdict]))]


def _rounded(share: float) -> str:
    return exact_percent(round(share, 2))
