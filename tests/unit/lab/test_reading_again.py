"""The same file read another way, and next month's file, leave the user's labels alone."""

import pytest

THINGS = ("café card", "lost card", "new card", "slow transfer", "crédit transfer", "big transfer")


def tickets(folder, name, headings, first=0):
    rows = [
        {
            "Ticket": f"{n:05}",
            "Channel": ("email", "chat")[n % 5 > 2],
            "Desk": ("north", "south", "east")[n % 7 % 3],
            "Message": f"Please help with my {THINGS[n % 6]} number{n}",
            "Topic": ("Carte", "Dépôt")[n % 6 > 2] if n < 24 else "",
        }
        for n in range(first, first + 40)
    ]
    lines = [headings, *([row[heading] for heading in headings] for row in rows)]
    (folder / name).write_text("".join(",".join(line) + "\n" for line in lines), "utf-8")
    return folder / name


@pytest.fixture
def trained(lab, tmp_path):
    return lab.open(tickets(tmp_path, "may.csv", ["Ticket", "Channel", "Message", "Topic"]))


def labels(lab):
    table = lab.experiment.table
    return {text.split()[-1]: label for text, label in zip(table.texts, table.labels, strict=True)}


@pytest.mark.parametrize(
    ("name", "there", "back"), [("encoding", "cp1252", "utf-8"), ("header", "no", "yes")]
)
def test_labels_and_added_rows_outlast_another_reading(trained, name, there, back):
    trained.role("Topic", "label")
    trained.do("relabel", row=30, label="Dépôt").do("relabel", row=0, label="Other")
    trained.do("teach", text="Where is my money", label="Dépôt")
    before, lab = trained.experiment, trained.reload()
    now = labels(lab.do("reread_with", name=name, value=there))
    assert not lab.alerts()
    assert lab.experiment.table != before.table
    assert now["number30"] == now["money"] == now["number3"] != ""
    assert now["number0"] == "Other"
    lab.do("reread_with", name=name, value=back)
    assert lab.experiment.table == before.table
    assert lab.experiment.training_only == before.training_only


@pytest.mark.parametrize("through_a_link", [False, True])
@pytest.mark.parametrize("others", [["Channel"], ["Channel", "Desk"], ["Channel", "Topic"]])
def test_next_months_file_is_offered_for_scoring(
    trained, open_lab, tmp_path, others, through_a_link
):
    lab = open_lab(trained.link().partition("#")[2]) if through_a_link else trained
    table = lab.experiment.table
    lab.open(tickets(tmp_path, "june.csv", ["Ticket", "Message", *others], first=100))
    assert lab.experiment.table == table
    assert len(lab.press("Score its rows").experiment.to_score) == 40
    assert lab.experiment.table == table


def test_a_file_with_the_models_labels_under_another_heading_asks_which(lab, tmp_path):
    def saved(name, headings):
        rows = (
            f"{n};Die Lieferung war wirklich {THINGS[n % 6]};{('gut', 'schlecht')[n % 2]};"
            f"{('Versand', 'Kasse')[n % 3 % 2]}\n"
            for n in range(24)
        )
        (tmp_path / name).write_text(f"Nr;Kommentar;{headings}\n{''.join(rows)}", "utf-8")
        return tmp_path / name

    lab.open(saved("may.csv", "Label;Abteilung"))
    assert set(lab.experiment.classes) == {"gut", "schlecht"}
    lab.open(saved("june.csv", "Urteil;Bereich"))
    assert "No labels" not in lab.text()
    assert lab.role("Urteil", "label").experiment.table.column("label").name == "Urteil"


@pytest.fixture
def feedback(tmp_path):
    def saved(heading, values=("email", "chat")):
        rows = (f"A word about my {THINGS[n % 6]} number{n},{values[n % 2]}\n" for n in range(12))
        (tmp_path / "other.csv").write_text(f"Feedback,{heading}\n{''.join(rows)}", "utf-8")
        return tmp_path / "other.csv"

    return saved


def test_a_guess_at_the_labels_does_not_take_the_users_model_away(trained, feedback):
    table = trained.experiment.table
    assert len(trained.open(feedback("Channel")).press("Score its rows").experiment.to_score) == 12
    assert trained.experiment.table == table
    trained.open(feedback("Channel")).role("Channel", "label")
    assert set(trained.experiment.classes) == {"email", "chat"}


def test_the_example_gives_way_to_a_guess(lab, feedback):
    assert set(lab.open(feedback("Channel")).experiment.classes) == {"email", "chat"}


@pytest.mark.parametrize(
    ("heading", "values"), [("Category", ("email", "chat")), ("Seemed", ("happy", "sad"))]
)
def test_plain_labels_under_other_headings_open_at_once(trained, feedback, heading, values):
    assert set(trained.open(feedback(heading, values)).experiment.classes) == set(values)


def test_its_other_column_can_still_be_the_labels(trained, tmp_path):
    trained.open(tickets(tmp_path, "june.csv", ["Ticket", "Message", "Channel"]))
    assert set(trained.role("Channel", "label").experiment.classes) == {"email", "chat"}


def test_a_file_with_labels_opens_at_once(trained, tmp_path):
    trained.open(tickets(tmp_path, "june.csv", ["Ticket", "Channel", "Message", "Topic"], first=6))
    assert "number45" in labels(trained)


def test_the_answer_to_which_column_can_be_none(lab, tmp_path):
    lab.open(tickets(tmp_path, "june.csv", ["Ticket", "Channel", "Desk", "Message"]))
    assert "Which column holds the labels, if any?" in lab.alerts()[0]
    assert set(labels(lab.press("Label its rows")).values()) == {""}
    lab.do("relabel", row=4, label="Mine").do("reread_with", name="encoding", value="cp1252")
    assert {word: label for word, label in labels(lab).items() if label} == {"number4": "Mine"}


def test_data_with_answers_opens_as_the_same_data(trained, tmp_path):
    before = trained.do("teach", text="Where is my money", label="Carte").experiment
    trained.do("export_answers", format="csv", of_own_rows=True)
    (tmp_path / "back.csv").write_bytes(trained.downloads["may-answers.csv"])
    after = trained.open(tmp_path / "back.csv").experiment
    assert after.table.without_carried() == before.table.without_carried()
    assert after.training_only == before.training_only == (40,)
