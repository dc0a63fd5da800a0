"""The rules that span an experiment's fields, which types cannot state."""

from logitlab.experiment.document import Experiment, Trained


class DamagedError(Exception):
    """This is not a whole experiment; the caller knows what held it, and says so."""


def checked(experiment: Experiment) -> Experiment:
    """The experiment itself, if its fields agree. The error names the field that does not."""
    if experiment.trained:
        _check_model(experiment, experiment.trained)
    elif sorted(experiment.classes) != sorted(set(experiment.table.labels) - {""}):
        raise DamagedError("$.classes")
    if len(set(experiment.words.only)) != len(experiment.words.only):
        raise DamagedError("$.words.only")
    for weights in experiment.kept_weights:
        labels = weights.waiting_for or experiment.classes
        count = 1 if len(labels) == 2 else len(labels)
        if len(weights.learned) % 4 or any(
            len(row) != count for row in (weights.bias, *weights.words.values())
        ):
            raise DamagedError("$.weights")
    if experiment.start and checked(experiment.start).start:
        raise DamagedError("$.start.start")
    return experiment


def _check_model(model: Experiment, trained: Trained) -> None:
    if not 1 < len(model.classes) == len(set(model.classes)):
        raise DamagedError("$.classes")
    if model.table or model.test or model.brief or model.private or model.start or model.hand_in:
        raise DamagedError("$.trained")
    sizes = {len(row) for row in (trained.bias, *trained.weights)}
    if sizes != {model.score_count} or len(trained.weights) != len(set(trained.features)):
        raise DamagedError("$.trained.weights")
