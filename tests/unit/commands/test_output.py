"""What the commands write over, and what they send to a terminal."""

from logitlab.cli import main


def test_an_earlier_result_is_replaced_but_an_input_is_not(tmp_path):
    data, out = tmp_path / "data.txt", tmp_path / "out.csv"
    data.write_text("a: one two\nb: three four\n")
    out.write_text("text\none\n")
    assert main(["score", str(data), str(out), "--out", str(out)]) == 1
    assert main(["score", str(data), str(data), "--out", str(out)]) == 0
    assert "model says" in out.read_text("utf-8-sig")


def test_a_sentence_is_printed_without_its_control_characters(tmp_path, capsys):
    data, tried = tmp_path / "data.txt", tmp_path / "tried.txt"
    data.write_text("a: one two\nb: three four\n")
    tried.write_text("one\x9b2J two\n", encoding="utf-8")
    assert main(["train", str(data), "--score", str(tried)]) == 0
    assert "one 2J two" in capsys.readouterr().out
