import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.base import nesting
from logitlab.base.errors import InputError
from logitlab.base.work import finish

TRICKY = st.text('[]{}"\\é', max_size=8)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(TRICKY, st.integers(nesting.MAX_DEPTH - 1, nesting.MAX_DEPTH + 2), st.integers(5, 60))
def test_only_real_nesting_counts_wherever_the_text_is_cut(text, depth, step):
    value = text
    for level in range(depth):
        value = [text, value] if level % 2 else {text: value}
    spelled = json.dumps(value, ensure_ascii=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nesting, "_BYTES_A_STEP", step)
        check = nesting.require_shallow(spelled if step % 2 else spelled.encode())
        if depth <= nesting.MAX_DEPTH:
            assert finish(check) is None
        else:
            with pytest.raises(InputError, match="nested more than 64 deep"):
                finish(check)
