"""What was read from the box or the file, what was not, and how to read it otherwise."""

from collections import Counter

import msgspec

from logitlab.analysis.data import Data
from logitlab.analysis.typos import likely_typos
from logitlab.base.messages import say, say_n, shorten, spelled
from logitlab.experiment.document import Experiment
from logitlab.reading import ENCODINGS, Skipped
from logitlab.views.kit.controls import button, choice
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, rich, table
from logitlab.views.kit.palette import class_name
from logitlab.views.screen import Page
from logitlab.workspace.actions.display import CarryOn
from logitlab.workspace.actions.sentences import (
    DismissProblem,
    RenameLabel,
    Reread,
    RereadWith,
)
from logitlab.workspace.actions.sharing import DownloadSkipped
from logitlab.workspace.actions.training import Seek, ShowBestFit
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
        _stopped(page.experiment) if workspace.is_stopped else None,
        _tally(page.experiment, counts),
        page.memo.keep("typos", (sentences,), lambda: _typos(counts)),
        None
        if source.in_box
        else hint(say("They are too many to show in the box. Typing there replaces them.")),
        skipped_list(source.skipped),
        hint(say("A line needs a label, a colon and a sentence, like “happy: What a lovely day”."))
        if source.skipped and not source.name
        else None,
        [hint(str(note)) for note in source.notes],
        page.memo.keep("copies", (data,), lambda: _copies(data)) if data else None,
        _preview(source, page.experiment),
    )


def _stopped(experiment: Experiment) -> list[Element]:
    said = say("Stopped, and nothing is lost. Carry on, or change the sentences or the settings.")
    ways_on = [button(say("Carry on"), CarryOn(), "primary")]
    if experiment.training.stepwise:
        ways_on.append(button(say("Best fit"), ShowBestFit()))
    if experiment.training.step:
        ways_on.append(button(say("Back to step 0"), Seek(0)))
    return [alert(said), h("div.row", ways_on)]


def _refusal(problem: Problem) -> list[Node]:
    source = problem.source
    readings = [
        button(str(option.description), Reread(choices=msgspec.to_builtins(option.choices)))
        for option in problem.options
        if source.can_be_reread
    ]
    ways_out = {
        "file": button(say("Back to my sentences"), DismissProblem()),
        "link": h("a.button", say("Open the example instead"), href="#lesson=example"),
    }
    said: list[Node] = [str(problem.message)]
    if source.name:
        name = h("bdi", shorten(source.name, 60))
        said = rich("{name} was not opened. {reason}", name=name, reason=problem.message)
    pickers = _pickers(source)
    return nodes(
        alert(h("p", said)),
        h("div.row", readings, ways_out.get(problem.about)),
        h("div.fields", pickers) if pickers else None,
    )


def _tally(experiment: Experiment, counts: Counter[str]) -> Element:
    classes, total = experiment.classes, len(experiment.table)
    numbers = [1, 0] if len(classes) == 2 else range(len(classes))
    entries = [
        h("li", class_name(classes, n), f" ({spelled(counts[classes[n]])})") for n in numbers
    ]
    rest = entries[_LISTED_CLASSES:]
    return h(
        "div.tally",
        h(
            "ul",
            h("li", h("b", say_n("{n} sentence read:", "{n} sentences read:", total))),
            entries[:_LISTED_CLASSES],
        ),
        h(
            "details",
            h("summary", say_n("{n} more label", "{n} more labels", len(rest))),
            h("ul", rest),
        )
        if rest
        else None,
        data_rows=total,
    )


def _typos(counts: Counter[str]) -> list[Element]:
    return [
        h(
            "p.warning",
            rich("Is {label} a typo?", label=quoted(typo, 30)),
            " ",
            button(
                rich("Change it to {label}", label=quoted(meant, 30)),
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
        h(
            "li",
            rich(
                "{line} {text}: {reason}",
                line=h("b", say("Line {number}", number=entry.line)),
                text=quoted(entry.text, 50),
                reason=entry.reason,
            ),
        )
        for entry in skipped[:_LISTED_LINES]
    ]
    size = len(skipped)
    heading = say_n("{n} line not used", "{n} lines not used", size)
    if of_test:
        heading = say_n(
            "{n} line of the test file not used", "{n} lines of the test file not used", size
        )
    whole_list = button(say("Download the whole list"), DownloadSkipped(of_test=of_test), "quiet")
    return h(
        "div.warning",
        h("p", h("b", heading)),
        h(
            "ul",
            lines,
            tabindex=0,
            aria_label=say("Test lines not used") if of_test else say("Lines not used"),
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
    summary = say_n("{n} repeated sentence", "{n} repeated sentences", repeats)
    if contradictions:
        summary = say_n(
            "{n} repeated sentence, {clashes} with labels that disagree",
            "{n} repeated sentences, {clashes} with labels that disagree",
            repeats,
            clashes=len(contradictions),
        )
    return h(
        "details",
        h("summary", summary),
        hint(
            say("All are used. Sentences with the same words in the same order count as repeats.")
        ),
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
    name = h("bdi", shorten(source.name, 30))
    title = rich("How {name} was read", name=name) if source.name else say("How the text was read")
    return h(
        "details",
        h("summary", title),
        hint(str(source.layout.description)),
        table(say("The first sentences"), [say("Sentence"), say("Label")], rows, text_columns=2),
        h("div.fields", _pickers(source)),
        key="preview",
    )


def _pickers(source: Source) -> list[Element]:
    layout = source.layout
    if layout is None or not source.can_be_reread:
        return []
    columns = [(column, shorten(column, 40)) for column in layout.columns]
    encodings = {layout.encoding: layout.encoding} | ENCODINGS
    pickers = [
        (say("Sheet"), "sheet", layout.sheet, [(sheet, sheet) for sheet in layout.sheets]),
        (say("Sentences are in"), "text_column", layout.text_column, columns),
        (say("Labels are in"), "label_column", layout.label_column, columns),
        (
            say("Encoding"),
            "encoding",
            layout.encoding,
            list(encodings.items()) if source.name else [],
        ),
    ]
    return [
        choice(
            label,
            RereadWith(name=name),
            value,
            options
            if value
            else [("", say("Choose…")), *(option for option in options if option[0])],
        )
        for label, name, value, options in pickers
        if len(options) > 1 and not (name == "encoding" and layout.sheets)
    ]
