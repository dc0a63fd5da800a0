"""CodeMirror for the Code panel: each package's own module, pointed at the others."""

import json
import re
import tarfile
from functools import cache

from logitlab.site.files import Files
from logitlab.site.runtime.downloads import NpmPin, download

EDITOR_PACKAGES = (
    NpmPin(
        "@codemirror/autocomplete",
        "6.20.4",
        "40b9657b137284426bcd829cdee7dc78a748337de997a12b10b5c725f67aa0d0",
    ),
    NpmPin(
        "@codemirror/commands",
        "6.11.2",
        "0855ce82cd6ee087588705c11bded0d63ee205d23c9cd85167d4c3d1c953cc49",
    ),
    NpmPin(
        "@codemirror/lang-python",
        "6.2.1",
        "022a075ece066c3015dce4fbddd4d8b6f597679e756d50e697ec16cd3e5b59ca",
    ),
    NpmPin(
        "@codemirror/language",
        "6.13.1",
        "e711ec28da046f6c163e777c5466d8ac805ee9ef5f51c511e8729c6789be7f83",
    ),
    NpmPin(
        "@codemirror/state",
        "6.7.6",
        "91d75acc955ceeaf86af9396c11cda7694fe6222aac8427fa033d89eff5ac839",
    ),
    NpmPin(
        "@codemirror/streamparser",
        "6.0.0",
        "b4888c5ab40350e7a1747d765948a8fa45cfd127c479dd4cdef8097046efe14a",
    ),
    NpmPin(
        "@codemirror/view",
        "6.44.5",
        "7f7a4005433cc295d22912775b0b39004d2f09e808f3434710735be7cf57c4e0",
    ),
    NpmPin(
        "@lezer/common", "1.5.7", "86538f2eddc95599553ee04b6d61eb757a144d35f97a981c945e71ba02befe2f"
    ),
    NpmPin(
        "@lezer/highlight",
        "1.2.5",
        "e349eec1ff4382439c1e6286ae937e0203a8349c5192e2e133863391775ac7ff",
    ),
    NpmPin(
        "@lezer/lr", "1.4.14", "9be3b175622c32d1c253317cfd37eface2e3d4e8f221e93b9c2d01a7c9fcd8cd"
    ),
    NpmPin(
        "@lezer/python",
        "1.1.21",
        "dc77e3ac1c0d068f79b04be1290ae7650e74e99db4bf8affd707e9ca2d999df4",
    ),
    NpmPin(
        "@marijn/find-cluster-break",
        "1.0.4",
        "5d12b770b64d46632c84fcd18e1d4c09f195ed0f5dbc71f94a41f0af333eaeae",
    ),
    NpmPin("crelt", "1.0.7", "3542299c0278fdc26aceb2b13d31bffbcb89d7367706bbc457130e3fd103c03e"),
    NpmPin(
        "style-mod", "4.1.5", "c4a44844213a141da55c51a2f81d701acdb9944465328b4a2a6b9626c6d9fc39"
    ),
    NpmPin(
        "w3c-keyname", "2.2.8", "05d21484026d1f2dd842c843181e391e66d60f1d5dff292d562c3f40302dab36"
    ),
)
_BARE_IMPORT = re.compile(rb"""(?<= from )["']([@\w][\w/-]*)["'](?=;?$)""", re.MULTILINE)


def editor_files(ours: bytes) -> Files:
    """The packages, and `ours`, which is static/code/editor.js, with imports that resolve."""
    files = {"static/code/editor.js": _pointed(ours, "../../packages/editor/")}
    for pin in EDITOR_PACKAGES:
        entry = json.loads(package_file(pin, "package.json"))["exports"]["import"]
        module = package_file(pin, entry.removeprefix("./"))
        files[f"packages/editor/{_file_name(pin.name)}"] = _pointed(module, "./")
    return files


@cache
def package_file(pin: NpmPin, name: str) -> bytes:
    with tarfile.open(download(pin)) as archive:
        content = archive.extractfile(f"package/{name}")
        return content.read() if content else b""


def _pointed(module: bytes, folder: str) -> bytes:
    return _BARE_IMPORT.sub(
        lambda name: f'"{folder}{_file_name(name[1].decode())}"'.encode(), module
    )


def _file_name(package: str) -> str:
    return f"{package.lstrip('@').replace('/', '-')}.js"
