"""The text of a lesson or an assignment, above the sentences."""

from logitlab.base.messages import say
from logitlab.experiment import lessons
from logitlab.experiment.document import Brief, Experiment
from logitlab.views.kit.controls import button, setting
from logitlab.views.kit.elements import Element, Node, h, listed_nodes, nodes, rich
from logitlab.views.kit.prose import paragraphs, typed_prose
from logitlab.views.lessons import written_out
from logitlab.workspace.actions.display import OpenDialog
from logitlab.workspace.actions.opening import BackToStart


def lesson_names() -> list[str]:
    """The lessons in teaching order."""
    unlisted = (lessons.EXAMPLE, *lessons.SECOND_PARTS.values())
    return [name for name in lessons.current_revisions() if name not in unlisted]


def lesson_number(name: str) -> str:
    """Where one of our lessons stands among them."""
    names = lesson_names()
    return say("Lesson {number} of {total}", number=names.index(name) + 1, total=len(names))


def brief_card(experiment: Experiment) -> list[Node]:
    """What to read, try and answer."""
    brief = written_out(experiment).brief
    if brief is None:
        return []
    names, part = lesson_names(), experiment.lesson.partition(".")[0]
    name = next((first for first, second in lessons.SECOND_PARTS.items() if second == part), part)
    is_numbered = brief.kind == "lesson" and name in names
    kicker = say("Lesson") if brief.kind == "lesson" else say("Assignment")
    if is_numbered:
        kicker = lesson_number(name)
    following = (
        {say("Next lesson"): n for n in names[names.index(name) + 1 :][:1]} if is_numbered else {}
    )
    if is_numbered and part in lessons.SECOND_PARTS:
        following = {say("Second part"): lessons.SECOND_PARTS[part]}
    # Our lessons end by saying where their sentences came from.
    text, _, credit = brief.text.rpartition("\n") if is_numbered else (brief.text, "", "")
    prose = paragraphs if brief.kind == "lesson" else typed_prose
    return [
        h(
            "article.brief",
            h("p.kicker", kicker),
            h("h2", brief.title or say("Untitled"), dir="auto"),
            prose(text),
            _section(say("Try this"), prose(brief.try_this), ".try"),
            _section(say("Question"), prose(brief.question)),
            h("details", h("summary", say("Show the answer")), prose(brief.answer))
            if brief.answer
            else None,
            h("small", credit) if credit else None,
            h(
                "div.row",
                [h("a.button.small", words, href=f"#lesson={n}") for words, n in following.items()],
                _buttons(experiment, brief),
            ),
            key=experiment.lesson,
        )
    ]


def _section(title: str, blocks: list[Element], kind: str = "") -> Element | None:
    return h(f"div.task{kind}", h("h3", title), blocks) if blocks else None


def _buttons(experiment: Experiment, brief: Brief) -> list[Node]:
    has_start = experiment.private is None and lessons.starting_point(experiment) is not None
    back = button(say("Back to the start"), BackToStart(), "small") if has_start else None
    if brief.kind == "assignment":
        return nodes(_for_assignment(experiment, brief), back)
    showing_all = experiment.display.all_panels
    label = say("Only this lesson's tools") if showing_all else say("All the tools")
    return nodes(back, button(label, setting("display.all_panels", value=not showing_all), "small"))


def _for_assignment(experiment: Experiment, brief: Brief) -> list[Node]:
    """A teacher edits and collects. A student's Hand in is in the header."""
    names = listed_nodes([h("b", h("bdi", label)) for label in brief.fixed_labels])
    labels = h("p.whole-row", rich("Use these labels: {labels}", labels=names)) if names else None
    if experiment.private is None:
        return nodes(labels)
    return nodes(
        labels,
        h("p.hint.whole-row", say("This is your teacher's copy. It shows every tool.")),
        button(say("Edit"), OpenDialog("teach"), "small", aria_label=say("Edit the assignment")),
        button(say("Collect work"), OpenDialog("collect"), "small"),
    )
