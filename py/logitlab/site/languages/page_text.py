"""The text of index.html. static/language.js looks in the same places, and translates it."""

from html.parser import HTMLParser

ATTRIBUTES = ("alt", "aria-label", "placeholder", "title")
NOT_TRANSLATED = ("noscript", "script", "style")


def page_messages(page: str) -> list[str]:
    """Each run of text and each worded attribute, but for those marked `translate="no"`."""
    reader = _Reader()
    reader.feed(page)
    return [text for text in dict.fromkeys(reader.found) if any(map(str.isalpha, text))]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._skipped_until = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += [value for name, value in attrs if value and name in ATTRIBUTES]
        if tag in NOT_TRANSLATED or ("translate", "no") in attrs:
            self._skipped_until = self._skipped_until or tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipped_until:
            self._skipped_until = ""

    def handle_data(self, data: str) -> None:
        if not self._skipped_until:
            self.found.append(" ".join(data.split()))
