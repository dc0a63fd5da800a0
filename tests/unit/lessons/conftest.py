from functools import cache, partial

import pytest

from logitlab.base.language import speaking
from logitlab.site.languages.compiling import load_language, shipped_codes
from support.student import Student

loaded = cache(load_language)


@pytest.fixture(params=["en", *shipped_codes()], ids="in_{}".format)
def open_in_language(request, open_lab):
    """Open a tab in each language, which the test then speaks too. `-k in_es` chooses one."""
    language = loaded(request.param)
    with speaking(language):
        yield partial(open_lab, language=language.code, languages=[language])


@pytest.fixture
def start(open_in_language):
    def open_lesson(name):
        lab = open_in_language(f"lesson={name}")
        return lab, Student(lab)

    return open_lesson
