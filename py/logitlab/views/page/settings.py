"""The slider for C, and the folded settings for words and testing."""

from logitlab.analysis.judging.overfitting import C_STOPS
from logitlab.base.messages import say, say_n
from logitlab.experiment.document import Experiment
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.combined import parts_of
from logitlab.views.kit.controls import button, checkbox, choice, fold, number, setting, stop_slider
from logitlab.views.kit.elements import (
    Element,
    Node,
    h,
    hint,
    listed_nodes,
    nodes,
    quoted,
    rich_n,
    spaced,
)
from logitlab.views.page.columns import missing_values
from logitlab.views.screen import Page, shows
from logitlab.workspace.actions.settings import ResetSettings


def settings(page: Page) -> list[Node]:
    """What goes under the reading report."""
    experiment = page.experiment
    only = _only_words(experiment)
    if not shows(experiment, "settings") or not experiment.table:
        return nodes(only if shows(experiment, "words") else None)
    is_open = "settings" in experiment.display.unfolded
    slider = _regularisation(experiment)
    is_in_view = experiment.brief is not None or experiment.training.stepwise
    inside = nodes(None if is_in_view else slider, _folded(page)) if is_open else None
    return nodes(
        only,
        missing_values(page),
        slider if is_in_view else None,
        fold("settings", say("Settings"), inside, is_open=is_open),
    )


def _regularisation(experiment: Experiment) -> Element | None:
    if experiment.training.stepwise and not experiment.training.penalised:
        return None
    slider = stop_slider(say("Room for big weights (C)"), "c", experiment.c, C_STOPS)
    advice = say("Regularisation: a low C is cautious, and a high C memorises your data.")
    return h("div.regularisation", slider, hint(advice), key="regularisation")


def _only_words(experiment: Experiment) -> Element | None:
    only = experiment.words.only
    if not only or experiment.reads_meaning:
        return None
    words = listed_nodes([quoted(word, 30) for word in only])
    undo = button(say("Use every word"), setting("words.only", value=[]), "quiet")
    limit = rich_n("Only {words} counts.", "Only {words} count.", len(only), words=words)
    return h("p.hint", spaced(limit, undo), key="only")


def _folded(page: Page) -> list[Node]:
    return nodes(
        _word_settings(page) if page.experiment.table.column("text") else None,
        checkbox(
            say("Give rare labels an equal say (balanced)"),
            setting("balanced"),
            checked=page.experiment.balanced,
        ),
        h("div.row", button(say("Reset these settings"), ResetSettings(), "quiet")),
    )


def _word_settings(page: Page) -> list[Node]:
    words = page.experiment.words
    if words.encoder:
        return [
            hint(say("Meaning counts no words, so the settings for counting are only for Words."))
        ]
    parts = parts_of(page.chart.study.data.featurizer) if page.chart else ()
    size = sum(len(part) for part in parts if isinstance(part, BagOfWords))
    fewest = number(
        say("Ignore words seen fewer times than"),
        setting("words.min_count"),
        words.min_count,
        min=1,
    )
    most = number(
        say("Largest vocabulary (0 for no limit)"),
        setting("words.max_words"),
        words.max_words,
        min=0,
    )
    return nodes(
        checkbox(
            say("Count word pairs too, like “not good”"),
            setting("words.pairs"),
            checked=words.pairs,
        ),
        checkbox(
            say("Count a word once per sentence"), setting("words.presence"), checked=words.presence
        ),
        choice(
            say("Ignore common words (but keep “not”)"),
            setting("words.stop_list"),
            words.stop_list,
            _stop_lists().items(),
        ),
        checkbox(
            say("Make rare words count for more (TF-IDF)"),
            setting("words.tfidf"),
            checked=words.tfidf,
        ),
        h("div.fields", fewest, most),
        hint(say_n("The model knows {n} word.", "The model knows {n} words.", size))
        if size
        else None,
    )


def _stop_lists() -> dict[str, str]:
    """Each language goes by its own name."""
    return {
        "": say("Keep every word"),
        "en": "English",
        "es": "Español",
        "fr": "Français",
        "de": "Deutsch",
    }
