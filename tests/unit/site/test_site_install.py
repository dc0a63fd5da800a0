"""`logitlab` works when installed away from the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

CHECKOUT = Path(__file__).parents[3]


def run(*command, folder):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The programs folder of an environment that has only what Logit Lab says it needs."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def from_wheel(folder):
    # `build` makes the wheel from the source distribution, so this tries both.
    run(sys.executable, "-m", "build", "--outdir", folder, folder=CHECKOUT)
    return next(folder.glob("*.whl"))


def from_git(_):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_trains_builds_and_serves(programs, tmp_path, source):
    pip, logitlab = (programs / "python", "-m", "pip"), programs / "logitlab"
    run(*pip, "uninstall", "--yes", "logitlab", folder=tmp_path)
    run(*pip, "install", "--no-compile", source(tmp_path), folder=tmp_path)

    (tmp_path / "moods.csv").write_text("text,label\na fine day,happy\na grim day,sad\n")
    trained = json.loads(run(logitlab, "train", "moods.csv", "--json", folder=tmp_path))
    assert trained["classes"] == {"happy": 1, "sad": 1}

    run(logitlab, "build", "site", "--without-meaning", folder=tmp_path)
    for pattern in ("static/*.js", "runtime/*.wasm", "lessons/*aliens*"):
        assert list(tmp_path.glob(f"site/app-*/{pattern}")), pattern

    command = [logitlab, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if "http://" in line).split()[-1]
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.read() == (tmp_path / "site" / "index.html").read_bytes()
        finally:
            server.terminate()
