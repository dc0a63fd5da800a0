"""A scored sentence's line about the words that would change its answer."""

from logitlab.analysis.explaining.flip import fewest_to_flip
from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.study import Study
from logitlab.base.messages import say, say_n
from logitlab.views.kit.elements import Node, hint, listed_nodes, quoted, rich, spaced
from logitlab.views.panels.quality.wording import plain_name

_LISTED = 5


def flip_line(sentence: str, study: Study) -> list[Node]:
    """Nothing where no removal is known to change the answer."""
    flip = fewest_to_flip(sentence, study)
    if flip is None:
        return []
    names: list[Node] = [quoted(word, 30) for word in flip.words[:_LISTED]]
    if len(flip.words) > _LISTED:
        names[-1] = say_n("{n} more word", "{n} more words", len(flip.words) - _LISTED + 1)
    words = listed_nodes(names)
    if tied := tied_classes(flip.scores, study.experiment.threshold):
        labels: list[Node] = [plain_name(study, number) for number in tied[:2]]
        if len(tied) > 2:
            labels[1] = say_n("{n} other", "{n} others", len(tied) - 1)
        outcome = rich(
            "Without {words} it would be a tie between {labels}.",
            words=words,
            labels=listed_nodes(labels),
        )
    else:
        label = plain_name(study, int(study.decide(flip.scores[None])[0]))
        outcome = rich("Without {words} it would say {label}.", words=words, label=label)
    return [hint(spaced(outcome, None if flip.is_fewest else say("Fewer words might do.")))]
