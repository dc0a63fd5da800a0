"""`logitlab score`: a file's own rows and columns, with the model's answers added."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from logitlab.analysis.scoring.answers import cut_off
from logitlab.analysis.scoring.scored import score_rows, why_no_deciding_words, why_not_scored
from logitlab.analysis.study import study_experiment
from logitlab.base.defusing import has_formula_start
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.commands.source import Source, load_source, naming_the_option, require_another_file
from logitlab.experiment.rows.columns import headings_of
from logitlab.experiment.rows.rows_to_score import for_scoring
from logitlab.export.answers import answer_columns
from logitlab.export.own_table import as_csv, as_workbook, of_rows_to_score
from logitlab.features.parsed import named_columns
from logitlab.reading import Choices, Reading, read_file
from logitlab.reading.table import Table


def score(source: Source, path: Path, own: Choices, out: Path) -> str:
    """Write `out`, and say what it holds. `own` says how to read `path`."""
    kind = out.suffix.lower()
    if kind not in (".xlsx", ".csv"):
        raise InputError("The name after --out must end in .xlsx or .csv.")
    require_another_file(out, "--out", source.name, path)
    experiment, training = load_source(source, may_be_model=True)
    # --text-column is the source's where that is a data file, whose column `for_scoring` follows.
    picked = None if training else source.choices.text_column
    reading = read_to_score(
        path, replace(own, text_column=own.text_column or picked), experiment.table
    )
    study = finish(study_experiment(experiment, Memo()))
    if reason := why_not_scored(study, reading.table):
        raise InputError(reason)
    scored = finish(score_rows(study, reading.table, Memo()))
    export = replace(
        of_rows_to_score(reading.sheet, reading.table), added=finish(answer_columns(study, scored))
    )
    book, page = path.read_bytes() if reading.layout.workbook else b"", reading.layout.sheet
    is_csv = kind == ".csv"
    out.write_bytes(
        finish(as_csv(export, is_file=True) if is_csv else as_workbook(export, Path(), book, page))
    )

    unsure = int(scored.answers.is_unsure(cut_off(study)).sum())
    lines = [
        f"Not trained on: line {entry.line} of the source: {entry.reason}"
        for entry in (training.skipped if training else ())
        if not entry.unlabelled
    ]
    lines += [f"Line {entry.line} not scored: {entry.reason}" for entry in reading.skipped]
    lines += [f"Line {reading.lines[row]} not scored: {why}" for row, why in scored.faults.items()]
    lines += map(str, filter(None, [*reading.notes, why_no_deciding_words(study, scored)]))
    lines.append(roles_line((name, c.role) for name, c in named_columns(reading.table).items()))
    if is_csv and any(has_formula_start((c.name, *c.cells)) for c in export.table.columns):
        lines.append("Cells that start like formulas have an apostrophe. An .xlsx needs none.")
    lines.append(
        f"Wrote {out}. Rows: {len(reading.table):,}; empty: {scored.empty:,}; unsure: {unsure:,}."
    )
    return "\n".join(lines)


def roles_line(roles: Iterable[tuple[str, str]]) -> str:
    return f"Columns: {', '.join(f'{name} ({role})' for name, role in roles)}."


def read_to_score(path: Path, choices: Choices, trained_on: Table) -> Reading:
    with naming_the_option(path.name, "--file-column", "--file-sheet"):
        expected = headings_of(trained_on, "score")
        reading = finish(read_file(path, choices, purpose="score", expected=expected))
        return for_scoring(reading, choices, trained_on)
