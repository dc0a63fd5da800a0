"""What was read from the box or the file, what was not, and how to read it otherwise."""

from collections import Counter

import msgspec

from logitlab.analysis.data import Data
from logitlab.analysis.typos import likely_typos
from logitlab.base.messages import shorten
from logitlab.experiment.document import Experiment
from logitlab.reading import ENCODINGS, Skipped
from logitlab.views.kit.controls import button, choice
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, table
from logitlab.views.kit.numbers import plural
from logitlab.views.kit.palette import class_name
from logitlab.views.screen import Page
from logitlab.workspace.actions.sentences import (
    CarryOn,
    DismissProblem,
    RenameLabel,
    Reread,
    RereadWith,
)
from logitlab.workspace.actions.sharing import DownloadSkipped
from logitlab.workspace.state import Problem, Source

_LISTED_CLASSES = 8
_LISTED_TYPOS = 3
_LISTED_LINES = 200
_LISTED_CONTRADICTIONS = 20


def reading(page: Page) -> list[Node]:
    """The report under the box."""
    workspace = page.workspace
    problem, source = workspace.problem, workspace.source
    if problem:
        return _refusal(problem)
    if not page.experiment.table:
        return [hint(page.error) if workspace.is_blank_task else alert(page.error)]
    sentences, data = page.experiment.table, page.chart.study.data if page.chart else None
    counts = page.memo.keep("tally", (sentences,), lambda: Counter(sentences.labels))
    return nodes(
        alert(page.error) if page.error else None,
        _tally(page.experiment, counts),
        page.memo.keep("typos", (sentences,), lambda: _typos(counts)),
        None
        if source.in_box
        else hint("They are too many to show in the box. Typing there replaces them."),
        skipped_list(source.skipped),
        hint("A line needs a label, a colon and a sentence, like “happy: What a lovely day”.")
        if source.skipped and not source.name
        else None,
        [hint(note) for note in source.notes],
        page.memo.keep("copies", (data,), lambda: _copies(data)) if data else None,
        _preview(source, page.experiment),
    )


def _refusal(problem: Problem) -> list[Node]:
    source = problem.source
    readings = [
        button(option.description, Reread(choices=msgspec.to_builtins(option.choices)))
        for option in problem.options
        if source.path or not source.name
    ]
    ways_out = {
        "file": button("Back to my sentences", DismissProblem()),
        "stop": button("Carry on", CarryOn(), "primary"),
        "link": h("a.button", "Open the example instead", href="#lesson=example"),
    }
    opening = nodes(h("bdi", shorten(source.name, 60)), " was not opened. ") if source.name else []
    pickers = _pickers(source)
    return nodes(
        alert(h("p", opening, problem.message)),
        h("div.row", readings, ways_out.get(problem.about)),
        h("div.fields", pickers) if pickers else None,
    )


def _tally(experiment: Experiment, counts: Counter[str]) -> Element:
    classes, total = experiment.classes, len(experiment.table)
    numbers = [1, 0] if len(classes) == 2 else range(len(classes))
    entries = [h("li", class_name(classes, n), f" ({counts[classes[n]]:,})") for n in numbers]
    rest = entries[_LISTED_CLASSES:]
    return h(
        "div.tally",
        h("ul", h("li", h("b", f"{plural(total, 'sentence')} read:")), entries[:_LISTED_CLASSES]),
        h("details", h("summary", plural(len(rest), "more label")), h("ul", rest))
        if rest
        else None,
        data_rows=total,
    )


def _typos(counts: Counter[str]) -> list[Element]:
    return [
        h(
            "p.warning",
            "Is ",
            quoted(typo, 30),
            " a typo? ",
            button(
                ["Change it to ", quoted(meant, 30)],
                RenameLabel(old=typo, new=meant),
                "quiet",
            ),
        )
        for typo, meant in list(likely_typos(counts).items())[:_LISTED_TYPOS]
    ]


def skipped_list(skipped: tuple[Skipped, ...], *, of_test: bool = False) -> Element | None:
    """The lines that were not used, each with its number and reason."""
    if not skipped:
        return None
    lines = [
        h("li", h("b", f"Line {entry.line:,}"), " ", quoted(entry.text, 50), f": {entry.reason}")
        for entry in skipped[:_LISTED_LINES]
    ]
    whole_list = button("Download the whole list", DownloadSkipped(of_test=of_test), "quiet")
    return h(
        "div.warning",
        h("p", h("b", plural(len(skipped), "line"), " of the test file" * of_test, " not used")),
        h(
            "ul",
            lines,
            tabindex=0,
            aria_label="Test lines not used" if of_test else "Lines not used",
        ),
        whole_list if len(skipped) > _LISTED_LINES else None,
    )


def _copies(data: Data) -> Element | None:
    """Repeats count twice in training, and contradictions cannot both be learned."""
    copies, source = data.copies, data.train.source
    repeats = len(copies.rows) - len(copies.starts)
    if not repeats:
        return None
    contradictions = copies.contradictions(data.labels).tolist()
    repeated = (copies.sizes > 1).nonzero()[0][:_LISTED_CONTRADICTIONS].tolist()
    entries = []
    for group in list(dict.fromkeys(contradictions + repeated))[:_LISTED_CONTRADICTIONS]:
        rows = copies.members(group).tolist()
        labels = Counter(source.labels[row] for row in rows)
        tally = ", ".join(f"{label} ×{count}" for label, count in labels.most_common(4))
        entries.append(h("li", quoted(source.texts[rows[0]], 50), ": ", h("bdi", tally)))
    summary = plural(repeats, "repeated sentence")
    if contradictions:
        summary += f", {len(contradictions):,} with labels that disagree"
    return h(
        "details",
        h("summary", summary),
        hint("All are used. Sentences with the same words in the same order count as repeats."),
        h("ul.plain", entries),
        key="copies",
    )


def _preview(source: Source, experiment: Experiment) -> Element | None:
    if source.layout is None:
        return None
    sentences = experiment.table
    rows = [
        [h("bdi", shorten(text, 60)), h("bdi", label)]
        for text, label in zip(sentences.texts[:3], sentences.labels[:3], strict=True)
    ]
    name = h("bdi", shorten(source.name, 30)) if source.name else "the text"
    return h(
        "details",
        h("summary", "How ", name, " was read"),
        hint(source.layout.description),
        table("The first sentences", ["Sentence", "Label"], rows, text_columns=2),
        h("div.fields", _pickers(source)),
        key="preview",
    )


def _pickers(source: Source) -> list[Element]:
    layout = source.layout
    if layout is None or (source.name and not source.path):
        return []
    columns = [(column, shorten(column, 40)) for column in layout.columns]
    encodings = {layout.encoding: layout.encoding} | ENCODINGS
    pickers = [
        ("Sheet", "sheet", layout.sheet, [(sheet, sheet) for sheet in layout.sheets]),
        ("Sentences are in", "text_column", layout.text_column, columns),
        ("Labels are in", "label_column", layout.label_column, columns),
        ("Encoding", "encoding", layout.encoding, list(encodings.items()) if source.name else []),
    ]
    return [
        choice(
            label,
            RereadWith(name=name),
            value,
            options if value else [("", "Choose…"), *(option for option in options if option[0])],
        )
        for label, name, value, options in pickers
        if len(options) > 1 and not (name == "encoding" and layout.sheets)
    ]
