import io

import pytest
from babel.messages.pofile import read_po

from logitlab.base.language import speaking
from logitlab.base.messages import message, say, say_n
from logitlab.site import SiteError
from logitlab.site.languages import checks
from logitlab.site.languages.calls import find_calls
from logitlab.site.languages.compiling import compile_language
from logitlab.site.languages.page_text import page_messages
from logitlab.site.languages.template import as_po, make_template

ERRORS = "class Bad(InputError): pass\nclass Worse(Bad): pass\n"


def calls(source):
    return list(find_calls({"errors.py": ERRORS, "a.py": source}))


def po(text, locale="fr"):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);"\n\n'
    return read_po(io.StringIO(header + text), locale)


def test_every_kind_of_call_is_found_with_its_note():
    found = calls("""
# Translators: a verb,
# not a noun.
say("Open {a}", a=rich("In" " two"))
message_n("One", "{n} of them", 3)
raise Worse("No.")
raise Bad(stored.reason)
class Own(Bad):
    def __init__(self, size):
        super().__init__("Over {size}.", size=size)
Own(4)
""")
    assert [call.ids for call in found] == [
        *[("Open {a}",), ("In two",), ("One", "{n} of them"), ("No.",), ("Over {size}.",)]
    ]
    assert found[0].note == "a verb, not a noun."
    assert list(checks.call_faults(found)) == []


def test_an_error_that_passes_its_slots_on_is_called_like_any_other():
    found = calls("""
class Own(Bad):
    def __init__(self, text, layout=None, /, **slots):
        super().__init__(text, **slots)
Own("Over {size}.", layout, size=4)
""")
    assert [(call.ids, call.fault()) for call in found] == [(("Over {size}.",), None)]


@pytest.mark.parametrize(
    "source",
    [
        "say(text)",
        "say(f'Open {a}')",
        "raise Worse('a' + b)",
        "WORDS = 'No.'\nraise Bad(WORDS)",
        "say('Open {a}')",
        "say('Open', a=1)",
        "say('{a:.2f}', a=1)",
        "say_n('One', many, 2)",
        "say_n('Row', 'Rows', 2); say('Row')",
    ],
)
def test_a_call_that_cannot_be_translated_is_a_fault(source):
    assert len(list(checks.call_faults(calls(source)))) == 1


def test_the_pages_text_is_found():
    page = """<h1 translate="no">Name</h1><noscript><p>Off</p></noscript><b>1</b>
        <p title="Tip">Two\n  lines<textarea placeholder="a&#10;b" id="box"></textarea></p>"""
    assert page_messages(page) == ["Tip", "Two lines", "a\nb"]


def test_the_template_holds_no_dates_or_line_numbers():
    template = as_po(make_template()).decode()
    assert "#: base/packages.py" in template
    assert ".py:" not in template
    assert "-Date" not in template


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ('msgid "Hi {a}"\nmsgstr "Salut {a}"', None),
        ("", "is missing"),
        ('msgid "Hi {a}"\nmsgstr ""', "is not translated"),
        ('#, fuzzy\nmsgid "Hi {a}"\nmsgstr "Salut {a}"', "fuzzy"),
        ('msgid "Hi {a}"\nmsgstr "Salut {a}"\n\nmsgid "Old"\nmsgstr "Vieux"', "no longer used"),
        *[
            (f'msgid "Hi {{a}}"\nmsgstr "{wrong}"', "must have the slots")
            for wrong in ("Salut", "Salut {b}", "{a} {b}", "{a.real}", "{a} }")
        ],
    ],
)
def test_faults_in_a_translation_are_named(entries, fault):
    catalogue, template = po(entries), po('msgid "Hi {a}"\nmsgstr ""')
    faults = [*checks.unusable(catalogue), *checks.unfinished(catalogue, template)]
    assert [fault in text for text in faults] == ([True] if fault else [])


def test_a_compiled_language_has_its_own_plurals_lists_and_numbers():
    entries = """
msgid "{n} row"
msgid_plural "{n} rows"
msgstr[0] "{n} ligne"
msgstr[1] "{n} lignes"

msgid "{some} and {last}"
msgstr "{some} et {last}"

#, fuzzy
msgid "Unsure"
msgstr "Incertain"
"""
    stored = message("{names}", names=("a", "b", "c"))
    with speaking(compile_language("fr", po(entries))):
        rows = [say_n("{n} row", "{n} rows", n) for n in (0, 1, 1200)]
        assert rows == ["0 ligne", "1 ligne", "1\N{NARROW NO-BREAK SPACE}200 lignes"]
        assert (str(stored), say("Unsure")) == ("a, b et c", "Unsure")
    assert str(stored) == "a, b and c"


def test_a_translation_that_would_break_the_page_stops_the_build():
    with pytest.raises(SiteError, match=r"fr\.po: “Hi \{a\}” must have the slots"):
        compile_language("fr", po('msgid "Hi {a}"\nmsgstr "Salut {nom}"'))


def test_languages_are_called_by_their_own_names():
    assert [compile_language(code, po("")).name for code in ("es", "de", "zh-Hans")] == [
        *("Español", "Deutsch", "中文 (简体)")
    ]
