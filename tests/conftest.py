import gc
import os
from contextlib import contextmanager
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
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # native ONNX Runtime reports to its makers otherwise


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


@contextmanager
def needing_the_hub():
    from logitlab.site.errors import HubError

    try:
        yield
    except HubError as error:
        required = os.environ.get("LOGITLAB_REQUIRE_MEANING") == "1"
        (pytest.fail if required else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def encoder():
    """The folder of the encoder's whole parts, for `Pieces` and ONNX Runtime."""
    from logitlab.site.meaning import encoder_folder

    with needing_the_hub():
        return encoder_folder()


@pytest.fixture(scope="session")
def published_tokenizer():
    """The path of the model's own tokenizer.json."""
    from logitlab.site.meaning.hub import fetch

    with needing_the_hub():
        return fetch("tokenizer.json", lambda _: None)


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


@pytest.fixture(scope="session")
def meaning_site_folder(shared_site, encoder):
    """`site_folder` with meaning/ as well."""
    return shared_site("meaning-site", languages=[], meaning=True)


@pytest.fixture
def meaning_site_url(meaning_site_folder):
    """As `site_url`, for the site with Meaning."""
    with serve_folder(meaning_site_folder) as url:
        yield url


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
