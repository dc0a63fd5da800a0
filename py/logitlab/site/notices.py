"""The licence notices of everything that the site ships."""

import json
from importlib.metadata import distribution
from pathlib import Path

from logitlab.site.files import read_zip
from logitlab.site.languages import fonts
from logitlab.site.meaning.pins import MODEL, RUNTIME
from logitlab.site.runtime.downloads import WHEELS, download
from logitlab.site.scripts import script_licences
from logitlab.site.sources import PAGE

RUNTIME_NOTICES = Path(__file__).with_name("runtime") / "notices.txt"
"""Pyodide's npm package holds no licence files, so the notices for what is in it are kept here."""

MODEL_NOTICE = f"""
By the Sentence Transformers project (Nils Reimers and Iryna Gurevych).
Source: https://huggingface.co/{MODEL}

Licensed under the Apache License, Version 2.0, whose text is above, under
"Parts under the Apache License 2.0".

Logit Lab has changed it: the weights are quantised, the network is converted
to ONNX, and the vocabulary is split by script.
"""


def notices() -> str:
    sections = [
        _section("Logit Lab", (PAGE / "LICENSE").read_text(encoding="utf-8")),
        RUNTIME_NOTICES.read_text(encoding="utf-8"),
    ]
    for pin in WHEELS:
        for path, content in sorted(read_zip(download(pin)).items()):
            if licence := path.partition(".dist-info/licenses/")[2]:
                sections.append(_section(f"{pin.name} {pin.version}: {licence}", content.decode()))
            elif path.endswith(".cyclonedx.json"):
                sections.append(_section(f"{pin.name} {pin.version}: parts", _parts(content)))
    sections += [_section(*titled) for titled in script_licences().items()]
    font = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/LICENSE_DEJAVU")
    sections.append(_section("DejaVu fonts, in the handouts", Path(str(font)).read_text("utf-8")))
    sections.append(_section(f"{fonts.FAMILY}, in the Chinese handouts", fonts.NOTICE))
    return "\n".join([*sections, *_meaning()])


def _meaning() -> list[str]:
    """ONNX Runtime's npm package holds no licence files, but its Python package has them."""
    runtime = Path(str(distribution("onnxruntime").locate_file("onnxruntime")))
    title = f"ONNX Runtime ({RUNTIME.name} {RUNTIME.version}), in meaning/"
    return [
        _section(f"{MODEL}, in meaning/", MODEL_NOTICE),
        _section(title, (runtime / "LICENSE").read_text("utf-8")),
        _section(f"{title}: parts", (runtime / "ThirdPartyNotices.txt").read_text("utf-8")),
    ]


def _parts(bill_of_materials: bytes) -> str:
    """The Rust crates compiled into a wheel, as the wheel itself lists them."""
    return "\n".join(
        f"{part['name']} {part['version']} ({part['licenses'][0]['expression']}), "
        f"by {part.get('author', 'its contributors')}"
        for part in json.loads(bill_of_materials)["components"]
        if part["scope"] == "required"
    )


def _section(title: str, text: str) -> str:
    rule = "=" * 79
    return f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n"
