"""Turn a .po file into a `Language`, so that the browser needs no Babel."""

from babel.messages import Catalog
from babel.numbers import get_decimal_symbol, get_group_symbol

from logitlab.base.language import ENGLISH, Language, message_key
from logitlab.site.errors import SiteError
from logitlab.site.languages.checks import forms_of, is_translated, unusable
from logitlab.site.languages.template import locale_of, read_catalogue
from logitlab.site.sources import LOCALES


def shipped_codes() -> list[str]:
    """The languages besides English."""
    return sorted(path.stem for path in LOCALES.glob("*.po"))


def load_language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    return compile_language(code, read_catalogue(LOCALES / f"{code}.po"))


def compile_language(code: str, catalogue: Catalog) -> Language:
    """A message with no settled translation is left out, and so is shown in English."""
    for fault in unusable(catalogue):
        raise SiteError(f"{code}.po: {fault}.")
    locale = locale_of(code)
    messages = {
        message_key(forms_of(entry.id)[0], entry.context): forms_of(entry.string)
        for entry in filter(is_translated, catalogue)
    }
    marks = get_decimal_symbol(locale), get_group_symbol(locale)
    name = locale.display_name or code
    return Language(code, name[0].upper() + name[1:], messages, catalogue.plural_expr, *marks)
