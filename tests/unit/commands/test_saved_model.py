"""A model apart from its rows: in a file, a link, a command and someone's own program."""

import csv
import json
import random
import subprocess
import sys

import pytest

import logitlab
from logitlab.base.errors import InputError
from logitlab.cli import main
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities

TRIED = ["It barks at the purring cat", "w1x w2x w2x w7x", "nothing known", "the w3x the w1x"]


def saved(lab, tmp_path):
    (content,) = lab.do("save_model").downloads.values()
    (path := tmp_path / "model.json").write_bytes(content)
    return path


def link_of(lab):
    return lab.do("open_dialog", name="model").find("input", "dialog")[0][1]["value"]


def measurements(seed):
    draw = random.Random(seed)
    rows = [(draw.gauss(3e4, 9), draw.random(), draw.choice("xyz")) for _ in range(40)]
    lines = (
        f"P{n},{a:.2f},{b:.3f},{c},{'ab'[a + 9 * b > 3e4]}" for n, (a, b, c) in enumerate(rows)
    )
    return "\n".join(["id,size,share,site,label", *lines])


@pytest.mark.parametrize("seed", range(8))
def test_every_way_in_gives_the_pages_very_numbers(open_lab, tmp_path, seed):
    draw = random.Random(seed)
    lab = open_lab().type(as_lines(made_up_rows(draw.choice([20, 80]), draw.choice([2, 3, 9]))))
    for option in draw.sample(["pairs", "tfidf", "presence"], draw.randrange(3)):
        lab.set(f"words.{option}", value=True)
    lab.set("threshold", 0.3).set("words.stop_list", draw.choice(["", "en"]))
    for _ in range(draw.choice([0, 0, 5])):
        lab.do("step")
    page = lab.score("\n".join(TRIED)).probabilities()
    answers = [lab.study.classes[number] for number in lab.chart.scored.answers.given]
    path, address = saved(lab, tmp_path), link_of(lab)
    for opened in (open_lab().open(path), open_lab(address.partition("#")[2])):
        assert opened.score("\n".join(TRIED)).reload().probabilities() == page
        assert (opened.layout, opened.state, opened.find("canvas")) == ("model", "ready", [])
    model = logitlab.load(path)
    assert (model.probabilities(TRIED), model.predict(TRIED)) == (page, answers)


def test_it_holds_words_but_no_sentence_name_or_tried_line(lab, tmp_path):
    lines = [f"Person{n}\t{text}\t{kind}" for n, (kind, text) in enumerate(_pets())]
    lab.type("\n".join(["name\ttext\tlabel", *lines])).score("a secret quokka")
    content = saved(lab.do("type_code", value="# wombat"), tmp_path).read_text()
    assert "purrs" in content
    assert not [s for s in ("person", "quokka", "wombat", "it purrs") if s in content.lower()]
    features = json.loads(content)["experiment"]["trained"]["features"]
    assert features == sorted(features)
    assert "their words" in lab.do("open_dialog", name="model").text("dialog")


def _pets():
    return [line.split(": ") for line in PETS.split("\n")]


@pytest.mark.parametrize("curved", [False, True])
def test_a_model_of_columns(open_lab, tmp_path, curved):
    lab = open_lab().type(measurements(1)).set("curved", value=curved)
    tried = "size\tshare\tsite\n30001.5\t0.25\tY\n29990\t\tnew"
    page, path = lab.score(tried).probabilities(), saved(lab, tmp_path)
    assert open_lab().open(path).score(tried).probabilities() == page
    rows = [
        {"size": 30001.5, "share": "0.25", "site": "Y"},
        {"size": 29990, "share": None, "site": "new"},
    ]
    assert logitlab.load(path).probabilities(rows) == page
    for wrong in ("a sentence", {"size": 1}, rows[0] | {"size": "big"}):
        with pytest.raises(InputError, match="size"):
            logitlab.load(path).probabilities([wrong])


def test_the_commands_save_and_use_one(tmp_path, capsys):
    data, new, model, out = (str(tmp_path / n) for n in ("a.txt", "b.txt", "m.json", "c.csv"))
    (tmp_path / "a.txt").write_text(PETS)
    (tmp_path / "b.txt").write_text("\n".join(TRIED))
    assert main(["train", data, "--save-model", model]) == 0
    assert main(["score", model, new, "--out", out]) == 0
    rows = csv.DictReader((tmp_path / "c.csv").read_text("utf-8-sig").splitlines())
    ours = [float(row["probability of dog"]) for row in rows]
    theirs = reference_probabilities([(text, kind) for kind, text in _pets()], TRIED)
    assert ours == pytest.approx([row["dog"] for row in theirs], abs=1e-6)
    assert ours == [row["dog"] for row in logitlab.load(model).probabilities(TRIED)]
    assert (main(["train", model]), main(["train", data, "--save-model", data])) == (1, 1)
    assert "saved model" in capsys.readouterr().err
    assert (tmp_path / "a.txt").read_text() == PETS
    script = f"import logitlab, sys; logitlab.load({model!r}).predict(['a']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"matplotlib", "onnxruntime", "onnx"}.isdisjoint(loaded)


@pytest.mark.parametrize("field", ["features", "weights", "bias"])
def test_a_damaged_one_is_refused(lab, tmp_path, field):
    content = json.loads((path := saved(lab, tmp_path)).read_text())
    content["experiment"]["trained"][field].pop()
    path.write_text(json.dumps(content))
    assert "damaged" in lab.open(path).alerts()[0]


def test_only_a_models_own_link_is_answered_from(open_lab, tmp_path):
    def answer(tab, fragment, rows=TRIED):
        return tab.do(
            "ask", number=tab.count, fragment=fragment, rows=json.dumps(rows)
        ).answers.pop(str(tab.count - 1), None)

    lab = open_lab().type(PETS).score("\n".join(TRIED))
    model, experiment = (link.partition("#")[2] for link in (link_of(lab), lab.link()))
    frame = open_lab(model)
    assert answer(frame, model)["probabilities"] == lab.probabilities()
    assert answer(frame, model, []) == {"labels": [], "probabilities": []}
    assert "list of sentences" in answer(frame, model, {"do": "open_draft"})["error"]
    assert not frame.storage.index
    frame.open(saved(open_lab(), tmp_path))  # another model, which its user opened from a file
    assert answer(frame, model)["probabilities"] == lab.probabilities()
    assert [answer(frame, other) for other in ("", experiment, "lesson=aliens", "v3=cut")] == [
        None
    ] * 4


def test_a_model_that_reads_for_meaning(open_lab, tmp_path, encoder):
    lab = open_lab(encoder=encoder).type(PETS).choose("Meaning")
    page, path = lab.score("\n".join(TRIED)).probabilities(), saved(lab, tmp_path)
    opened = open_lab(encoder=encoder).open(path)
    assert opened.score("\n".join(TRIED)).probabilities() == page
    for ours, shown in zip(logitlab.load(path).probabilities(TRIED), page, strict=True):
        assert ours == pytest.approx(shown, abs=1e-6)
