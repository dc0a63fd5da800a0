"""Keeping the page in the reader's language, or in the one that an assignment fixes."""

import msgspec
from msgspec.structs import replace

from logitlab.app.context import Context
from logitlab.app.outbox import Spoken
from logitlab.base.language import Language, switch_language
from logitlab.base.messages import say
from logitlab.base.work import Fetch, Work
from logitlab.experiment import lessons, link
from logitlab.workspace.box import showing
from logitlab.workspace.state import Notice, Workspace


def follow_language(context: Context) -> Work[None]:
    """Switch language if the last action calls for it. That is no change to undo."""
    languages, fixed = context.languages, _fixed_language(context)
    wanted = fixed or languages.chosen
    if wanted == languages.tried and bool(fixed) == languages.is_fixed:
        return
    language = yield from _load(context, wanted)
    if language is None:
        said = say("That language could not be loaded. Check your connection, or reload the page.")
        context.workspace = replace(context.workspace, notice=Notice(said, is_error=True))
    elif language is not languages.in_use:
        languages.in_use = language
        switch_language(language)
        context.memo.clear()
        context.outbox.keep_only(set())
        context.workspace = _with_own_lesson(context.workspace)
    languages.tried, languages.is_fixed = wanted, bool(fixed)
    in_use = languages.in_use
    context.outbox.update.language = Spoken(in_use.code, bool(fixed and language), in_use.page)


def _fixed_language(context: Context) -> str:
    """Until there is an assignment to ask, its link is believed."""
    workspace = context.workspace
    if not workspace.piece:  # nothing has been opened yet
        code = context.languages.linked
    elif workspace.problem and workspace.problem.about == "link":
        code = link.language_in(workspace.fragment)
    elif workspace.dialog == "unlock":  # a teacher, in front of the students' page
        code = ""
    else:
        code = link.fixed_language(context.experiment)
    return code if code in context.languages.offered else ""


def _load(context: Context, code: str) -> Work[Language | None]:
    loaded, name = context.languages.loaded, f"locales/{code}.json"
    if code not in loaded:
        yield Fetch(name)
        try:
            loaded[code] = msgspec.json.decode((context.folder / name).read_bytes(), type=Language)
        except (OSError, msgspec.DecodeError):
            return None
    return loaded[code]


def _with_own_lesson(workspace: Workspace) -> Workspace:
    """A lesson opened by name, and not yet changed, becomes the new language's."""
    now = workspace.experiment
    name = link.lesson_name(workspace.fragment) if workspace.fragment else lessons.EXAMPLE
    lesson = lessons.load_lesson(name) if name and now.lesson else None
    if lesson is None or workspace.has_work:
        return workspace
    is_as_opened = workspace.opened is not None and workspace.opened.display == now.display
    shown = lesson if is_as_opened else replace(lesson, display=now.display)
    return replace(showing(workspace, shown), opened=lesson)
