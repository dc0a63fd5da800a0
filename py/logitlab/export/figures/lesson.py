"""What goes on a lesson's handout, as plain data: the same data always give the same PDF."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from logitlab.analysis.study import study_experiment
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import finish
from logitlab.experiment.document import Brief, Experiment
from logitlab.experiment.looks import looks_of
from logitlab.export.figures.mathtext import mathtext
from logitlab.features.parsed import describe
from logitlab.reading.table import Table
from logitlab.views.kit.figure import Picture
from logitlab.views.kit.formulas import formulas
from logitlab.views.kit.numbers import some_of
from logitlab.views.lessons import written_out
from logitlab.views.picture.boundary import boundary_picture
from logitlab.views.picture.chart import chart_study

_FORMULA = re.compile(r"\[formula: ([a-z -]+)\]")
_FEW_SENTENCES = 36
_FEW_LABELS = 4
_SAMPLES = 3
_FEW_TO_SCORE = 6
_LONGEST_SENTENCE = 120


class Paragraph(Struct):
    """A user's text, or else one of our formulas in matplotlib's mathtext."""

    text: str
    is_formula: bool = False


class Listing(Struct):
    """Sentences under a heading. `number` is their class's mark."""

    heading: str
    lines: list[str]
    number: int | None = None


class Handout(Struct):
    kicker: str
    title: str
    text: list[Paragraph]
    picture: Picture | None
    listings: list[Listing]
    try_this: list[Paragraph]
    question: list[Paragraph]
    footer: str


def plan_handout(experiment: Experiment, name: str, kicker: str) -> Handout:
    """Neither the answer nor the teacher's private material is read."""
    brief = written_out(experiment).brief or Brief()
    if len(experiment.to_score) > _FEW_TO_SCORE:
        experiment = replace(experiment, to_score=Table())
    picture = _picture(experiment)
    return Handout(
        kicker,
        brief.title or name.replace("-", " ").capitalize(),
        _paragraphs(brief.text),
        picture,
        _listings(experiment) if experiment.table else [],
        _paragraphs(brief.try_this),
        _paragraphs(brief.question),
        say(
            "To open this in Logit Lab, add {fragment} to the page's address.",
            fragment=f"#lesson={name}",
        ),
    )


def _picture(experiment: Experiment) -> Picture | None:
    """An assignment may start with too few sentences to train on."""
    memo = Memo()
    with suppress(InputError):
        study = finish(study_experiment(experiment, memo))
        return finish(boundary_picture(finish(chart_study(study, memo)), memo))
    return None


def _paragraphs(text: str) -> list[Paragraph]:
    paragraphs = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        named = _FORMULA.fullmatch(line)
        formula = named and formulas().get(named[1])
        paragraphs.append(
            Paragraph(f"${mathtext(formula)}$", is_formula=True) if formula else Paragraph(line)
        )
    return paragraphs


def _listings(experiment: Experiment) -> list[Listing]:
    sentences = experiment.table
    by_label: dict[str, list[str]] = {label: [] for label in experiment.classes}
    for row, label in enumerate(sentences.labels):
        if label:
            by_label[label].append(shorten(describe(sentences, row), _LONGEST_SENTENCE))
    listings = [Listing(label, by_label[label], mark) for label, mark in looks_of(experiment)]
    if len(sentences) > _FEW_SENTENCES:
        others = len(listings) - _FEW_LABELS
        listings = [_sample(listing) for listing in listings[:_FEW_LABELS]]
        listings += (
            [Listing(say_n("{n} more label", "{n} more labels", others), [])] if others > 0 else []
        )
    numbered = enumerate(_to_score(experiment.to_score), start=1)
    to_score = [f"{number}. {shorten(text, _LONGEST_SENTENCE)}" for number, text in numbered]
    return [*listings, Listing(say("Being scored"), to_score)] if to_score else listings


def _to_score(rows: Table) -> list[str]:
    return list(filter(None, (describe(rows, row).strip() for row in range(len(rows)))))


def _sample(listing: Listing) -> Listing:
    if len(listing.lines) <= _SAMPLES:
        return listing
    heading = f"{listing.heading} ({some_of(_SAMPLES, len(listing.lines))})"
    return Listing(heading, listing.lines[:_SAMPLES], listing.number)
