import os
from functools import partial
from pathlib import Path

import pytest

from support import open_chromium, serve_folder
from support.driver import Driver


@pytest.fixture
def open_lab(tmp_path):
    """Open a tab on a fragment such as "lesson=aliens"; see `Driver`."""
    return partial(Driver, tmp_path)


@pytest.fixture
def lab(open_lab):
    """A tab on the opening example."""
    return open_lab()


@pytest.fixture(scope="session")
def data_folder():
    """The public data sets, which are not part of this project."""
    folder = os.environ.get("LOGITLAB_DATA")
    if not folder:
        pytest.skip("set LOGITLAB_DATA to the folder of public data")
    return Path(folder)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The built site, shared by all tests: copy it before changing it."""
    from logitlab.site import build_site

    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with serve_folder(site_folder) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with open_chromium() as chromium:
        yield chromium
