from functools import partial

import pytest

from support.driver import Driver
from support.meaning import lines_of


@pytest.fixture
def open_lab(tmp_path, encoder):
    """Tabs on a site that has Meaning."""
    return partial(Driver, tmp_path, encoder=encoder)


@pytest.fixture
def meaning(open_lab):
    """A tab that has chosen Meaning for its kind and mean sentences."""
    return open_lab().type(lines_of()).score("").choose("Meaning")
