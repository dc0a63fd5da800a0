"""A Jupyter notebook that rebuilds an experiment with NumPy, scikit-learn and matplotlib alone.

`cells.txt` holds the cells. Each starts with a line `%% KIND FLAG...`, where KIND is `markdown`,
`code` or `folded` (code that starts out hidden), and is used when the experiment has every FLAG.
`{{name}}` stands for a Python literal, or for the source of `model/logistic.py`. Only code cells
have those, so a user's text is never read as Markdown, and never as code.
"""

import pkgutil
import re
from collections.abc import Iterator

import msgspec

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.export.notebook.values import literals
from logitlab.model.source import definitions
from logitlab.views.picture.plane import choose_view

_FEW_SENTENCES = 40
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def write_notebook(study: Study) -> Work[bytes]:
    """The .ipynb file. It is made from the model's data, so nothing private can enter it."""
    values = (yield from literals(study)) | {"logistic": _logistic_source()}
    flags = _flags(study)
    cells: list[dict[str, object]] = []
    for kind, needs, source in _templates():
        if flags.issuperset(needs):
            filled = re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], source)
            cells.append(_cell(kind, filled) | {"id": f"cell-{len(cells)}"})
            yield 1.0
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": _METADATA, "cells": cells}
    return msgspec.json.format(msgspec.json.encode(notebook), indent=1)


def _logistic_source() -> str:
    shown = (source for name, source in definitions().items() if "perceptron" not in name)
    return "\n\n\n".join(shown)


def _flags(study: Study) -> set[str]:
    training, data = study.experiment.training, study.data
    has_text = study.experiment.table.column("text") is not None
    return {
        "sigmoid" if study.is_binary else "softmax",
        "stepwise" if study.stepping else "best-fit",
        "few" if len(data.train) + len(data.test) <= _FEW_SENTENCES else "many",
        "sentences" if data.is_sentences else "table",
        "text" if has_text else "no-text",
        "meaning" if study.experiment.reads_meaning else "words" if has_text else "no-words",
        f"start-{training.start}",
        f"view-{choose_view(study, Memo()).kind}",
    }


def _templates() -> Iterator[tuple[str, list[str], str]]:
    content = pkgutil.get_data(__name__, "cells.txt") or b""
    for cell in re.split(r"^%% ", content.decode(), flags=re.MULTILINE)[1:]:
        heading, _, source = cell.partition("\n")
        kind, *needs = heading.split()
        yield kind, needs, source.strip()


def _cell(kind: str, source: str) -> dict[str, object]:
    if kind == "markdown":
        return {"cell_type": "markdown", "metadata": {}, "source": source}
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": True}} if kind == "folded" else {},
        "source": source,
        "execution_count": None,
        "outputs": [],
    }
