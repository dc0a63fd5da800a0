"""The language in use. The build compiles one from each .po file; English needs none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from msgspec import Struct


class Language(Struct, frozen=True):
    """A language's translations, and how it writes numbers."""

    code: str = "en"
    name: str = "English"  # in the language itself
    messages: dict[str, tuple[str, ...]] = {}  # by id, with one text for each plural form
    plural: str = "n != 1"  # gettext's rule for choosing the form
    decimal_mark: str = "."
    thousands_mark: str = ","
    page: dict[str, str] = {}  # the texts of index.html, which the build fills in

    def own_file(self, name: str) -> str:
        """The name of this language's edition of a lesson's file, without its ending."""
        return name if self.code == ENGLISH.code else f"{name}.{self.code}"

    def text(self, text: str, context: str = "") -> str:
        """The translation, or else the English."""
        forms = self.messages.get(message_key(text, context))
        return forms[0] if forms else text

    def text_n(self, one: str, many: str, n: int) -> str:
        if forms := self.messages.get(one):
            return forms[min(_plural_rule(self.plural)(abs(n)), len(forms) - 1)]
        return one if n == 1 else many


ENGLISH = Language()
_in_use = [ENGLISH]


def current_language() -> Language:
    return _in_use[0]


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Put messages and numbers into this language, inside the block."""
    before = current_language()
    switch_language(language)
    try:
        yield
    finally:
        switch_language(before)


def switch_language(language: Language) -> None:
    _in_use[0] = language


def message_key(text: str, context: str | None) -> str:
    """A context tells apart messages with the same English, and is joined as gettext does it."""
    return f"{context}\x04{text}" if context else text


@cache
def _plural_rule(rule: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(rule)
