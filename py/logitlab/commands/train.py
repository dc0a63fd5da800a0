"""`logitlab train`: the page's training, reported as text or JSON."""

import json
from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.judging.metrics import baseline, measure
from logitlab.analysis.judging.separate_test import find_flaws, require_known_label
from logitlab.analysis.scoring.saved_model import by_label, model_of
from logitlab.analysis.scoring.scored import Scored, score_rows, why_not_scored
from logitlab.analysis.study import Study, study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.commands.score import read_to_score, roles_line
from logitlab.commands.source import Source, load_source, naming_the_option, require_another_file
from logitlab.experiment import file
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.columns import as_test, headings_of
from logitlab.features.parsed import named_columns
from logitlab.features.words import split_words
from logitlab.reading import Choices, QuestionError, Reading, Skipped, read_file
from logitlab.views.kit.numbers import percent

_LISTED = 20


class ClassResult(Struct):
    """None where the class was never given (precision) or has no test sentences (recall)."""

    precision: float | None
    recall: float | None


class UnusedLine(Struct):
    line: int
    text: str
    reason: str


class Test(Struct):
    """How the model does on sentences that it did not learn from."""

    rows: int
    right: int
    accuracy: float
    log_loss: float
    baseline_label: str  # the commonest in training
    baseline_right: int
    classes: dict[str, ClassResult]
    unknown_label_rows: int  # of a test file; not among `rows`
    rows_also_in_training: int  # of a test file; among `rows`
    skipped: list[UnusedLine]  # lines of a test file


class Score(Struct):
    text: str
    words: list[str]
    probabilities: dict[str, float]


class Report(Struct):
    """What `--json` prints. `rows` and `classes` count the labelled rows, held out or not."""

    rows: int
    classes: dict[str, int]
    skipped: list[UnusedLine]
    notes: tuple[str, ...]
    training_rows: int
    vocabulary: int
    columns: list[dict[str, str]]  # each one's name and role
    test: Test | None
    scores: list[Score]
    not_scored: list[str]


def train(
    source: Source, to_score: Path | None, test: Path | None, as_json: bool, save: Path | None
) -> str:
    """Train as the page would, and return the report."""
    if save:
        require_another_file(save, "--save-model", source.name, to_score, test)
    experiment, reading = load_source(source)
    test_skipped: tuple[Skipped, ...] = ()
    if test:
        tests = _read_test(test, source.choices, experiment)
        experiment = replace(
            experiment, test=finish(as_test(tests.table, experiment.table, experiment.classes))
        )
        test_skipped = tests.skipped
    rows = (
        read_to_score(to_score, Choices(), experiment.table).table
        if to_score
        else experiment.to_score
    )
    memo = Memo()
    study = finish(study_experiment(experiment, memo))
    if reason := why_not_scored(study, rows):
        raise InputError(reason)
    scored = finish(score_rows(study, rows, memo))
    if save:
        save.write_bytes(file.to_bytes(model_of(study)))
    counts = Counter(filter(None, experiment.table.labels))
    report = Report(
        rows=counts.total(),
        classes={label: counts[label] for label in experiment.classes},
        skipped=_unused(reading.skipped if reading else ()),
        notes=tuple(filter(None, map(str, (reading.layout.description, *reading.notes))))
        if reading
        else (),
        training_rows=len(study.data.train),
        vocabulary=len(study.data.featurizer),
        test=_test(study, memo, test_skipped),
        columns=[
            {"name": name, "role": column.role}
            for name, column in named_columns(experiment.table).items()
        ],
        scores=_scores(study, scored),
        not_scored=[f"Row {row + 1} not scored: {fault}" for row, fault in scored.faults.items()],
    )
    # The json module writes ASCII, which any terminal passes on whole.
    return json.dumps(msgspec.to_builtins(report), indent=2) if as_json else _as_text(report)


def _unused(skipped: tuple[Skipped, ...]) -> list[UnusedLine]:
    return [UnusedLine(entry.line, entry.text, str(entry.reason)) for entry in skipped]


