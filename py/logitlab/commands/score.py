"""`logitlab score`: a file's own rows and columns, with the model's answers added."""

import os
from pathlib import Path

from msgspec.structs import replace

from logitlab.analysis.scoring.scored import score_rows, why_no_deciding_words, why_not_scored
from logitlab.analysis.study import study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.commands.source import Source, load_source
from logitlab.experiment.rows.rows_to_score import for_scoring
from logitlab.export.answers import answers_sheet
from logitlab.export.spreadsheet import write_csv
from logitlab.export.workbook import write_workbook
from logitlab.reading import Choices, Reading, read_file
from logitlab.reading.table import Table


def score(source: Source, path: Path, own: Choices, out: Path) -> str:
    """Write `out`, and say what it holds. `own` says how to read `path`."""
    kind = out.suffix.lower()
    if kind not in (".xlsx", ".csv"):
        raise InputError("The name after --out must end in .xlsx or .csv.")
    # Path.exists raises on a name as long as a link.
    files = [name for name in (source.name, str(path)) if os.path.exists(name)]  # noqa: PTH110
    if out.exists() and any(map(out.samefile, files)):
        raise InputError("--out names a file that is being read. Give the answers another name.")
    experiment, training = load_source(source)
    # --text-column is the source's where that is a data file, whose column `for_scoring` follows.
    picked = None if training else source.choices.text_column
    reading = _read(path, own, picked, experiment.table)
    study = finish(study_experiment(experiment, Memo()))
    if reason := why_not_scored(study, reading.table):
        raise InputError(reason)
    scored = finish(score_rows(study, reading.table, Memo()))
    sheet = finish(answers_sheet(study, scored, reading.layout if kind == ".xlsx" else None))
    out.write_bytes(finish(write_workbook(Path(), sheet) if kind == ".xlsx" else write_csv(sheet)))

    unsure = int(scored.answers.is_unsure(experiment.unsure_below).sum())
    lines = [
        f"Not trained on: line {entry.line} of the source: {entry.reason}"
        for entry in (training.skipped if training else ())
        if not entry.unlabelled
    ]
    lines += [f"Line {entry.line} not scored: {entry.reason}" for entry in reading.skipped]
    lines += map(str, (reading.layout.description, *reading.notes))
    lines += map(str, filter(None, [why_no_deciding_words(study, scored)]))
    empty = sheet.length - len(scored)
    lines.append(f"Wrote {out}. Rows: {sheet.length:,}; empty: {empty:,}; unsure: {unsure:,}.")
    return "\n".join(lines)


def _read(path: Path, own: Choices, picked: str | None, trained_on: Table) -> Reading:
    try:
        choices = replace(own, text_column=own.text_column or picked)
        return for_scoring(finish(read_file(path, choices, purpose="score")), choices, trained_on)
    except InputError as error:
        raise InputError("{name}: {reason}", name=path.name, reason=error.message) from error
