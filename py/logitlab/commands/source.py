"""A command's SOURCE: a data file, a saved experiment or a link."""

import argparse
import os
import re
from pathlib import Path
from typing import NamedTuple

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.experiment import edits, file, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.data_file import read_data_file, with_marks_taken
from logitlab.features.meaning.encoders import ENCODER
from logitlab.reading import Choices, Reading

_LINK = re.compile(r"https?://|#|lesson=|v\d+[.=]")


class Source(NamedTuple):
    """As the command line names it, with how to read it if it is a data file."""

    name: str
    choices: Choices
    meaning: bool = False


def source_from(options: argparse.Namespace) -> Source:
    choices = Choices(options.text_column, options.label_column, options.sheet, options.encoding)
    return Source(options.source, choices, options.meaning)


def load_source(source: Source) -> tuple[Experiment, Reading | None]:
    """The experiment and, for a data file, how it was read."""
    experiment, reading = _load(source.name, source.choices)
    if source.meaning and not experiment.words.encoder:
        if not experiment.table.column("text"):
            raise InputError("--meaning needs a column of sentences, and this has none.")
        experiment = edits.with_setting(experiment, "words.encoder", ENCODER)
    return experiment, reading


def _load(source: str, choices: Choices) -> tuple[Experiment, Reading | None]:
    # Path.exists raises on a name as long as a link.
    if not os.path.exists(source) and _LINK.match(source):  # noqa: PTH110
        if "://" in source and "#" not in source:
            raise InputError(
                "That address holds no experiment. Copy the link from the page's Share dialog, "
                "or download the file and give its path."
            )
        return link.from_link(source), None
    if file.is_experiment(Path(source)):
        return file.load(Path(source)), None
    reading = finish(read_data_file(Path(source), choices))
    return finish(with_marks_taken(edits.from_sentences(reading.table))), reading
