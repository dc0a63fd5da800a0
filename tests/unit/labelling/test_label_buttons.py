import pytest
from msgspec.structs import replace

from logitlab.experiment import edits, file, link
from logitlab.experiment.document import Brief, Private
from logitlab.reading.table import Table
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities


def teach(lab, label):
    (card,) = lab.find(having="data-scored")
    buttons = [n for n in lab.walk(card[2]) if n[0] == "button" and lab.words(n) == label]
    return lab.use(buttons[0])


def rows(lab):
    return list(zip(lab.experiment.table.texts, lab.experiment.table.labels, strict=True))


def held_out(lab):
    return {lab.study.data.test.text(row) for row in range(len(lab.study.data.test))}


def test_one_press_teaches_and_another_corrects(lab):
    before = rows(lab.type(PETS).score("It digs: a hole"))
    for label in ("cat", "cat", "dog"):
        assert rows(teach(lab, label)) == [*before, ("It digs: a hole", label)]
    expected = reference_probabilities(rows(lab), ["It digs: a hole"])
    assert lab.probabilities() == [pytest.approx(expected[0], abs=1e-6)]
    assert lab.boxes["type_sentences"].startswith(PETS)
    assert rows(lab.press("Undo"))[-1][1] == "cat"
    assert rows(lab.press("Undo")) == before


def test_taught_sentences_are_never_tested_on_here_or_in_a_link_or_file(lab):
    tested = held_out(lab.type(as_lines(made_up_rows(60, 2))))
    for number in range(20):
        lab.do("teach", text=f"hard one number{number}", label=f"kind{number % 2}")
    assert held_out(lab) == tested
    for seed in range(1, 4):
        assert not any("hard" in text for text in held_out(lab.set("held_out.seed", seed)))
    marks = lab.experiment.training_only
    assert len(marks) == 20
    assert link.from_link(lab.link()).training_only == marks
    assert file.from_bytes(file.to_bytes(lab.experiment)).training_only == marks


def test_sentences_can_be_added_from_nothing(lab):
    lab.type("").do("add_sentence", text="It purrs", label=" my  cat ")
    lab.do("add_sentence", text="dog: It barks", label="dog")
    lab.do("add_sentence", text="It naps", label="My Cat")
    assert rows(lab) == [("It purrs", "my cat"), ("It barks", "dog"), ("It naps", "my cat")]
    assert (lab.state, lab.experiment.training_only) == ("ready", ())


@pytest.mark.parametrize("label", ["a: b", "is it?", "+1", "[x]", "猫", "the, end", '"q"', "cat."])
@pytest.mark.parametrize("start", [PETS, as_lines(made_up_rows(6, 2)), "It purrs\nIt barks"])
def test_whatever_is_added_reads_back_from_the_box(lab, start, label):
    added = rows(lab.type(start).do("add_sentence", text='Well, "note": a\tb', label=label))
    assert added[-1] == ('Well, "note": a\tb', label)
    assert rows(lab.keys([lab.boxes["type_sentences"] + "\n"])) == added


@pytest.mark.parametrize(("text", "label"), [(" ", "cat"), ("It", "\u200b"), ("It", "x" * 101)])
def test_an_empty_sentence_or_a_bad_label_is_refused(lab, text, label):
    assert lab.type(PETS).do("add_sentence", text=text, label=label).alerts()
    assert len(rows(lab)) == 6


def test_a_mistake_is_relabelled_from_the_list_of_all_labels(lab):
    lab.type(as_lines(made_up_rows(60, 12))).set("display.tab", "quality")
    before = rows(lab.do("toggle_fold", name="mistakes"))
    assert not lab.find("select", "panel-mistakes")
    lab.use(next(b for b in lab.find("button", "panel-mistakes") if "Another" in lab.words(b)))
    assert rows(lab) == before
    lab.use(lab.find("button", "dialog", having="data-takes")[0], label="neither")
    (changed,) = set(rows(lab)) - set(before)
    assert (changed[1], len(rows(lab)), lab.find("dialog")) == ("neither", 60, [])


@pytest.mark.parametrize("name", ["zebra", "ant", "CAT"])
def test_weights_pin_and_test_follow_a_new_name(lab, tmp_path, name):
    test = tmp_path / "test.txt"
    test.write_text("cat: It purrs\ndog: It barks")
    lab.type(PETS).score("It purrs").open(test, action="open_test_file").do("pin_classifier")
    lab.do("choose_start", value="hand")
    before, old = lab.probabilities()[0], lab.experiment
    lab.do("rename_label", old="cat", label=name)
    for _ in range(2):  # and again after a label was mistyped and mended
        assert lab.probabilities() == [{name: before["cat"], "dog": before["dog"]}]
        assert (lab.experiment.pinned, lab.experiment.by_hand) == (old.pinned, old.by_hand)
        text = lab.boxes["type_sentences"]
        lab.keys([text.replace("dog", "do", 1), text])
    assert lab.experiment.test.labels == (name, "dog")
    assert lab.boxes["type_sentences"] == PETS.replace("cat", name)


def test_labels_merge_and_undo_parts_them(lab):
    before = lab.type(PETS + "\npuppy: It yaps").experiment
    lab.do("rename_label", old="puppy", label="DOG")
    assert (lab.experiment.classes, rows(lab)[-1]) == (("cat", "dog"), ("It yaps", "dog"))
    assert lab.press("Undo").experiment == before


def test_only_the_teacher_renames_fixed_labels(open_lab, tmp_path):
    table = Table.of(["It purrs", "It barks"], ["cat", "dog"])
    task = replace(edits.from_sentences(table), brief=Brief(fixed_labels=("cat", "dog", "fish")))
    student = open_lab(link.to_fragment(task)).do("rename_label", old="cat", label="lion")
    assert student.experiment.table == table
    path = tmp_path / "teacher.logitlab.json"
    path.write_bytes(
        file.to_bytes(replace(task, private=Private(table, "cat: It purrs\ndog: It barks")))
    )
    teacher = open_lab().open(path).do("rename_label", old="cat", label="lion")
    renamed = teacher.do("rename_label", old="fish", label="bird").experiment
    assert renamed.brief.fixed_labels == ("lion", "dog", "bird")
    assert renamed.table.labels == renamed.private.test.labels == ("lion", "dog")
    assert renamed.private.typed == "lion: It purrs\ndog: It barks"
