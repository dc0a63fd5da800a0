"""The whole page as named regions, the most urgent first."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from logitlab.base.first_use import on_first_use
from logitlab.views.dialogs import classroom
from logitlab.views.dialogs.classroom.student import signing_card, student_bar
from logitlab.views.dialogs.drafts import deleting_dialog, drafts_dialog, keeping_line
from logitlab.views.dialogs.qr import qr_region
from logitlab.views.kit.elements import nodes
from logitlab.views.labelling import cards
from logitlab.views.labelling.buttons import choose_dialog, label_list
from logitlab.views.labelling.label_next import label_dialog
from logitlab.views.page import tabs
from logitlab.views.page.alone import way_back
from logitlab.views.page.boxes import BOX_REGIONS
from logitlab.views.page.brief import brief_card
from logitlab.views.page.columns import number_switches
from logitlab.views.page.header import history_buttons, lessons_menu, notice_line
from logitlab.views.page.reader import reader_switch
from logitlab.views.page.reading import reading
from logitlab.views.page.settings import settings
from logitlab.views.page.stepping import stepping_column
from logitlab.views.page.training import training_buttons
from logitlab.views.panels.quality import headline
from logitlab.views.picture import model
from logitlab.views.picture.chart import Chart
from logitlab.views.picture.pointer import selection_bar
from logitlab.views.scoring.cards import announcement
from logitlab.views.scoring.results import few_cards, few_cards_in_full, results, rows_read
from logitlab.views.screen import Content, Page, Screen
from logitlab.workspace.actions import Typing
from logitlab.workspace.actions.files import Use
from logitlab.workspace.actions.scoring import TypeToScore
from logitlab.workspace.actions.sentences import TypeSentences
from logitlab.workspace.state import FEW_TO_SCORE, Workspace

# A region's name, how to draw it, and the inputs that decide it, where those are known: a region
# whose inputs have not changed is not drawn again.
Region = tuple[str, Callable[[], Content], tuple[object, ...] | None]

_labelling_report = on_first_use("logitlab.views.labelling", "estimate.labelling_report")
_columns_dialog = on_first_use("logitlab.views.dialogs", "columns.columns_dialog")
DIALOGS: dict[str, Callable[[Page], Content]] = {
    "share": on_first_use("logitlab.views.dialogs", "share.share_dialog"),
    "drafts": drafts_dialog,
    "deleting": deleting_dialog,
    "export": on_first_use("logitlab.views.dialogs", "export.export_dialog"),
    "model": on_first_use("logitlab.views.dialogs", "using.model_dialog"),
    "label": label_dialog,
    "choose": choose_dialog,
    "project": cards.project_dialog,
    "sentence": cards.sentence_dialog,
    **{f"columns {use}": partial(_columns_dialog, use) for use in get_args(Use)},
    **classroom.DIALOGS,
}

EVERY_FRAME = ("picture", "training")  # of Play; the rest are redrawn less often

_MODEL_REGIONS: dict[str, Callable[[Screen], Content]] = {
    "picture": model.picture,
    "kind": model.model_kind,
    "selection": selection_bar,
    "training": lambda screen: nodes(training_buttons(screen), number_switches(screen)),
    "headline": lambda screen: headline(screen.study),
    "scores": results,
    "stepping": stepping_column,
    "points": lambda screen: model.picture_as_table(screen) if screen.is_beside_picture else [],
    "sheet": on_first_use("logitlab.views.scoring", "sheet.sheet"),
    "side": tabs.side_panels,
    "tabs": tabs.tabs,
    "lone-panel": tabs.lone_panel,
}
_about_the_model = on_first_use("logitlab.views.page", "saved_model.about_the_model")


_APART_FROM_SCORING = {"kind", "training", "headline", "stepping", "brief", "labels", "settings"}


def early_regions(page: Page) -> Iterator[Region]:
    """Those that need no model, and must not wait for one."""
    yield "history", partial(history_buttons, page.workspace), None
    yield "cards", partial(cards.label_cards, page), None
    yield "reader", partial(reader_switch, page), None
    if page.workspace.dialog == "label":
        yield "dialog", partial(label_dialog, page), None


def boxes(workspace: Workspace) -> dict[type[Typing], str]:
    """The text of the page's standing boxes, by the action that typing in them sends."""
    return {TypeSentences: workspace.box, TypeToScore: workspace.score_text}


def layout(workspace: Workspace) -> str:
    """Which arrangement of the page suits the work."""
    if workspace.problem and workspace.problem.about == "link":
        return "part" if workspace.problem.awaits_parts else "link"
    if workspace.experiment.trained:
        return "model"
    brief = workspace.experiment.brief
    is_lesson = brief is not None and brief.kind == "lesson"
    if workspace.is_students or is_lesson:
        return "lesson" if is_lesson else "student"
    experiment = workspace.experiment
    is_in_depth = experiment.display.tab or "settings" in experiment.display.unfolded
    return "" if is_in_depth or brief or experiment.training.stepwise else "plain"


def answer_region(chart: Chart) -> Region:
    return "scores-cards", partial(few_cards, chart), (chart.scored,)


def is_apart_from_scoring(name: str) -> bool:
    """Whether the region shows nothing of the rows to score."""
    return name.startswith("panel-") or name in _APART_FROM_SCORING


def regions(page: Page) -> Iterator[Region]:
    """Every region that is on the page."""
    workspace, chart = page.workspace, page.chart
    screen, is_saved = chart and Screen(workspace, page.memo, chart), bool(page.experiment.trained)
    has_cards = chart is not None and 0 < len(chart.scored) <= FEW_TO_SCORE
    if chart and has_cards:
        yield answer_region(chart)
    for name, view in _MODEL_REGIONS.items():
        if is_saved and name not in ("scores", "sheet"):
            yield name, partial(_about_the_model, page) if name == "side" else list, None
        else:
            blank = partial(model.no_picture, page) if name == "picture" else list
            yield name, partial(view, screen) if screen else blank, None
    yield "way-back", partial(way_back, workspace), None
    yield "notice", partial(notice_line, workspace.notice), None
    yield "keeping", partial(keeping_line, page), None
    yield "student", partial(student_bar, page), None
    yield "signing", partial(signing_card, page), None
    yield "lessons", lessons_menu, ()
    yield "brief", partial(brief_card, page.experiment), None
    for name, draw in BOX_REGIONS.items():
        yield name, partial(draw, page), None
    yield "editor", partial(cards.editor_switch, page), None
    yield "labels", partial(label_list, page), None
    yield "reading", list if is_saved else partial(reading, page), None
    yield "to-score", partial(rows_read, page), None
    yield "settings", partial(settings, page), None
    dialog = "phrase" if workspace.phrase else workspace.dialog
    yield "dialog", partial(DIALOGS[dialog], page) if dialog else list, None
    yield (
        "status",
        partial(announcement, chart) if chart and not workspace.playing else list,
        None,
    )
    if screen and not is_saved:
        for panel in tabs.open_panels(screen):
            yield f"panel-{panel.name}", partial(panel.draw, screen), None
    is_sorting = screen and (workspace.dialog == "label" or workspace.editor == "sheet")
    yield "panel-estimate", partial(_labelling_report, screen) if is_sorting else list, None
    yield "qr", partial(qr_region, page), None
    if chart and has_cards and not chart.study.data.featurizer.adds_up:
        yield "scores-cards", partial(few_cards_in_full, chart), None
