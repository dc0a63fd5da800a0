"""The two scripts that use npm packages, each bundled with them at the lock file's versions."""

import json
import tempfile
from pathlib import Path

from logitlab.site.cache import cached
from logitlab.site.files import Files, fingerprint, read_folder, write_folder
from logitlab.site.runtime.programs import node_program, recent_node, run
from logitlab.site.sources import PAGE

BUNDLED = ("static/code/editor.js", "static/keeping/ciphers.js")


def bundled_scripts() -> Files:
    sources = {name: (PAGE / name).read_bytes() for name in BUNDLED}

    def make(folder: Path) -> None:
        bundler = _installed() / "node_modules/esbuild/bin/esbuild"
        options = ("--bundle", "--format=esm", "--minify", "--outbase=.", f"--outdir={folder}")
        with tempfile.TemporaryDirectory(dir=_installed()) as beside_packages:
            write_folder(Path(beside_packages), sources)
            command = [recent_node(), str(bundler), *sources, *options]
            run(command, "Could not bundle the page's scripts.", Path(beside_packages))

    return read_folder(cached("scripts", fingerprint(_manifests() | sources), make))


def script_licences() -> dict[str, str]:
    """Each bundled package's licence, by its name and version."""
    packages = json.loads(_manifests()["package-lock.json"])["packages"]
    return {
        f"{path.removeprefix('node_modules/')} {package['version']}": (
            _installed() / path / "LICENSE"
        ).read_text("utf-8")
        for path, package in packages.items()
        if path and "esbuild" not in path and not package.get("dev")
    }


def _manifests() -> Files:
    return {name: (PAGE / name).read_bytes() for name in ("package.json", "package-lock.json")}


def _installed() -> Path:
    def install(folder: Path) -> None:
        write_folder(folder, _manifests())
        run(
            [node_program("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit"],
            "Could not download the page's packages. The first build needs the internet: check "
            "the connection and try again.",
            folder,
        )

    return cached("npm", fingerprint(_manifests()), install)
