"""A command's SOURCE: a data file, a saved experiment or a link."""

import argparse
import os
import re
from pathlib import Path

from logitlab.base.errors import InputError
from logitlab.base.work import finish
from logitlab.experiment import edits, file, link
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.data_file import read_data_file, with_marks_taken
from logitlab.reading import Choices, Reading

_LINK = re.compile(r"https?://|#|lesson=|v\d+[.=]")


def choices_from(options: argparse.Namespace) -> Choices:
    """How the command line says to read a data file."""
    return Choices(options.text_column, options.label_column, options.sheet, options.encoding)


def load_source(source: str, choices: Choices) -> tuple[Experiment, Reading | None]:
    """The experiment and, for a data file, how it was read."""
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
