"""A scored sentence's line about the words that would change its answer."""

from logitlab.analysis.explaining.flip import fewest_to_flip
from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.study import Study
from logitlab.views.kit.elements import Node, hint, nodes, quoted
from logitlab.views.panels.quality.wording import plain_name

_LISTED = 5


def flip_line(sentence: str, study: Study) -> list[Node]:
    """Nothing where no removal is known to change the answer."""
    flip = fewest_to_flip(sentence, study)
    if flip is None:
        return []
    names: list[Node] = [quoted(word, 30) for word in flip.words[:_LISTED]]
    if len(flip.words) > _LISTED:
        names[-1] = f"{len(flip.words) - _LISTED + 1:,} more words"
    listed = [piece for name in names[:-1] for piece in (name, ", ")][:-1]
    if tied := tied_classes(flip.scores, study.experiment.threshold):
        others = "others" if len(tied) > 2 else plain_name(study, tied[1])
        outcome = nodes("be a tie between ", plain_name(study, tied[0]), " and ", others)
    else:
        outcome = nodes("say ", plain_name(study, int(study.decide(flip.scores[None])[0])))
    ending = "." if flip.is_fewest else ". Fewer words might do."
    last = nodes(" and " if listed else None, names[-1])
    return [hint("Without ", listed, last, " it would ", outcome, ending)]
