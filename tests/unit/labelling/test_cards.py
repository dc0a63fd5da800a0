"""A project of one's own, made on its labels' cards."""

import random

import pytest

from support.samples import PETS, reference_probabilities

KIND = ["you are the best", "thanks for the help", "love the drawing", "well done", "good luck"]
MEAN = ["you are stupid", "nobody likes you", "go away", "shut up", "what a loser"]


def cards(lab):
    """Each card's label, look and sentences."""
    return {
        card[1]["aria-label"]: (
            card[1]["class"],
            [lab.words(line[2][0]) for line in lab.walk(card[2]) if line[0] == "li"],
        )
        for card in lab.find("section", "cards")
    }


def sentences(lab):
    return {label: lines for label, (_, lines) in cards(lab).items()}


def add(lab, label, *texts):
    return lab.do("add_sentence", label=label, text="\n".join(texts))


@pytest.fixture
def project(lab):
    return lab.do("new_project", first="kind", second="mean")


def test_an_empty_project_says_what_to_do_and_outlives_a_reload(project):
    for lab in (project, add(project, "mean", "go away").reload()):
        assert (list(cards(lab)), lab.state, lab.alerts()) == (["kind", "mean"], "ready", [])
        assert "Type a sentence on each card" in lab.text("picture")


def test_it_takes_two_different_labels_and_undo_leads_back(lab):
    assert "two different" in lab.type(PETS).do("new_project", first="a", second=" A").alerts()[0]
    assert lab.do("new_project", first="a", second="b").do("undo").boxes["type_sentences"] == PETS


def test_cards_and_text_are_one_table(project):
    add(add(project, "kind", *KIND), "mean", *MEAN).press("Show as text")
    assert not cards(project)
    project.type(project.boxes["type_sentences"] + "mean: so boring").press("Show as cards")
    assert sentences(project) == {"kind": KIND, "mean": [*MEAN, "so boring"]}


def test_a_label_is_renamed_or_merged_on_its_card(project):
    add(add(add(project, "kind", "hi"), "mean", "go"), "rude", "oi")
    before = cards(project)
    project.do("start_renaming", label="rude").do("rename_label", old="rude", label="MEAN")
    project.do("rename_label", old="kind", label="nice")
    assert cards(project) == {"nice": before["kind"], "mean": (before["mean"][0], ["go", "oi"])}


def test_the_tally_counts_what_it_said_before_being_told(project):
    rows = [*((text, "kind") for text in KIND), *((text, "mean") for text in MEAN)]
    add(add(project, "kind", *KIND), "mean", *MEAN)
    right = 0
    for text, label in [("you are lovely", "kind"), ("you loser", "mean"), ("thanks pal", "kind")]:
        right += reference_probabilities(rows, [text])[0][label] > 0.5
        project.score(text).do("teach", text=text, label=label).do("teach", text=text, label=label)
        rows.append((text, label))
    assert 0 < right < 3
    assert f"It guessed {right} of 3 right" in project.reload().text("scores")
    assert f"It guessed {right} of 3 right" in project.set("display.tab", "quality").text("tabs")
    assert "Precision" not in project.text("panel-accuracy")


def test_advice_follows_the_data(project):
    assert "“mean” has only 2" in add(add(project, "kind", *KIND), "mean", *MEAN[:2]).text()
    assert "“the” counts for “kind”" in add(project, "mean", *MEAN[2:]).text("reading")
    assert "“the”" not in add(project, "mean", "the worst").text("reading")


def test_a_students_code_outlasts_other_data(lab):
    lab.do("type_code", value="# mine").type(PETS)
    assert lab.experiment.code == "# mine\n"


@pytest.mark.parametrize("seed", range(6))
def test_no_press_moves_a_card_or_changes_its_look(lab, seed):
    draw, model = random.Random(seed), {"zebra": [], "ant": [], "moth": []}
    lab.do("new_project", first="zebra", second="ant", third="moth")
    looks = {label: look for label, (look, _) in cards(lab).items()}
    for step in range(25):
        label, table = draw.choice(list(model)), lab.experiment.table
        kind = draw.choice(["add", "add", "remove", "move", "reload"])
        if kind == "reload":
            lab = lab.reload()
        elif kind == "add" or not table:
            model[label].append(f"line {step}")
            add(lab, label, f"line {step}")
        else:
            row = draw.randrange(len(table))
            model[table.labels[row]].remove(table.texts[row])
            if kind == "move":
                model[label].append(table.texts[row])
                lab.do("edit_sentence", row_id=table.row_ids[row], label=label)
            else:
                lab.do("remove_sentence", row_id=table.row_ids[row])
        shown = [(name, look, sorted(lines)) for name, (look, lines) in cards(lab).items()]
        assert shown == [(name, looks[name], sorted(lines)) for name, lines in model.items()]
