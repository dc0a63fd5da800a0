"""Words and Meaning, each tested on the same rows."""

from logitlab.analysis.judging.both_readers import compare_readers
from logitlab.analysis.judging.metrics import Metrics
from logitlab.base.errors import InputError
from logitlab.base.messages import say, say_n, shorten
from logitlab.base.work import Work
from logitlab.features.meaning.network import EncoderError
from logitlab.features.parsed import describe
from logitlab.views.kit.elements import Child, Node, h, hint, nodes, spaced, table
from logitlab.views.kit.numbers import decimal
from logitlab.views.kit.palette import class_name
from logitlab.views.page.reader import encoder_failure
from logitlab.views.panels.quality.wording import out_of
from logitlab.views.screen import Screen

_LISTED = 8


def meaning_panel(screen: Screen) -> Work[list[Node]]:
    study = screen.study
    try:
        both = yield from compare_readers(study, screen.memo)
    except EncoderError as error:
        return [h("div.stack.failure-here", encoder_failure(str(error)))]
    except InputError as error:
        return [h("p", str(error))]
    readers = {say("Words"): both.words, say("Meaning"): both.meaning}
    totals = table(
        say("Words and Meaning on the same rows"),
        [say("It reads"), say("Right"), say("Mean log loss")],
        [[name, out_of(m.right, len(m)), decimal(m.log_loss, 3)] for name, m in readers.items()],
    )
    how = spaced(
        say("Both are best fits to the same training rows, tested on the same test rows.")
        if len(study.data.test)
        else say(
            "There are no test rows, so each row is tested by models that learned from the others "
            "(cross-validation)."
        ),
        say("Meaning gains most when there are few sentences."),
    )

    def answer(metrics: Metrics, place: int) -> Child:
        given = int(metrics.given[place])
        mark = say("right") if given == metrics.labels[place] else say("wrong")
        return class_name(study.classes, given), h("small", " ", mark)

    apart = (both.words.given != both.meaning.given).nonzero()[0].tolist()
    rows: list[list[Child]] = [
        [
            h("bdi", shorten(describe(both.table, int(both.rows[place])), 80)),
            *(answer(metrics, place) for metrics in readers.values()),
        ]
        for place in apart[:_LISTED]
    ]
    differences = nodes(
        h("p", say_n("They disagree on {n} row.", "They disagree on {n} rows.", len(apart))),
        table(say("Rows on which they disagree"), [say("Sentence"), *readers], rows, text_columns=3)
        if rows
        else None,
    )
    return [h("div.pair", h("div.stack", totals, hint(how)), h("div.stack", differences))]
