import gc
import os
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock

from support import open_chromium, serve_folder
from support.chromium import QUICK_START
from support.driver import Driver
from support.pseudo import pseudo_language

# The workers fill the cores already. They inherit this before they load NumPy.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()  # or each collection of garbage walks through every module that the tests import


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
def shared_site(tmp_path_factory, worker_id):
    """Build a site once for the whole run, however many workers ask for it."""
    from logitlab.site import build_site

    own = tmp_path_factory.getbasetemp()
    root = own if worker_id == "master" else own.parent

    def built(name, **options):
        with FileLock(root / f"{name}.lock"):
            if not (root / name / "service-worker.js").exists():  # the last file to be written
                build_site(root / name, **options)
        return root / name

    return built


@pytest.fixture(scope="session")
def site_folder(shared_site):
    """The site in English alone, shared by all tests: copy it before changing it."""
    return shared_site("english-site", languages=[])


@pytest.fixture(scope="session")
def pseudo_site_folder(shared_site):
    """The site in English and the pseudo-language, which a browser asks for as "en-XA"."""
    return shared_site("pseudo-site", languages=[pseudo_language()])


@pytest.fixture
def site_url(site_folder):
    """An origin for this test alone, which no earlier test's page can have stored anything for."""
    with serve_folder(site_folder) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    """One for each worker."""
    with open_chromium(QUICK_START, prefer_shell=True) as chromium:
        yield chromium
