import random
import re
import string

import numpy as np
import pytest
import zxingcpp

from logitlab.base import packages
from logitlab.views.dialogs.qr import MAX_QR_CHARS
from support.driver import SITE


def decoded(lab):
    """Paint the SVG's rectangles, and read them with another library."""
    svg = lab.find("svg", "dialog")[0]
    side = int(svg[1]["viewBox"].split()[-1])
    squares = np.full((side, side), 255, dtype=np.uint8)
    for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", svg[2][1][1]["d"]):
        squares[int(y), int(x) : int(x) + int(length)] = 0
    assert (squares == 0).sum() == (squares[4:-4, 4:-4] == 0).sum()  # the quiet zone
    return zxingcpp.read_barcode(squares.repeat(3, 0).repeat(3, 1)).text, side


@pytest.mark.parametrize("length", [400, 900, MAX_QR_CHARS, MAX_QR_CHARS + 1])
def test_the_code_holds_the_link_or_says_why_not(open_lab, length):
    padding = length - len(open_lab().link())
    site = SITE + "".join(random.Random(length).choices(string.ascii_letters, k=padding))
    lab = open_lab(site=site)
    address = lab.link()
    assert len(address) == length
    lab.do("open_dialog", name="share")
    if length > MAX_QR_CHARS:
        assert not lab.find("svg", "dialog")
        assert "too small to scan" in lab.text("dialog")
    else:
        text, side = decoded(lab)
        assert text == address
        assert side * 5 <= 768
        assert decoded(lab.press("Show it large"))[0] == address


def test_the_link_is_there_when_the_code_cannot_be_loaded(lab, monkeypatch):
    monkeypatch.setattr(packages, "find_spec", lambda _: None)
    lab.do("open_dialog", name="share")
    assert "QR code could not be loaded" in lab.text("dialog")
    assert "Link to this experiment" in lab.text("dialog")
    assert not lab.alerts()
