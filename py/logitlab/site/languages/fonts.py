"""A font for Chinese handouts, so that every computer draws them alike."""

import io
import tarfile
from functools import cache
from pathlib import Path

from logitlab.base.language import Language
from logitlab.site.cache import cached
from logitlab.site.runtime.downloads import CHINESE_FONT, download

FAMILY = "Noto Sans SC"
WEIGHTS = (400, 700)
NOTICE = (
    "Copyright © 2014, 2015 Adobe Systems Incorporated. The handouts hold some of its glyphs, "
    "under the SIL Open Font License 1.1: http://scripts.sil.org/OFL"
)


def is_chinese(language: Language) -> bool:
    return language.code.startswith("zh")


@cache
def add_chinese_font() -> None:
    """Fetch the font the first time, and tell matplotlib of it."""
    from logitlab.export.figures.fonts import add_font  # imports matplotlib

    folder = cached("chinese-font", CHINESE_FONT.sha256[:12], _unpack)
    for weight in WEIGHTS:
        add_font(FAMILY, weight, folder / f"{weight}.otf")


def _unpack(folder: Path) -> None:
    """The package holds web fonts, which matplotlib cannot read."""
    from fontTools.ttLib import TTFont

    with tarfile.open(download(CHINESE_FONT)) as archive:
        for weight in WEIGHTS:
            name = f"package/files/noto-sans-sc-chinese-simplified-{weight}.woff"
            member = archive.extractfile(name)
            assert member, "the download's hash was checked"
            font = TTFont(io.BytesIO(member.read()), recalcBBoxes=False, recalcTimestamp=False)
            font.flavor = None
            font.save(folder / f"{weight}.otf")
