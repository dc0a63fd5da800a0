"""What form tools, chatbots and labelling tools write."""

import json

import pytest

from logitlab.base.work import finish
from logitlab.reading import Choices, read_text
from logitlab.reading.result import ReadingError

PAIRS = [("A lovely trip", "happy"), ("The bus was late", "sad"), ("We won it all", "happy")]
PAIRS += [("My laptop broke", "sad"), ("What a fine lunch", "happy"), ("Too much rain", "sad")]


def written(header, line):
    return "\n".join([header, *(line(n, *pair) for n, pair in enumerate(PAIRS))]).strip() + "\n"


def tool_export(n, text, label):
    notes = [{"result": [{"value": {"choices": [label]}}]}]
    return json.dumps({"id": n, "data": {"text": text}, "notes": notes, "project": n // 3})


def chat(_, text, label):
    turns = [{"role": "user", "content": text}, {"role": "assistant", "content": label}]
    return json.dumps({"messages": turns})


@pytest.mark.parametrize(
    "text",
    [
        written("Class,Sentence,Happy or sad?", lambda n, t, y: f"7{'AB'[n // 3]},{t},{y}"),
        written("Which class are you in?,Sentence,Your vote", lambda n, t, y: f"Y{n // 3},{t},{y}"),
        written("Sentence,happy,sad", lambda _, t, y: f"{t},{'x,' if y == 'happy' else ',x'}"),
        written("| Sentence | Label |\n|--|--|", lambda _, t, y: f"| {t} | **{y}** |"),
        written("", lambda n, t, y: f"{n + 1}. {t} (Label: {y})"),
        written("", tool_export),
        written("", chat),
        "Name,Write a happy sentence,Write a sad sentence\n"
        + "".join(f"Pupil{'abcde'[n]},{PAIRS[n][0]},{PAIRS[n + 1][0]}\n" for n in (0, 2, 4)),
    ],
)
def test_it_gives_the_rows_written(text):
    reading = finish(read_text(text, Choices(), ()))
    assert (list(zip(reading.texts, reading.labels, strict=True)), reading.skipped) == (PAIRS, ())


def test_a_class_column_beside_usual_labels_is_a_question():
    text = written("Class,Sentence,Answer", lambda n, t, y: f"{['Oak', 'Elm'][n // 3]},{t},{y}")
    with pytest.raises(ReadingError, match="Class and Answer"):
        finish(read_text(text, Choices(), ()))
