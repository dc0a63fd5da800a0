"""The pinned packages that make up the browser's Python, and a font for the handouts."""

import hashlib
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

from logitlab.site.cache import cached
from logitlab.site.errors import SiteError
from logitlab.site.runtime.programs import node_program, run


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str


class NpmPin(Pin):
    """From npm. The others are wheels."""


PYTHON_VERSION = "3.14"
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"

PYODIDE = NpmPin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
CHINESE_FONT = NpmPin(
    "@openfonts/noto-sans-sc_chinese-simplified",
    "1.44.9",
    "9accfa297927d1b44e23738e6238ab26c48a8dbb3a145eff98eac858c5220636",
)
STARTUP_WHEELS = (
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
)
FIRST_USE_WHEELS = {
    "encodings": Pin(
        "chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"
    ),
    "qr": Pin("segno", "1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"),
    "workbooks": Pin(
        "python_calamine",
        "0.12.0",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
    "writer": Pin(
        "xlsxwriter", "3.3.7", "84de3a3305e003b4d5a8dfaa48af9b62dc0f3c8a216bda967d032e9e6ec738ae"
    ),
}
"""By the name of their zip file under packages/. A wheel's name here is also its import name."""

WHEELS = (*STARTUP_WHEELS, *FIRST_USE_WHEELS.values())


def download(pin: Pin) -> Path:
    """The pinned file, fetched with npm or pip the first time it is wanted."""

    def fetch(folder: Path) -> None:
        run(
            _command(pin),
            f"Could not download {pin.name} {pin.version}. The first build needs the internet: "
            "check the connection and try again.",
            folder,
        )
        if [_sha256(file) for file in folder.iterdir()] != [pin.sha256]:
            raise SiteError(
                f"The download of {pin.name} {pin.version} is not the file that Logit Lab expects, "
                "so it was not used. Try again, on another network if this one alters downloads."
            )

    return next(cached(pin.name.rpartition("/")[2], pin.sha256[:12], fetch).iterdir())


def package_file(pin: NpmPin, name: str) -> bytes:
    with tarfile.open(download(pin)) as archive:
        content = archive.extractfile(f"package/{name}")
        return content.read() if content else b""


def _command(pin: Pin) -> list[str]:
    if isinstance(pin, NpmPin):
        return [node_program("npm"), "pack", f"{pin.name}@{pin.version}"]
    return [
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *("--platform", WHEEL_PLATFORM, "--python-version", PYTHON_VERSION),
        f"{pin.name}=={pin.version}",
    ]


def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
