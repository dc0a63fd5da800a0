from functools import partial

import pytest

from support.driver import Driver


@pytest.fixture
def open_lab(tmp_path):
    """Open a tab on a fragment such as "lesson=aliens"; see `Driver`."""
    return partial(Driver, tmp_path)


@pytest.fixture
def lab(open_lab):
    """A tab on the opening example."""
    return open_lab()
