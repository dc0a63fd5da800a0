"""The catalogue's template, made from the source, and .po files as Babel reads and writes them."""

import io
import re
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from logitlab.experiment import lessons
from logitlab.site.errors import SiteError
from logitlab.site.files import read_folder
from logitlab.site.languages.calls import Call, find_calls
from logitlab.site.languages.page_text import page_messages
from logitlab.site.sources import LOCALES, PACKAGE, PAGE

TEMPLATE = LOCALES / "logitlab.pot"
_NAME = "A label, category or column heading of this lesson's data."
_SENTENCES = "Sentences of your own, a line for a line. Keep the # lines. See docs/languages.md."
# Dates, versions and placeholders for people would change the files when no message has.
_UNSTABLE_HEADER = re.compile(
    rb'^"(POT-Creation-Date|PO-Revision-Date|Last-Translator|Language-Team|Generated-By|'
    rb"Report-Msgid-Bugs-To): .*\n",
    re.MULTILINE,
)


def source_calls() -> list[Call]:
    files = read_folder(PACKAGE)
    return list(find_calls({path: files[path].decode() for path in files if path.endswith(".py")}))


def make_template() -> Catalog:
    catalogue = new_catalogue(None, "# Every message of Logit Lab. Made by `npm run messages`.")
    for text in page_messages((PAGE / "index.html").read_text("utf-8")):
        catalogue.add(text, locations=[("index.html", 0)])
    for call in source_calls():
        if call.ids and call.ids[0]:
            ids = call.ids if len(call.ids) == 2 else call.ids[0]
            notes = [call.note] if call.note else []
            catalogue.add(ids, locations=[(call.path, 0)], auto_comments=notes)
    for name, revision in lessons.current_revisions().items():
        for text in lessons.messages_of(revision):
            note = _SENTENCES if "\n" in text else _NAME
            catalogue.add(text, auto_comments=[note], context=lessons.message_context(name))
    return catalogue


def new_catalogue(locale: Locale | None, heading: str) -> Catalog:
    catalogue = Catalog(locale, None, heading, project="Logit Lab", version="1", fuzzy=False)
    if locale and "1000000" in catalogue.plural_expr:  # a form for exact millions is of no use here
        rule = "n > 1" if locale.plural_form(0) == "one" else "n != 1"
        catalogue.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
    return catalogue


def locale_of(code: str) -> Locale:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError) as error:
        raise SiteError(f"“{code}” is not a language's code, such as it or pt-BR.") from error


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            return read_po(file, locale_of(path.stem), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise SiteError(f"{path.name} cannot be read: {error}") from error


def as_po(catalogue: Catalog) -> bytes:
    for entry in catalogue:
        entry.flags.discard("python-format")  # Babel takes "12% sure" for a slot
    written = io.BytesIO()
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return _UNSTABLE_HEADER.sub(b"", written.getvalue()).rstrip() + b"\n"
