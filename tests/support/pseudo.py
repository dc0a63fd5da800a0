"""A made-up language that shows what is not translated, and what has no room to grow.

Every message is in ⟦brackets⟧, has no plain letter left, and is 40% longer.
"""

import re
import string
from functools import cache

from logitlab.base.language import Language, message_key
from logitlab.site.languages.checks import forms_of
from logitlab.site.languages.template import make_template

CODE = "en-XA"
ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçđéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
KEPT = re.compile(r"(\{\w+\}|\[formula: [^]]*\])")


def disguised(text):
    if "\n" in text:
        return "\n".join(map(disguised, text.split("\n")))
    parts = KEPT.split(text)
    words = "".join(parts[::2])
    if not re.search("[A-Za-z]", words):
        return text
    parts[::2] = [part.translate(ACCENTED) for part in parts[::2]]
    padding = (" öööööö" * len(words))[: max(round(0.4 * len(words)) - 2, 0)].rstrip()
    return f"⟦{''.join(parts)}{padding}⟧"


@cache
def pseudo_language():
    """The lessons keep their English sentences, as they would in a language just begun."""
    messages = {
        message_key(forms_of(entry.id)[0], None): tuple(map(disguised, forms_of(entry.id)))
        for entry in make_template()
        if entry.id and not entry.context
    }
    return Language(CODE, "Pseudo", messages, decimal_mark=",", thousands_mark=".")
