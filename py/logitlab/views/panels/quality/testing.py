"""Choosing the test sentences, and what there is to say about a test file."""

from logitlab.analysis.judging.metrics import Metrics, baseline
from logitlab.analysis.judging.separate_test import Flaws, find_flaws
from logitlab.analysis.study import Study
from logitlab.base.messages import listed, say, say_n, shorten
from logitlab.base.work import Work
from logitlab.experiment.document import MAX_SEED
from logitlab.experiment.rows.held_out import share_held_out
from logitlab.views.kit.controls import button, choice, file_button, setting
from logitlab.views.kit.elements import Element, Node, h, hint, nodes, quoted, rich, spaced
from logitlab.views.kit.numbers import exact_percent, whole
from logitlab.views.page.sources import how_it_was_read, refused_file, skipped_list
from logitlab.views.panels.quality.wording import out_of
from logitlab.views.screen import Screen
from logitlab.workspace.actions.files import OpenTestFile
from logitlab.workspace.actions.judging import HoldOutShare, RemoveTestFile

_SHARES = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5)
_LISTED = 5


def choose_tests(screen: Screen) -> list[Node]:
    """The held-out share and its seed, or the test file that replaces them."""
    experiment = screen.experiment
    if experiment.test:
        return nodes(
            h(
                "p",
                say_n(
                    "The test file has {n} row.",
                    "The test file has {n} rows.",
                    len(experiment.test),
                ),
            ),
            h(
                "div.row.testing",
                file_button(say("Use another test file"), OpenTestFile()),
                button(say("Remove the test file"), RemoveTestFile()),
            ),
            refused_file(screen, "test"),
            how_it_was_read(screen.workspace, "test"),
        )
    held_out, tests = experiment.held_out, len(screen.study.data.test)
    share = share_held_out(experiment)
    options = [(s, exact_percent(s) if s else say("None")) for s in sorted({*_SHARES, share})]
    reseed = setting("held_out.seed", value=(held_out.seed + 1) % (MAX_SEED + 1))
    if held_out.fixed and tests:
        note = say("These test rows were picked while labelling, or marked in your file.")
    elif tests:
        note = say("That much of each label is picked at random. Repeats stay together.")
    elif share:
        note = say("There are too few different rows for that. Keep back more, or add some.")
    else:
        note = say("A test file holds more labelled rows, which the model does not learn from.")
    return nodes(
        h(
            "div.row.testing",
            choice(say("Keep back for testing"), HoldOutShare(), share, options),
            button(say("Pick others"), reseed, key="reseed") if tests else None,
            file_button(say("Use a test file"), OpenTestFile(), key="file"),
        ),
        refused_file(screen, "test") or hint(note),
    )


def keep_back_button(study: Study) -> Element | None:
    """A fifth, or as much more as it takes to hold out one sentence of the commonest class."""
    if study.data.has_test_file:
        return None
    _, commonest = baseline(study, study.data.train.labels)
    share = HoldOutShare(value=0.2 if commonest >= 3 else 0.5)
    return button(say("Keep some back for testing"), share, "small")


def report_test_file(screen: Screen, metrics: Metrics) -> Work[list[Node]]:
    """Whatever in the test file was not counted, or makes the test too easy."""
    flaws = yield from find_flaws(screen.study.data, screen.memo)
    skipped = skipped_list(screen.workspace.test_source.skipped, "test")
    return nodes(
        skipped if screen.experiment.test else None,
        _unknown_labels(flaws),
        _copies(screen, flaws, metrics),
    )


def _unknown_labels(flaws: Flaws) -> Element | None:
    unknown = flaws.unknown_labels
    if not unknown:
        return None
    names = (f"{shorten(label, 30)} ×{whole(count)}" for label, count in unknown.most_common())
    count = say_n("{n} test row not counted", "{n} test rows not counted", unknown.total())
    warning = rich(
        "{not_counted}, because no training row has the label: {labels}. Check the spelling, "
        "or add training rows.",
        not_counted=h("b", count),
        labels=h("bdi", listed(names, _LISTED)),
    )
    return h("p.warning", warning)


def _copies(screen: Screen, flaws: Flaws, metrics: Metrics) -> Element | None:
    copies = flaws.copies
    if not len(copies):
        return None
    others = len(metrics) - len(copies)
    right = metrics.right - int((metrics.labels[copies] == metrics.given[copies]).sum())
    count = say_n("{n} test row also in training", "{n} test rows also in training", len(copies))
    warning = rich(
        "{also_in_training}, such as {sentence}. The model has seen those, which makes the test "
        "easier.",
        also_in_training=h("b", count),
        sentence=quoted(screen.study.data.test.text(int(copies[0])), 50),
    )
    rest = say("Of the others it gets {result}.", result=out_of(right, others))
    return h("p.warning", spaced(warning, rest if others else say("Test on new rows.")))
