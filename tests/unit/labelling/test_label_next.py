import csv

import pytest
from scipy.stats import binomtest

from support.samples import PETS, as_lines, made_up_rows, reference_probabilities

PLAIN = [line.partition(": ")[2] for line in PETS.split("\n")]


def offered(lab):
    return lab.words(lab.find("p", "dialog", having="autofocus")[0])


def key_for(lab, key):
    buttons = lab.find("button", "dialog", having="aria-keyshortcuts")
    return next(button for button in buttons if button[1]["aria-keyshortcuts"] == key)


def press(lab, key):
    return lab.use(key_for(lab, key))


def type_label(lab, label):
    return lab.use(lab.find("button", "dialog", having="data-takes")[0], label=label)


def labels(lab):
    return dict(zip(lab.experiment.table.texts, lab.experiment.table.labels, strict=True))


def partly_labelled(lab, labelled, classes, size):
    rows = list(dict(made_up_rows(size, classes)).items())
    lines = as_lines(rows[:labelled] + [(text, "") for text, _ in rows[labelled:]])
    return lab.type(lines).press("Label next"), dict(rows)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_least_sure_comes_first_as_scikit_learn_ranks_them(lab, classes):
    lab, truth = partly_labelled(lab, 12, classes, 40)
    for _ in range(5):
        waiting = [text for text, label in labels(lab).items() if not label]
        shares = reference_probabilities([row for row in labels(lab).items() if row[1]], waiting)
        margins = [top[-1] - top[-2] for top in (sorted(row.values()) for row in shares)]
        assert margins[waiting.index(offered(lab))] == pytest.approx(min(margins), abs=1e-5)
        type_label(lab, truth[offered(lab)])
    assert len(lab.experiment.training_only) == 5


@pytest.mark.parametrize("is_file", [False, True])
def test_it_starts_from_no_labels_and_each_label_keeps_its_key(lab, tmp_path, is_file):
    path = tmp_path / "tickets.csv"
    path.write_text("ticket,text\n" + "".join(f"00{n},{text}\n" for n, text in enumerate(PLAIN)))
    if is_file:
        lab.open(path).press("Label its rows")
    else:
        lab.type("\n\n".join(PLAIN)).press("Label next")
    given = {}
    for label in ("zebra", "ant", "moth"):
        given[offered(lab)] = label
        type_label(lab, label)
    for key, label in zip("123", list(given.values()), strict=True):
        given[offered(lab)] = label
        press(lab, key)
    assert labels(lab) == given
    assert (list(labels(lab)), offered(lab)) == (PLAIN, "Every sentence has a label.")
    assert len(lab.experiment.training_only) == 4  # the first two came at random
    assert lab.experiment.table.cells("carried")[1] == ("001" if is_file else "")
    lab.do("close_dialog").keys([lab.boxes["type_sentences"] + "\n"])
    assert (labels(lab), lab.state) == (given, "ready")


def test_skip_and_undo_go_forth_and_back(lab):
    lab, _ = partly_labelled(lab, 4, 2, 7)
    before, seen = labels(lab), [offered(lab)]
    assert key_for(lab, "ArrowLeft")[1]["aria-disabled"]
    seen += [offered(press(lab, key)) for key in ("ArrowRight", "1", "ArrowRight")]
    assert (len(set(seen)), seen[-1]) == (4, "Only skipped sentences are left.")
    assert [offered(press(lab, "ArrowLeft")) for _ in range(3)] == seen[2::-1]
    assert labels(lab) == before
    assert key_for(lab, "ArrowLeft")[1]["aria-disabled"]


def test_hasty_keys_label_only_the_sentence_on_screen(lab):
    lab, _ = partly_labelled(lab, 4, 2, 20)
    before, sentence = labels(lab), offered(lab)
    actions = [dict(key_for(lab, key)[1]["action"]) for key in ("1", "2", "ArrowRight", "2")]
    for action in actions:
        lab.send(action.pop("do"), **action)
        lab.advance()
    lab.do("leave")
    assert labels(lab) == before | {sentence: actions[0]["label"]}


def test_a_large_fit_is_not_waited_for_and_does_not_change_the_sentence(lab, monkeypatch):
    lab, _ = partly_labelled(lab, 240, 12, 300)
    monkeypatch.setattr("logitlab.app.lab.SLICE_SECONDS", 0)
    first, chart, action = offered(lab), lab.chart, dict(key_for(lab, "1")[1]["action"])
    lab.send(action.pop("do"), **action)
    while offered(lab) == first:
        assert lab.advance()
    second = offered(lab)
    assert lab.chart is chart
    assert offered(lab.do("leave")) == second
    assert lab.chart is not chart


