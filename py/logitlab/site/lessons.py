"""Write the site's lessons folder: each lesson as it looks before Python is up, and on paper."""

import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec

from logitlab.app.lab import Lab
from logitlab.base.errors import InputError
from logitlab.base.language import current_language
from logitlab.experiment import file, lessons, link
from logitlab.experiment.document import Experiment
from logitlab.export.figures.lesson import plan_handout
from logitlab.site.cache import cached
from logitlab.site.errors import SiteError
from logitlab.site.files import fingerprint, read_folder
from logitlab.site.languages.fonts import add_chinese_font, is_chinese
from logitlab.site.meaning.native import native_encoder
from logitlab.site.sources import PACKAGE
from logitlab.views.page.brief import lesson_names, lesson_number
from logitlab.workspace.address import to_share


def write_lessons(folder: Path, extra: Sequence[Path]) -> None:
    """Write the built-in lessons and the `extra` ones into `folder`, in the current language."""
    names = list(lessons.current_revisions())
    for path in extra:
        name = lesson_name(path)
        if name in names:
            raise SiteError(f"There is already a lesson called “{name}”. Rename {path.name}.")
        (folder / f"{name}{file.SUFFIX}").write_bytes(_students_copy(path))
        names.append(name)
    for name in names:
        own_file = current_language().own_file(name)
        (folder / f"{own_file}.view.json").write_bytes(_first_view(name, folder))
        experiment = lessons.load_lesson(name) or file.load(folder / f"{name}{file.SUFFIX}")
        (folder / f"{own_file}.pdf").write_bytes(_handout(name, experiment))


def lesson_name(path: Path) -> str:
    """The NAME in the `#lesson=NAME` of a teacher's own file."""
    stem = path.name.lower().removesuffix(".json").removesuffix(".logitlab")
    return link.short_name(stem) or "lesson"


def refuse_meaning(paths: Sequence[Path]) -> None:
    """For a site that will be without it."""
    for path in paths:
        if _opened(path).reads_meaning:
            raise SiteError(
                f"{path.name} needs Meaning. Leave out --without-meaning, or choose Words in it."
            )


def _opened(path: Path) -> Experiment:
    if not file.is_experiment(path):
        raise SiteError(
            f"{path.name} is not a saved experiment. Open it in the page, press Share and then "
            "“Save as a file”, and give that file to --lesson."
        )
    try:
        return file.load(path)
    except InputError as error:
        raise SiteError(f"{path.name}: {error}") from error


def _students_copy(path: Path) -> bytes:
    experiment = _opened(path)
    if experiment.hand_in is not None:
        raise SiteError(
            f"{path.name} is a student's work, which must not be published. Give --lesson the "
            "assignment as you set it."
        )
    return file.to_bytes(to_share(experiment))


def _handout(name: str, experiment: Experiment) -> bytes:
    """Drawing is slow, so it is redone only when what is drawn, or the code that draws, changes."""
    kicker = f"Logit Lab · {lesson_number(name)}" if name in lesson_names() else "Logit Lab"
    with native_encoder():
        handout = plan_handout(experiment, name, kicker)
    inputs = read_folder(PACKAGE / "export" / "figures") | {
        "palette": (PACKAGE / "views" / "kit" / "palette.py").read_bytes(),
        "handout": msgspec.json.encode(handout),
        "language": msgspec.json.encode(current_language()),
        "matplotlib": version("matplotlib").encode(),
    }

    def make(folder: Path) -> None:
        from logitlab.export.figures.handout import handout_pdf  # imports matplotlib

        if is_chinese(current_language()):
            add_chinese_font()
        (folder / "handout.pdf").write_bytes(handout_pdf(handout))

    return (cached("handouts", fingerprint(inputs), make) / "handout.pdf").read_bytes()


def _first_view(name: str, lessons_folder: Path) -> bytes:
    """Everything that the lab would send the page on opening the lesson."""
    view: dict[str, dict[str, object]] = {"regions": {}, "boxes": {}}
    arrangement = {"layout": "", "editor": ""}
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(folder, site="", token="build")
        lab.send(1, msgspec.json.encode({"do": "start", "fragment": f"lesson={name}"}).decode())
        while True:
            orders, update = map(msgspec.json.decode, lab.advance().split(b"\n"))
            if (wanted := orders.get("fetch", "")).startswith("lessons/"):
                copy = Path(folder, wanted)
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes((lessons_folder / copy.name).read_bytes())
            elif wanted == "drafts/index":  # or the view would say that storage is blocked
                Path(folder, wanted).write_text("[]")
            for part, content in view.items():
                content.update(update.get(part, {}))
            arrangement = {name: update.get(name, old) for name, old in arrangement.items()}
            if "state" in update or orders.get("awaits_encoder"):
                return msgspec.json.encode({**view, **arrangement})
