"""Build the static site.

index.html            names one version's folder, so replacing it switches every file at once
service-worker.js
notices.txt
chat.html             an example of using a model in another page
app-<hash>/           static/, runtime/, packages/, lessons/, locales/: safe to cache for ever
meaning/              the encoder and ONNX Runtime: apart, so that a browser's copy outlives updates
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec.structs import replace

from logitlab.base.language import ENGLISH, Language, speaking
from logitlab.experiment.file import SUFFIX
from logitlab.site.cache import cached
from logitlab.site.deploy import VERSION_PREFIX, check_destination, deploy
from logitlab.site.errors import SiteError
from logitlab.site.example import chat_page
from logitlab.site.files import Files, fingerprint, read_folder, under
from logitlab.site.languages.compiling import load_language, shipped_codes
from logitlab.site.languages.page_text import page_messages
from logitlab.site.meaning import meaning_files
from logitlab.site.notices import notices
from logitlab.site.runtime.bundle import runtime_files
from logitlab.site.scripts import bundled_scripts
from logitlab.site.sources import PACKAGE, PAGE, browser_python

REFERENCE = re.compile(rb"""(\b(?:src|href)=["'])(?=(?:static|lessons|runtime|packages)/)""")
STYLE_SHEET = re.compile(rb'\s*<link rel="stylesheet" href="([^"]+)">')


def build_site(
    folder: Path,
    lessons: Sequence[Path] = (),
    languages: Sequence[Language] | None = None,
    *,
    meaning: bool = False,
) -> None:
    """Write the whole site into `folder`, with a teacher's own `lessons` beside ours.

    It is in English and the given `languages`, or else all that have a .po file. With `meaning`
    it has the encoder's files too; all the others are the same either way.
    """
    try:
        check_destination(folder)
        if lessons and not meaning:
            from logitlab.site.lessons import refuse_meaning  # imports the whole lab

            refuse_meaning(lessons)
        deploy(site_files(lessons, languages) | (meaning_files() if meaning else {}), folder)
    except OSError as error:
        raise SiteError.from_system(error) from error


def site_files(lessons: Sequence[Path] = (), languages: Sequence[Language] | None = None) -> Files:
    others = list(map(load_language, shipped_codes())) if languages is None else languages
    names = {language.code: language.name for language in (ENGLISH, *others)}
    page = (PAGE / "index.html").read_bytes()
    parts = under("static", read_folder(PAGE / "static"))
    example = [parts.pop(f"static/example/{name}") for name in ("chat.html", "messages.txt")]
    parts["static/language.js"] = _fill_in(parts["static/language.js"], NAMES=names)
    only_for: dict[str, str] = {}
    for language in (ENGLISH, *others):  # before the runtime, as a bad lesson should fail quickly
        files = under("lessons", _lesson_files(lessons, language))
        if language is not ENGLISH:
            texts = {text: language.text(text) for text in page_messages(page.decode())}
            files[f"locales/{language.code}.page.json"] = msgspec.json.encode(texts)
            files[f"locales/{language.code}.json"] = msgspec.json.encode(
                replace(language, page=texts)
            )
        parts |= files
        # A teacher's own lesson is the same file in every language.
        only_for |= {name: language.code for name in files if not name.endswith(SUFFIX)}
    parts |= runtime_files(browser_python()) | bundled_scripts()
    site = assemble(*_with_styles_joined(page, parts), only_for)
    return site | {"notices.txt": notices().encode(), "chat.html": chat_page(*example)}


def assemble(page: bytes, parts: Files, only_for: Mapping[str, str] | None = None) -> Files:
    """Move `parts` into a folder named after their content, and point the page at it.

    `only_for` gives the language of each part that the others' offline copies can do without.
    """
    folder = VERSION_PREFIX + fingerprint(parts | {"index.html": page})
    parts = dict(parts)
    sizes = {name: len(parts[name]) for name in sorted(parts) if name.startswith("runtime/")}
    parts["static/runtime.js"] = _fill_in(parts["static/runtime.js"], SIZES=sizes)
    service_worker = parts.pop("static/service-worker.js")
    digests = {name: _integrity(parts[name]) for name in sorted(parts)}
    return {
        **under(folder, parts),
        "index.html": REFERENCE.sub(rf"\g<1>{folder}/".encode(), page),
        "service-worker.js": _fill_in(
            service_worker, VERSION=folder, DIGESTS=digests, ONLY_FOR=only_for or {}
        ),
    }


def _with_styles_joined(page: bytes, parts: Files) -> tuple[bytes, Files]:
    """One sheet in place of those for the screen, as each request delays the start."""
    first, *others = links = list(STYLE_SHEET.finditer(page))
    parts = dict(parts)
    parts[first[1].decode()] = b"\n".join([parts.pop(link[1].decode()) for link in links])
    for link in others:
        page = page.replace(link[0], b"")
    return page, parts


def _lesson_files(extra: Sequence[Path], language: Language) -> Files:
    """Training every lesson and drawing its handout is slow, and depends only on these inputs."""
    inputs = {name: code for name, code in read_folder(PACKAGE).items() if "locales/" not in name}
    inputs["matplotlib"] = version("matplotlib").encode()
    inputs["language"] = msgspec.json.encode(language)
    for number, lesson in enumerate(extra):
        inputs[f"{number}/{lesson.name}"] = lesson.read_bytes()

    def make(folder: Path) -> None:
        from logitlab.site.lessons import write_lessons  # imports the whole lab

        with speaking(language):
            write_lessons(folder, extra)

    return read_folder(cached("lessons", fingerprint(inputs), make))


def _fill_in(script: bytes, **constants: object) -> bytes:
    """Give values to a script's constants, each declared on a line of its own."""
    text = script.decode()
    for name, value in constants.items():
        (declaration,) = re.findall(rf"^const {name} = .*;", text, flags=re.MULTILINE)
        text = text.replace(declaration, f"const {name} = {json.dumps(value, indent=2)};")
    return text.encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