def _read_test(path: Path, choices: Choices, experiment: Experiment) -> Reading:
    """The options that name SOURCE's columns hold for it too, unless it has the same headings."""
    expected, own = headings_of(experiment.table, "train"), Choices(encoding=choices.encoding)
    with naming_the_option(path.name):
        try:
            reading = finish(read_file(path, own, experiment.classes, expected=expected))
        except QuestionError:
            own = replace(own, text_column=choices.text_column, label_column=choices.label_column)
            reading = finish(read_file(path, own, experiment.classes, expected=expected))
    require_known_label(reading.labels, experiment.classes)
    return reading


def _test(study: Study, memo: Memo, skipped: tuple[Skipped, ...]) -> Test | None:
    if not len(study.data.test):
        return None
    metrics = finish(measure(study, "test", memo))
    flaws = finish(find_flaws(study.data, memo))
    commonest, guessed = baseline(study, metrics.labels)
    return Test(
        rows=len(metrics),
        right=metrics.right,
        accuracy=metrics.right / len(metrics),
        log_loss=metrics.log_loss,
        baseline_label=study.classes[commonest],
        baseline_right=guessed,
        classes={
            label: ClassResult(_share(*metrics.precision(number)), _share(*metrics.recall(number)))
            for number, label in enumerate(study.classes)
        },
        unknown_label_rows=flaws.unknown_labels.total(),
        rows_also_in_training=len(flaws.copies),
        skipped=_unused(skipped),
    )


def _share(some: int, total: int) -> float | None:
    return some / total if total else None


def _scores(study: Study, scored: Scored) -> list[Score]:
    texts = scored.table.texts
    shares, rules = by_label(study, scored.scores), study.experiment.words.rules
    return [
        Score(
            scored.text(i),
            split_words(texts[row], rules),
            shares[i],
        )
        for i, row in enumerate(scored.rows.tolist())
    ]


def _as_text(report: Report) -> str:
    classes = [f"{count:,} {label}" for label, count in report.classes.items()]
    more = f" and {len(classes) - _LISTED} more labels" if len(classes) > _LISTED else ""
    lines = [f"{_counted(report.rows, 'sentence')} read: {', '.join(classes[:_LISTED])}{more}."]
    lines += [*report.notes, roles_line((c["name"], c["role"]) for c in report.columns)]
    lines += [f"Line {entry.line} not used: {entry.reason}" for entry in report.skipped]
    lines.append(
        f"Trained on {report.training_rows:,}, with {_counted(report.vocabulary, 'feature')}."
    )
    if test := report.test:
        lines += [f"Test line {entry.line} not used: {entry.reason}" for entry in test.skipped]
        if test.unknown_label_rows:
            left_out = _counted(test.unknown_label_rows, "test sentence")
            lines.append(f"Not counted: {left_out} with a label that training does not have.")
        if test.rows_also_in_training:
            copies = _counted(test.rows_also_in_training, "test sentence")
            lines.append(f"Counted, but also in training, which makes the test easier: {copies}.")
        lines.append(
            f"Test: {test.right:,} of {test.rows:,} right ({test.accuracy:.1%}); always answering "
            f"{test.baseline_label} gets {test.baseline_right:,}. Log loss {test.log_loss:.3f}."
        )
    else:
        lines.append("No sentences were held out, so there is no test. Give one with --test.")
    for score in report.scores:
        likeliest = sorted(score.probabilities.items(), key=lambda item: -item[1])[:3]
        shares = ", ".join(f"{label} {percent(share)}" for label, share in likeliest)
        lines.append(f"{score.text}  ->  {shares}")
    lines += report.not_scored
    # Control characters in a sentence must not steer the terminal.
    return "\n".join(
        "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in line)
        for line in lines
    )


def _counted(count: int, noun: str) -> str:
    """The command line speaks English alone."""
    return f"{count:,} {noun}" + "s" * (count != 1)
