"""What was read from the box or the file, what was not, and how to read it otherwise."""

from collections import Counter
from collections.abc import Callable

from logitlab.analysis.advice import advice
from logitlab.analysis.data import Data
from logitlab.analysis.typos import likely_typos
from logitlab.base.messages import say, say_n, spelled
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import can_rename
from logitlab.experiment.looks import Classes
from logitlab.views.kit.controls import button
from logitlab.views.kit.elements import Element, Node, alert, h, hint, nodes, quoted, rich
from logitlab.views.kit.palette import class_name
from logitlab.views.labelling.label_next import waiting_line
from logitlab.views.page.sources import how_it_was_read, refusal, refused_file, skipped_list
from logitlab.views.screen import Page
from logitlab.workspace.actions import Action
from logitlab.workspace.actions.display import CarryOn
from logitlab.workspace.actions.labelling import RenameLabel, SortTheRest
from logitlab.workspace.actions.training import Seek, ShowBestFit

_LISTED_CLASSES = 8
_LISTED_TYPOS = 3
_LISTED_CONTRADICTIONS = 20


def reading(page: Page) -> list[Node]:
    """The report under the box."""
    return nodes(refused_file(page, "train"), _report(page))


def _report(page: Page) -> list[Node]:
    workspace = page.workspace
    problem, source = workspace.problem, workspace.source
    if problem and problem.awaits_parts:
        return [h("p.parts-wanted", str(problem.message), role="status")]
    if problem:
        return [alert(problem.message)] if workspace.refused else refusal(page, problem)
    if not page.experiment.table:
        if not page.error or page.is_encoder_error or workspace.editor == "cards":
            return []
        return [hint(page.error) if workspace.is_blank_task else alert(page.error)]
    sentences, data = page.experiment.table, page.chart.study.data if page.chart else None
    counts = page.memo.keep("tally", (sentences,), lambda: Counter(filter(None, sentences.labels)))
    waiting = waiting_line(page)
    return nodes(
        _lack(page, is_waiting=waiting is not None),
        _stopped(page.experiment) if workspace.is_stopped else None,
        waiting,
        _tally(page.experiment, counts) if counts else None,
        _advice(page),
        button(say("See the table"), SortTheRest(), "small")
        if page.chart and not (waiting or source.in_box)
        else None,
        page.memo.keep(
            "typos", (sentences,), lambda: typo_warnings(likely_typos(counts), RenameLabel)
        )
        if can_rename(page.experiment)
        else None,
        skipped_list(workspace.source.skipped, "train"),
        [hint(str(note)) for note in source.notes],
        page.memo.keep("copies", (data,), lambda: _copies(data)) if data else None,
        how_it_was_read(workspace, "train"),
    )


def _lack(page: Page, *, is_waiting: bool) -> Element | None:
    """Too few labels are no fault while there are rows to give them to."""
    if page.workspace.is_blank_task:
        return None
    if is_waiting and len(page.experiment.classes) < 2:
        said = say(
            "The model needs two labels. Press “Label next”, or type each line's label in front of "
            "it, like “happy: What a lovely day”."
        )
        return h("div.task", said, role="alert")
    return alert(page.error) if page.error and not page.is_encoder_error else None


def _advice(page: Page) -> Element | None:
    """A lesson's sentences are as it wants them."""
    if page.chart is None or (page.experiment.lesson and not page.workspace.is_students):
        return None
    study = page.chart.study
    said = page.memo.keep("advice", (study.fit,), lambda: advice(study))
    return h("p.advice", said, key="advice") if said else None


def _stopped(experiment: Experiment) -> list[Element]:
    said = say("Stopped, and nothing is lost. Carry on, or change the sentences or the settings.")
    ways_on = [button(say("Carry on"), CarryOn(), "primary")]
    if experiment.training.stepwise:
        ways_on.append(button(say("Best fit"), ShowBestFit()))
    if experiment.training.step:
        ways_on.append(button(say("Back to step 0"), Seek(0)))
    return [alert(said), h("div.row", ways_on)]


def _tally(experiment: Experiment, counts: Counter[str]) -> Element:
    classes, total = Classes.of(experiment), counts.total()
    entries = [
        h("li", class_name(classes, n), f" ({spelled(counts[classes[n]])})") for n in classes.listed
    ]
    rest = entries[_LISTED_CLASSES:]
    return h(
        "div.tally" if experiment.table.column("text") else "div.tally.measured",
        h(
            "ul",
            h(
                "li",
                h(
                    "b",
                    say_n("{n} sentence read:", "{n} sentences read:", total)
                    if experiment.table.column("text")
                    else say_n("{n} row read:", "{n} rows read:", total),
                ),
            ),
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


def typo_warnings(typos: dict[str, str], renaming: Callable[[str, str], Action]) -> list[Element]:
    """Each with a button that gives it the label that was meant."""
    return [
        h(
            "p.warning",
            rich("Is {label} a typo?", label=quoted(typo, 30)),
            " ",
            button(
                rich("Change it to {label}", label=quoted(meant, 30)),
                renaming(typo, meant),
                "quiet",
            ),
        )
        for typo, meant in list(typos.items())[:_LISTED_TYPOS]
    ]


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
