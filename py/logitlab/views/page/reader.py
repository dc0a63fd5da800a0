"""The switch between Words and Meaning."""

from logitlab.base.messages import say
from logitlab.experiment.document import Experiment
from logitlab.features.meaning.encoders import ENCODER, FIRST_PARTS, files_of
from logitlab.views.kit.controls import button, radios, setting
from logitlab.views.kit.elements import Element, Node, alert, h, hint
from logitlab.views.screen import Page, shows
from logitlab.workspace.actions.display import CarryOn

MEGABYTES = round(sum(file.size for part in FIRST_PARTS for file in files_of(part)) / 10**6)


def can_switch(experiment: Experiment) -> bool:
    """Lessons about words keep to words, and a teacher who hides the settings has chosen."""
    has_text = not experiment.table.columns or experiment.table.column("text") is not None
    is_set = experiment.brief is not None and experiment.brief.kind == "assignment"
    if experiment.trained:
        return False
    return has_text and (shows(experiment, "settings") or (experiment.reads_meaning and not is_set))


def reader_switch(page: Page) -> list[Node]:
    experiment = page.experiment
    if not can_switch(experiment) or (page.workspace.problem and not experiment.table):
        return []
    options = {"": say("Words"), ENCODER: say("Meaning")}
    about = (
        say("A ready-made network turns each sentence into numbers.")
        if experiment.reads_meaning
        else say("Meaning knows new words too. It downloads {size} MB once.", size=MEGABYTES)
    )
    switch = radios(say("What the model reads"), "words.encoder", experiment.words.encoder, options)
    return [h("div.reader", switch, hint(about))]


def meaning_offer() -> Element:
    words = say("Try Meaning ({size} MB download)", size=MEGABYTES)
    return button(words, setting("words.encoder", ENCODER), "quiet")


def encoder_failure(said: str) -> list[Node]:
    return [alert(said), button(say("Try again"), CarryOn(), "primary")]
