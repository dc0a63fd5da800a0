"""The two small mechanisms that every room leans on."""

from logitlab.base.language import ENGLISH
from logitlab.base.memo import Memo


def test_a_result_is_kept_for_as_long_as_its_inputs_hold():
    memo = Memo()
    first, again, other = (memo.keep("stage", (given,), object) for given in (1, 1, 2))
    assert first is again
    assert first is not other


def test_only_one_is_singular_in_english():
    assert [ENGLISH.text_n("row", "rows", n) for n in (0, 1, 2)] == ["rows", "row", "rows"]
