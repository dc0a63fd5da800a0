import doctest
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "model.md"


def test_the_examples_print_what_the_page_says():
    text = PAGE.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 10
    assert result.failed == 0
