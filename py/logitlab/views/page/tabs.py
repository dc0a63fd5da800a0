"""The tabs under the columns, and the panels that they hold."""

from msgspec import Struct

from logitlab.base.messages import Message, message, say
from logitlab.views.kit.controls import button, fold, setting
from logitlab.views.kit.elements import Node, h
from logitlab.views.page.alone import alone_button, arrangement
from logitlab.views.panels import coding, learning, quality, words
from logitlab.views.picture.model import picture_as_table
from logitlab.views.screen import Panel, Screen, chosen_panels, shows


class Tab(Struct, frozen=True):
    """Its first panel is always open; the others are folded."""

    name: str
    title: Message
    panels: tuple[Panel, ...]


TABS = (
    Tab("words", message("Words"), words.PANELS),
    Tab("learning", message("Learning"), learning.PANELS),
    Tab("quality", message("How good is it?"), quality.PANELS),
    Tab("code", message("Code"), coding.PANELS),
)
PANELS = {panel.name: panel for tab in TABS for panel in tab.panels}


def open_panels(screen: Screen) -> list[Panel]:
    """The panels to draw."""
    chosen, display = chosen_panels(screen.experiment), screen.experiment.display
    if arrangement(screen.workspace):
        return [panel for panel in offered_panels(screen) if panel.name == screen.workspace.alone]
    if chosen is not None:
        panels = [PANELS[name] for name in dict.fromkeys(chosen) if name in PANELS]
        return [panel for panel in panels if panel.applies(screen.study)]
    panels = _tab_panels(screen)
    return panels[:1] + [panel for panel in panels[1:] if panel.name in display.unfolded]


def offered_panels(screen: Screen) -> list[Panel]:
    """A student gets no other tool by naming it in the address."""
    is_bound = screen.workspace.is_students
    panels = (p for p in PANELS.values() if not is_bound or shows(screen.experiment, p.name))
    return [panel for panel in panels if panel.applies(screen.study)]


def lone_panel(screen: Screen) -> list[Node]:
    if arrangement(screen.workspace) != "panel":
        return []
    lacking = h("p", say("This experiment has no such panel."))
    return [_section(panel, screen) for panel in open_panels(screen)] or [lacking]


def side_panels(screen: Screen) -> list[Node]:
    """A lesson's or an assignment's panels, which stand beside the picture."""
    if not screen.is_beside_picture or arrangement(screen.workspace):
        return []
    return [_section(panel, screen) for panel in open_panels(screen)]


def tabs(screen: Screen) -> list[Node]:
    """The row of tabs and the open one's panels. A second press closes a tab."""
    if screen.is_beside_picture or arrangement(screen.workspace):
        return []
    display = screen.experiment.display
    row = [
        button(
            say("Features")
            if tab.name == "words" and not screen.study.data.bag
            else str(tab.title),
            setting("display.tab", value="" if tab.name == display.tab else tab.name),
            "tab",
            aria_expanded=str(tab.name == display.tab).lower(),
        )
        for tab in TABS
    ]
    panels = _tab_panels(screen)
    if not panels:
        return [h("div.tabs", row)]
    first = _section(panels[0], screen)
    folded = [
        fold(
            panel.name,
            title_of(panel, screen),
            [alone_button(panel.name, title_of(panel, screen)), _place(panel)],
            is_open=panel.name in display.unfolded,
        )
        for panel in panels[1:]
    ]
    points = picture_as_table(screen) if display.tab == TABS[0].name else None
    return [
        h("div.tabs", row),
        h("div.tab-panels", first, folded, points, key=display.tab, reveal=True),
    ]


def _tab_panels(screen: Screen) -> list[Panel]:
    panels = [p for tab in TABS if tab.name == screen.experiment.display.tab for p in tab.panels]
    return [panel for panel in panels if panel.applies(screen.study)]


def _section(panel: Panel, screen: Screen) -> Node:
    title = title_of(panel, screen)
    alone = alone_button(panel.name, title)
    return h("section.panel", h("h2", title), alone, _place(panel), key=panel.name)


def title_of(panel: Panel, screen: Screen) -> str:
    if panel.name == "meaning" and screen.experiment.reads_meaning:
        return say("Compare Words and Meaning")
    is_about_features = panel.name == "words" and not screen.study.data.bag
    return say("The strongest features") if is_about_features else str(panel.title)


def _place(panel: Panel) -> Node:
    return h("div.stack", region=f"panel-{panel.name}")
