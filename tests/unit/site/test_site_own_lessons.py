"""`logitlab build --lesson`."""

import unicodedata
from pathlib import Path
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from logitlab.experiment import edits, file, link
from logitlab.experiment.document import HandIn
from logitlab.reading.table import Table
from logitlab.site import SiteError, build_site
from logitlab.site.lessons import lesson_name

OWN = edits.from_sentences(Table.of(["a fine day", "a grim day"], ["happy", "sad"]))


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("My_Homework (2)", "my-homework-2"),
        (unicodedata.normalize("NFD", "Lección 1"), "lección-1"),  # as a Mac spells it
        ("作业", "作业"),
        ("हिंदी पाठ", "हिंदी-पाठ"),
    ],
)
def test_a_name_in_any_script_is_kept_and_opens(open_lab, stem, name):
    assert lesson_name(Path(f"{stem}.logitlab.json")) == name
    assert link.lesson_name(f"lesson={quote(name)}).") == name
    site_files = {f"lessons/{name}{file.SUFFIX}": file.to_bytes(OWN)}
    assert open_lab(f"lesson={quote(name)}", site_files=site_files).experiment.table == OWN.table


def test_a_students_work_is_not_published(tmp_path):
    path = tmp_path / "homework.logitlab.json"
    path.write_bytes(file.to_bytes(replace(OWN, hand_in=HandIn(name="Ana"))))
    with pytest.raises(SiteError, match="is a student's work"):
        build_site(tmp_path / "site", [path], languages=[])
    assert not (tmp_path / "site").exists()
