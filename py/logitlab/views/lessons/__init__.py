"""The built-in lessons' prose: one module a lesson, whose `prose` takes the lesson as it opens.

Numbers come from the model, so they stay true when a lesson gets other sentences.
"""

from importlib import import_module

from msgspec.structs import replace

from logitlab.experiment import lessons
from logitlab.experiment.document import Experiment
from logitlab.views.lessons.telling import Prose


def written_out(experiment: Experiment) -> Experiment:
    """The experiment with its lesson's prose in its brief, in the user's language."""
    name = lessons.told_by(experiment)
    if name is None or experiment.brief is None:
        return experiment
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    prose: Prose = module.prose(lessons.load_lesson(name))
    brief = replace(
        experiment.brief,
        title=lessons.lesson_title(name),
        text="\n".join(prose.text),
        try_this="\n".join(prose.try_this),
        question=prose.question,
        answer="\n".join(prose.answer),
    )
    return replace(experiment, brief=brief)
