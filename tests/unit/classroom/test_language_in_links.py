"""An assignment's link, and each part of it, names the language that it fixes."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from logitlab.app.lab import Lab
from logitlab.base.work import finish
from logitlab.classroom import link_parts
from logitlab.classroom.collecting.reading import Intake
from logitlab.classroom.record.log import Record
from logitlab.cli import main
from logitlab.experiment import edits, link
from logitlab.experiment.document import Brief, HandIn, Private
from logitlab.reading.table import Table
from support.driver import Storage
from support.pseudo import CODE, pseudo_language
from support.sentences import sentences

SITE = "https://school.example/lab/"
ENDING = f"&lang={CODE}"


def assignment(rows=8, language=CODE):
    labels, texts = zip(*sentences(rows, 1), strict=True)
    experiment = edits.from_sentences(Table.of(texts, labels))
    return replace(experiment, brief=Brief(title="Moods", language=language))


@pytest.fixture
def tab(open_lab):
    return lambda fragment, **more: open_lab(
        fragment, language="en", languages=[pseudo_language()], **more
    )


def spoken(lab):
    languages = lab.lab.context.languages
    return languages.in_use.code, languages.is_fixed


def test_only_a_students_link_with_a_real_code_names_it():
    fragment = link.to_fragment(assignment())
    assert fragment.endswith(ENDING)
    assert link.to_fragment(assignment(), len(fragment) - 1) is None
    teachers = replace(assignment(), private=Private())
    for other in (teachers, assignment(language=""), assignment(language="de&own #")):
        assert "&" not in link.to_fragment(other)


@pytest.mark.parametrize(
    "ending",
    ["", "&la", "&amp;lang=de", "%26lang%3Dde", *(ENDING + more for more in ("&own", ").", "%22"))],
)
def test_it_opens_in_the_briefs_language_whatever_became_of_the_ending(tab, ending):
    fragment = link.to_fragment(assignment()).removesuffix(ENDING) + ending
    assert link.from_link(f"{SITE}#{fragment}") == assignment()
    assert spoken(tab(fragment)) == (CODE, True)


def test_an_ending_alone_fixes_nothing(tab):
    for fragment in (link.to_fragment(assignment(language="")), "lesson=aliens"):
        lab = tab(fragment + ENDING)
        assert (lab.alerts(), spoken(lab)) == ([], ("en", False))


def test_python_keeps_to_the_loading_screens_language_until_the_link_is_open(tmp_path):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales" / f"{CODE}.json").write_bytes(msgspec.json.encode(pseudo_language()))
    lab = Lab(str(tmp_path), SITE, "token")
    choice = {"do": "choose_language", "value": "en", "offered": {"en": "", CODE: ""}}
    lab.send(1, json.dumps(choice | {"linked": CODE}))
    updates = (json.loads(lab.advance().split(b"\n")[1]) for _ in range(20))
    said = next(update["language"] for update in updates if "language" in update)
    assert said == {"code": CODE, "is_fixed": True, "page": {}}


@pytest.mark.parametrize("after", ["", "&own", ")."])
def test_each_part_waits_in_that_language(tab, after):
    fragment, storage = link.to_fragment(assignment(200)), Storage()
    *parts, last = link_parts.split(fragment, 1000)
    assert parts
    for part in parts:
        assert part.endswith(ENDING)
        lab = tab(part + after, storage=storage)
        assert (lab.layout, spoken(lab)) == ("part", (CODE, True))
        assert lab.text("reading").startswith("⟦")
    assert spoken(lab.do("open_address", fragment="", draft="")) == ("en", False)
    lab = tab(last + after, storage=storage)
    assert (lab.experiment.table, lab.address) == (assignment(200).table, fragment)


def test_parts_leave_room_for_it():
    for limit in range(100, 140):
        assert max(map(len, link_parts.split(f"v3={'a' * 300}{ENDING}", limit))) <= limit


def test_collect_work_takes_it_pasted_or_wrapped_by_mail():
    work = replace(assignment(), hand_in=HandIn("Ana"))
    address = f"{SITE}#{link.to_fragment(work)}"
    wrapped = [[address[:70]], [address[70:140]], [address[140:] + "."]]
    for rows in ([[f"Here ({address})."]], [["Ana", address + "&own"]], wrapped):
        intake = Intake(Record(), SITE)
        finish(intake.read_rows(rows))
        (submission,) = intake.record.submissions.values()
        assert submission.experiment == work


def test_the_command_trains_on_it(capsys):
    assert main(["train", f"{SITE}#{link.to_fragment(assignment())}", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == 8