def test_random_rows_are_mixed_in_and_only_they_are_tested_on(lab):
    lab, truth = partly_labelled(lab, 4, 2, 300)
    picked = {True: set(), False: set()}
    for _ in range(56):
        picked[lab.lab.context.workspace.round.offer.is_hard].add(offered(lab))
        type_label(lab, truth[offered(lab)])
    test = lab.study.data.test
    tested = list(map(test.text, range(len(test))))
    assert (set(tested), len(tested)) == (picked[False], 20)

    learned = [row for row in labels(lab).items() if row[1] and row[0] not in tested]
    answers = [max(row, key=row.get) for row in reference_probabilities(learned, tested)]
    right = sum(answer == truth[text] for answer, text in zip(answers, tested, strict=True))
    wilson = binomtest(right, 20).proportion_ci(0.9, "wilson")
    said = f"About {right / 20:.0%} right on rows that it has not seen, and very likely between"
    assert f"{said} {wilson.low:.0%} and {wilson.high:.0%}." in lab.text("dialog")
    assert said in lab.do("close_dialog").reload().text("headline")


def test_hard_rows_alone_give_no_accuracy(lab):
    rows = list(dict(made_up_rows(90, 2)).items())
    lab.type(as_lines(rows[:2]))
    for text, label in rows[2:30]:
        lab.do("teach", text=text, label=label)
    lab.set("display.all_panels", value=True).set("display.tab", "quality")
    assert "no fair test" in lab.do("toggle_fold", name="folds").text("tabs")
    assert "Precision" not in lab.text("panel-accuracy")


def test_an_unlabelled_file_leads_with_labelling_until_the_model_is_the_users(lab, tmp_path):
    (path := tmp_path / "tickets.txt").write_text("\n".join(PLAIN))

    def leading():
        buttons = lab.open(path).find("button", "reading")
        return [lab.words(one) for one in buttons if "primary" in one[1].get("class", "")]

    assert leading() == ["Label its rows"]
    lab.type(PETS)
    assert leading() == ["Score its rows"]


def test_copies_are_labelled_together_and_digits_are_their_own_keys(lab):
    lab.type("0: It purrs\n1: It barks\n0: It naps\n1: It digs\nNo idea at all\nNo idea at all")
    press(lab.press("Label next"), "0")
    assert lab.experiment.table.labels[4:] == ("0", "0")


def test_a_correction_in_the_table_moves_no_row_and_is_no_test(lab):
    lab, truth = partly_labelled(lab, 12, 3, 60)

    def rows():
        return [row[1]["data-scored"] for row in lab.find(having="data-scored", region="sheet")]

    lab.press("Sort the rest").press("Sure")
    order, cell = rows(), next(b for b in lab.find(having="keys") if lab.words(b) == "Choose")
    action = dict(cell[1]["keys"]["2"])
    lab.do(action.pop("do"), **action)
    assert rows() == order
    assert sum(map(bool, labels(lab).values())) == 13
    assert lab.experiment.training_only == (action["row_id"],)
    assert sum(map(bool, labels(lab.do("undo")).values())) == 12
    assert rows() == order != sorted(order)
    assert len(truth) == len(labels(lab))


@pytest.mark.parametrize("is_file", [False, True])
def test_a_partly_labelled_table_comes_back_with_its_answers(lab, tmp_path, is_file):
    rows = [*(line.split(": ")[::-1] for line in PETS.split("\n")), ["It barks and fetches", ""]]
    path = tmp_path / "pets.csv"
    path.write_text("id,text,kind\n" + "".join(f"T{n},{t},{k}\n" for n, (t, k) in enumerate(rows)))
    lab.open(path) if is_file else lab.type(path.read_text())
    assert "It barks and fetchesChoosedog" in lab.press("Sort the rest").text("sheet")
    lab = lab.reload().do("export_answers", format="csv", of_own_rows=True)
    (saved,) = lab.downloads.values()
    answers = list(csv.DictReader(saved.decode("utf-8-sig").splitlines()))
    assert [[row["text"], row["kind"]] for row in answers] == rows
    assert (answers[-1]["id"], answers[-1]["model says"]) == ("T6", "dog")
