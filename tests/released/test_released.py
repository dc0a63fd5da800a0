"""What users made with a release opens, whole, in every later one. Never edit a sample."""

import hashlib
import json
from pathlib import Path

import pytest

from logitlab.experiment import lessons, link
from support.driver import Storage

FOLDERS = sorted(Path(__file__).parent.glob("v*"))


def listed(name):
    for folder in FOLDERS:
        for key, entry in json.loads((folder / name).read_text(encoding="utf-8")).items():
            yield pytest.param(folder, key, entry, id=f"{folder.name}-{key}")


def assert_as_released(lab, sample):
    assert not lab.alerts()
    within = 1e-4 if lab.experiment.reads_meaning else 1e-7  # its arithmetic is in 32 bits
    assert lab.probabilities() == [pytest.approx(p, abs=within) for p in sample["probabilities"]]
    assert list(map(lab.study.data.test.text, range(len(lab.study.data.test)))) == sample["test"]
    assert [words for words in sample["shows"] if words not in lab.text()] == []


@pytest.mark.parametrize(("folder", "name", "sample"), list(listed("samples.json")))
def test_a_link_and_its_file(open_lab, request, folder, name, sample):
    encoder = request.getfixturevalue("encoder") if name == "meaning" else None
    assert_as_released(open_lab(sample["link"], encoder=encoder), sample)
    assert_as_released(open_lab(encoder=encoder).open(folder / f"{name}.logitlab.json"), sample)


@pytest.mark.parametrize(("folder", "name", "sample"), list(listed("drafts.json")))
def test_a_draft(open_lab, folder, name, sample):
    storage = Storage()
    storage.index = {sample["entry"]["name"]: sample["entry"]}
    storage.files = {path: text.encode() for path, text in sample["files"].items()}
    lab = open_lab(storage=storage, draft=sample["entry"]["name"])
    assert_as_released(lab, sample)
    assert lab.boxes["type_sentences"] == sample["box"]


def test_a_draft_of_a_file_keeps_its_edits_through_a_change_of_role(open_lab):
    path = Path(__file__).parent / "v2/draft-of-a-file.json"
    sample, storage = json.loads(path.read_text(encoding="utf-8")), Storage()
    storage.index = {sample["entry"]["name"]: sample["entry"]}
    storage.files = {path: text.encode() for path, text in sample["files"].items()}
    lab = open_lab(storage=storage, draft=sample["entry"]["name"]).role("group", "category")
    assert [column.role for column in lab.experiment.table.columns].count("category") == 1
    assert lab.experiment.table.labels == ("cat", "dog", "dog", "dog", "cat", "dog")


def test_a_teachers_copy_keeps_its_private_part(open_lab):
    private = open_lab().open(FOLDERS[0] / "assignment.logitlab.json").experiment.private
    assert (private.test.labels, private.notes) == (("cat", "dog"), "Allow ten minutes.")


@pytest.mark.parametrize(("folder", "revision", "digest"), list(listed("lessons.json")))
def test_a_lesson_that_links_build_on_is_unchanged(folder, revision, digest):
    assert (
        hashlib.sha256(lessons.revision_bytes(revision, int(folder.name[1:]))).hexdigest() == digest
    )


@pytest.mark.parametrize(("folder", "name", "sample"), list(listed("samples.json")))
def test_the_same_experiment_makes_no_longer_a_link(folder, name, sample):
    assert len(link.to_fragment(link.from_link(sample["link"]))) <= len(sample["link"])


def test_every_lesson_is_held_to_its_released_bytes():
    pinned = json.loads((FOLDERS[-1] / "lessons.json").read_text(encoding="utf-8"))
    assert set(lessons.current_revisions().values()) <= pinned.keys()


def test_a_password_opens_its_teachers_copy_with_the_labels_colours(open_lab):
    path = Path(__file__).parent / "v2/class/locked-by-password.json"
    sample, storage = json.loads(path.read_text(encoding="utf-8")), Storage()
    storage.index = sample["index"]
    storage.files = {name: text.encode() for name, text in sample["files"].items()}
    copy = open_lab(storage=storage).do("unlock", password="blue kettle").experiment
    assert (copy.private.test.labels, copy.private.notes) == (("cat", "dog"), "Allow ten minutes.")
    assert dict(copy.looks) == {"cat": 0, "dog": 1, "bird": 2}
