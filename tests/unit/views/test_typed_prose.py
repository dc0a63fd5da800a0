"""An assignment's instructions and question: paragraphs, lists and links."""

import time

import pytest

from logitlab.experiment import lessons
from logitlab.experiment.document import MAX_PROSE, Brief, Experiment
from logitlab.views.kit.prose import typed_prose
from logitlab.views.page.brief import brief_card


def walk(nodes):
    for node in nodes:
        if not isinstance(node, str):
            yield node
            yield from walk(node.children)


def words(node):
    return node if isinstance(node, str) else "".join(map(words, node.children))


def outline(node):
    if isinstance(node, str):
        return node
    mark = ("^" if "data-apart" in node.props else "") + node.tag + str(node.props.get("value", ""))
    return f"{mark}({' '.join(map(outline, node.children))})"


def links(text):
    return [(words(a), a.props["href"]) for a in walk(typed_prose(text)) if a.tag == "a"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n\none\r\ntwo\n \n\nthree\n", "p(one) p(two) ^p(three)"),
        ("Do:\n- a\n* b\n•\tc\nthen", "p(Do:) ul(li(a) li(b) li(c)) p(then)"),
        ("1. a\n\n2) b\n3.阅读\n\n- c", "ol(li1(a) li2(b) li3(阅读)) ^ul(li(c))"),
        ("1. a\nso\n2. b\n7. c", "ol(li1(a)) p(so) ol(li2(b) li7(c))"),
        ("1. a\n  - x\n  - y\n  more\n2. b", "ol(li1(a ul(li(x) li(y)) p(more)) li2(b))"),
        ("  - a\n  - b", "ul(li(a) li(b))"),
        ("1.5 is it\n-3 too\n*so*\n2024. No\n-", "p(1.5 is it) p(-3 too) p(*so*) p(2024. No) p(-)"),
        ("<b>x</b> [formula: none]", "p(<b>x</b> [formula: none])"),
    ],
)
def test_lines_become_paragraphs_and_lists(text, expected):
    assert " ".join(map(outline, typed_prose(text))) == expected


def test_a_formula_keeps_its_line():
    blocks = typed_prose("- a\n\n[formula: sigmoid]\nb")
    assert [any(e.tag == "math" for e in walk([block])) for block in blocks] == [False, True, False]


@pytest.mark.parametrize(
    ("around", "address"),
    [
        ("See {}.", "https://example.org"),
        ("- ({}), then", "http://10.0.0.2:8314/a?b=c&d#e"),
        ("(see {}).", "https://en.wikipedia.org/wiki/Odds_(disambiguation)"),
        ("请看{}。然后", "https://zh.wikipedia.org/wiki/逻辑"),
        ("<{}> or", "HTTPS://Example.org/a_"),
    ],
)
def test_an_address_is_a_link_without_the_sentences_punctuation(around, address):
    text = around.format(address)
    assert links(text) == [(address, address)]
    assert words(typed_prose(text)[0]) == text.removeprefix("- ")


def test_a_link_behind_words_shows_its_host():
    assert links("[school.org](https://Other.example/a_(b)), [two](http://b.example)") == [
        ("school.org (other.example)", "https://Other.example/a_(b)"),
        ("two (b.example)", "http://b.example"),
    ]
    assert "\u202e" not in words(typed_prose("\u202e[a\u202e](https://gro.example)")[0])


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)",
        "data:text/html,x",
        "//example.org",
        "https://",
        "https://school.org@other.example/",
        "https://other.example\\.school.org/",
        "https://school.org%2eother.example/",
        "https://sch\u043eol.org/",
        "http\u017f://school.org/",
    ],
)
def test_any_other_address_stays_text(address):
    for text in (address, f"[here]({address})"):
        assert list(map(outline, typed_prose(text))) == [f"p({text})"]


@pytest.mark.parametrize("piece", ["[", "[a](http://a", "http://a.", ")", "(a", "[a](http://@"])
def test_the_longest_text_is_quick(piece):
    began = time.process_time()
    typed_prose("http://a.b/ " + piece * (MAX_PROSE // len(piece)))
    assert time.process_time() - began < 1


def test_the_instructions_and_the_question_open_links_in_a_new_tab():
    brief = Brief(text="- https://a.example", question="1. https://b.example")
    found = [e.props for e in walk(brief_card(Experiment(brief=brief))) if e.tag == "a"]
    assert [(a["href"], a["target"], a["rel"]) for a in found] == [
        (f"https://{host}.example", "_blank", "noopener noreferrer") for host in "ab"
    ]


def test_a_lessons_numbered_lines_stay_paragraphs():
    card = brief_card(lessons.load_lesson("fool"))
    assert [e.tag for e in walk(card) if words(e).startswith("1. ")] == ["p"]
