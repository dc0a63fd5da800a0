"""What the lessons' prose is made with."""

from functools import lru_cache

import msgspec
import numpy as np

from logitlab.analysis.study import Study, study_experiment
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import finish
from logitlab.experiment.document import Experiment
from logitlab.model import Vector, log_losses


class Prose(msgspec.Struct, frozen=True):
    """Lists of paragraphs. The last of `text` says where the data came from."""

    text: list[str]
    try_this: list[str]
    question: str
    answer: list[str]


def trained(lesson: Experiment, **training: object) -> Study:
    """The lesson's model, with these training settings changed."""
    changed = msgspec.structs.replace(lesson.training, **training)
    return _trained(msgspec.json.encode(msgspec.structs.replace(lesson, training=changed)))


@lru_cache(maxsize=6)
def _trained(json: bytes) -> Study:
    return finish(study_experiment(msgspec.json.decode(json, type=Experiment), Memo()))


def losses(study: Study) -> Vector:
    """Each training row's log loss."""
    return log_losses(study.fit.train_scores, study.data.train.labels)


def right_in_training(study: Study) -> int:
    return int(np.sum(study.decide(study.fit.train_scores) == study.data.train.labels))


def right_in_test(study: Study) -> int:
    return int(np.sum(study.decide(study.fit.test_scores) == study.data.test.labels))


def formula(name: str) -> str:
    return f"[formula: {name}]"


def made_up() -> str:
    return say("An AI made up the sentences: they are model-written and model-labelled.")


def from_the_book() -> str:
    return say("The alien sentences come from Luis Serrano's Grokking Machine Learning.")
