"""`logitlab.load`: the page's model in someone's own program."""

from collections.abc import Iterable

from logitlab.analysis.scoring.saved_model import Asked, by_label, scores_for
from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.commands.source import Source, load_source
from logitlab.features.meaning.encoder import Encoder, using
from logitlab.model import Matrix
from logitlab.reading import Choices
from logitlab.site.meaning.native import NativeNetwork
from logitlab.site.meaning.preparing import encoder_folder


class Model:
    """A row is a sentence or, for a model of columns, a dictionary of values by column."""

    def __init__(self, source: str) -> None:
        experiment, _ = load_source(Source(source, Choices()), may_be_model=True)
        self.labels = experiment.classes
        self._encoder = Encoder(NativeNetwork(encoder_folder))
        with using(self._encoder):
            self._study = finish(study_experiment(experiment, Memo()))

    def probabilities(self, rows: Iterable[Asked]) -> list[dict[str, float]]:
        """For each row, the probability of each label."""
        return by_label(self._study, self._scores(rows))

    def predict(self, rows: Iterable[Asked]) -> list[str]:
        """For each row, the label that the model gives it, at its threshold."""
        return [self.labels[number] for number in self._study.decide(self._scores(rows)).tolist()]

    def _scores(self, rows: Iterable[Asked]) -> Matrix:
        if isinstance(rows, str):
            raise TypeError("Give a list of sentences, even if there is only one.")
        with using(self._encoder):
            return finish(scores_for(self._study, list(rows)))
