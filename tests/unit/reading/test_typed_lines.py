"""Lines as people type them must read as a person would read them."""

from collections import Counter

import pytest

from logitlab.analysis.typos import likely_typos
from logitlab.base.work import finish
from logitlab.reading import Choices, read_text, require_two_labels
from logitlab.reading.result import ReadingError

ROWS = [
    ("The bus came on time", "glad"),
    ("My soup is cold, and so is my tea", "cross"),
    ("We start at 10:30 - hooray", "glad"),
    ("Rule one: never trust a goose", "cross"),
    ("A well-earned holiday (at last)", "glad"),
    ("Someone ate my sandwich!", "cross"),
]


def pairs(text, **options):
    reading = finish(read_text(text, **options))
    return list(zip(reading.texts, reading.labels, strict=True))


def skipped_lines(text):
    return [skipped.line for skipped in finish(read_text(text)).skipped]


FORMS = [
    "{l}: {t}", "{l}:{t}", "{l} : {t}", "{t}: {l}", "{t}, {l}", "{t},{l}", "{l}, {t}", "{l},{t}",
    "{t}\t{l}", "{l}\t{t}", "{t}\t\t{l}", "{t} - {l}", "{l} - {t}", "{t} – {l}", "{t}—{l}",
    "{t}; {l}", "{t};{l}", "{t} | {l}", "{l}|{t}", "{t} -> {l}", "{t} => {l}", "{t} → {l}",
    "{t} = {l}", "{t} ({l})", "{t} [{l}]", "[{l}] {t}", "({l}) {t}", "{t} #{l}", "{t}@{l}",
    "{t} / {l}", "__label__{l} {t}", "__label__{l}\t{t}",
    "__label__{l},{t}", "{t} __label__{l}", "{t}    {l}",
    '"{t}", {l}', '"{t}","{l}"', '"{t}", "{l}"', "“{t}” - {l}", '{l}: "{t}"', '"{t}": {l}',
    "**{l}**: {t}", "**{l}:** {t}", '("{t}", "{l}"),', "'{t}','{l}'", '"{t},{l}"', "{t} ||| {l}",
    "{l} {t}", "  {t} ,  {l}  ", "{t}::{l}", "| {t} | {l} |",
]  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_each_form(form):
    assert pairs("\n".join(form.format(t=text, l=label) for text, label in ROWS)) == ROWS


@pytest.mark.parametrize(
    "bullet", ["- ", "* ", "• ", "{n}. ", "{n}) ", "{n}.\t", "({n}) ", "{n}: "]
)
@pytest.mark.parametrize("form", ["{l}: {t}", "{t}, {l}", "{t} - {l}", "{t}\t{l}"])
def test_lists(bullet, form):
    lines = [(bullet + form).format(n=n, t=t, l=label) for n, (t, label) in enumerate(ROWS, 1)]
    assert pairs("\n".join(lines)) == ROWS


@pytest.mark.parametrize("heading", ["{}:", "# {}", "**{}**", "[{}]", "{}", "== {} ==", "## {}:"])
@pytest.mark.parametrize("bullet", ["", "- ", "1. "])
def test_headings(heading, bullet):
    rows = sorted(ROWS, key=lambda row: row[1])
    blocks = [
        "\n".join([heading.format(label), *(bullet + t for t, of in rows if of == label)])
        for label in ("cross", "glad")
    ]
    assert pairs("\n\n".join(blocks)) == rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("happy: yay", "yay=happy"),
        ("Nice hat, happy\nWet socks, sad", "Nice hat=happy|Wet socks=sad"),
        ("It barks, dog\nIt purrs, cat", "It barks=dog|It purrs=cat"),
        ("dog: woof\ncat: miaow", "woof=dog|miaow=cat"),
        ("great, happy\nawful, sad", "great=happy|awful=sad"),
        ("happy\tgreat\nsad\tawful", "great=happy|awful=sad"),
        ("pear\tfruit\nleek\tveg\nplum\tfruit", "pear=fruit|leek=veg|plum=fruit"),
        ("great: positive\nawful: negative", "great=positive|awful=negative"),
        ("1: lovely cake\n0: stale bread", "lovely cake=1|stale bread=0"),
        ("lovely cake,5\nstale bread,1\nfair pie,3", "lovely cake=5|stale bread=1|fair pie=3"),
        ("lovely cake, +1\nstale bread, -1", "lovely cake=+1|stale bread=-1"),
        ("lovely cake 1\nstale bread 0\nwarm bun 1", "lovely cake=1|stale bread=0|warm bun=1"),
        (
            "Win cash now, spam\nSee you at six, not spam",
            "Win cash now=spam|See you at six=not spam",
        ),
        ("very happy: wow\nvery sad: ugh", "wow=very happy|ugh=very sad"),
        (
            "science fiction: Robots land on Mars\nfairy tale: A frog gets a kiss",
            "Robots land on Mars=science fiction|A frog gets a kiss=fairy tale",
        ),
        (
            "at home: Feed the cat\nat school: Hand in the essay\nat home: Wash up",
            "Feed the cat=at home|Hand in the essay=at school|Wash up=at home",
        ),
        ("Nice hat, happy.\nWet socks, sad.", "Nice hat=happy|Wet socks=sad"),
        ("yes: I will come\nno: I am busy", "I will come=yes|I am busy=no"),
        ("开心：今天天气很好\n难过：我的钥匙丢了", "今天天气很好=开心|我的钥匙丢了=难过"),
        ("今天天气很好，开心\n我的钥匙丢了，难过", "今天天气很好=开心|我的钥匙丢了=难过"),
        ("Nice hat, 😀\nWet socks, 😢", "Nice hat=😀|Wet socks=😢"),
        ("happy: :)\nsad: oh :(", ":)=happy|oh :(=sad"),
        ("happy: well, yes\nsad: well, no", "well, yes=happy|well, no=sad"),
        ("sentence, label\nNice hat, glad\nWet socks, cross", "Nice hat=glad|Wet socks=cross"),
        ("Subject: win,spam\nSubject: lunch,ham", "Subject: win=spam|Subject: lunch=ham"),
        ("<b>Hi</b>: one\n<b>Hi</b>: two\n<i>: three", "one=<b>Hi</b>|two=<b>Hi</b>|three=<i>"),
        ("Nice hat\tglad\ncross: Wet socks", "Nice hat=glad|Wet socks=cross"),
        ("Nice hat, happy\nsad: Wet socks", "Nice hat=happy|Wet socks=sad"),
        ("message me, spam\nlunch at one, ham", "message me=spam|lunch at one=ham"),
        (
            "Cat, It purrs\nDog, It digs\nCat, It naps\nDog, It barks\nCat, I like it",
            "It purrs=Cat|It digs=Dog|It naps=Cat|It barks=Dog|I like it=Cat",
        ),
        (
            "It was fine\t1\nIt dragged\t0\nOverall, good\t1\nSlow, dull\t0",
            "It was fine=1|It dragged=0|Overall, good=1|Slow, dull=0",
        ),
        ("text,spam\nlunch,ham", "text=spam|lunch=ham"),
    ],
)
def test_a_few_lines(text, expected):
    assert pairs(text) == [tuple(row.split("=")) for row in expected.split("|")]


PASTES = {
    "tabs": "".join(f"{text}\t{label}\n" for text, label in ROWS),
    "tabs and header": "Sentence\tMood\n" + "".join(f"{text}\t{label}\n" for text, label in ROWS),
    "csv": "text,label\n" + "".join(f'"{text}",{label}\n' for text, label in ROWS),
    "colons": "".join(f"{label}: {text}\n" for text, label in ROWS),
    "commas": "".join(f"{text}, {label}\n" for text, label in ROWS),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("Cake for tea, glad", ("Cake for tea", "glad")),
        ("glad: Cake, and more cake", ("Cake, and more cake", "glad")),
        ("Cross: Note: no cake", ("Note: no cake", "cross")),
        ("Note: no cake, cross", ("Note: no cake", "cross")),
        ("Cake for tea - glad", ("Cake for tea", "glad")),
        ("glad\tCake for tea", ("Cake for tea", "glad")),
        ("sleepy: Time for bed", ("Time for bed", "sleepy")),
        ("sleepy: Well, time for bed", ("Well, time for bed", "sleepy")),
        ("rather sleepy: Time for bed", ("Time for bed", "rather sleepy")),
        ("glad: c", ("c", "glad")),
    ],
)
def test_a_line_added_in_another_form(paste, line, row):
    assert pairs(PASTES[paste] + line) == [*ROWS, row]


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize(
    "line",
    [
        "gl", "glad", "glad:", "glad: ", "Cake for", "Cake for tea,", "Cake for tea, gl",
        "Cake for tea\tgl", "It rained, again", "Well, it rained", "glad days are here",
        "I ran home, and then I fell over", "We won 3:1", "See https://example.org", '"Cake for',
    ],
)  # fmt: skip
def test_a_line_without_a_label_is_listed(paste, line):
    text = PASTES[paste] + line
    assert pairs(text) == ROWS
    assert skipped_lines(text) == [text.count("\n") + 1]


@pytest.mark.parametrize("paste", ["csv", "commas"])
def test_a_new_label_in_the_same_form_counts_at_once(paste):
    assert pairs(PASTES[paste] + "Time for bed, sleepy")[-1] == ("Time for bed", "sleepy")


@pytest.mark.parametrize("paste", ["tabs", "tabs and header", "colons"])
@pytest.mark.parametrize(
    "line", ["Wie schön, endlich", "Il pleut - dommage", "Bon appétit (miam)", "Not bad, good"]
)
def test_a_forgotten_label_makes_no_class_in_any_language(paste, line):
    reading = finish(read_text(PASTES[paste] + line + "\n"))
    assert (reading.table.texts[-1], reading.table.labels[-1]) == (line, "")
    assert [(entry.line, entry.unlabelled) for entry in reading.skipped] == [
        (reading.lines[-1], True)
    ]


@pytest.mark.parametrize("paste", ["csv", "commas"])
def test_a_name_after_a_comma_is_no_label(paste):
    assert pairs(PASTES[paste] + "Sleep well, Grandpa\n") == ROWS


@pytest.mark.parametrize("form", ["{l}: {t}", "{t}, {l}", "{t}\t{l}", "{t} - {l}"])
@pytest.mark.parametrize("labels", [("is spam", "is not spam"), ("for me", "for you")])
def test_labels_of_small_words(form, labels):
    rows = [(text, labels[n % 2]) for n, (text, _) in enumerate(ROWS)]
    assert pairs("\n".join(form.format(t=text, l=label) for text, label in rows)) == rows


def test_a_fine_label_stays_out_of_its_sentence():
    rows = [(text, f"MOOD:{label}") for text, label in ROWS] + [("Is it Monday ?", "DAY:name")]
    assert pairs("\n".join(f"{label} {text}" for text, label in rows)) == rows


def test_a_slip_in_a_short_label_is_queried():
    labels = finish(
        read_text("sad: one\nsad: two\ncat: three\ncat: four\nsda: five\ncar: six")
    ).labels
    assert likely_typos(Counter(labels)) == {"sda": "sad"}


def test_a_short_label_counts_once_its_line_is_ended():
    assert pairs("Two of them\tab\nBoth again\tab\nJust one\ta\n")[-1] == ("Just one", "a")


@pytest.mark.parametrize(
    "text",
    [
        "Nice hat",
        "Nice hat\nWet socks",
        "Well, it rained\nHowever, we played on",
        "Yes, I like it\nNo, I do not",
        "It rained, again\nThat was fun, really",
        "I came, I saw, I left\nShe ran, he walked, we waited",
        "When it rains, we stay in\nIf it snows, school is shut\nAfter lunch, we sing",
        "Here is the plan: we wait\nI told you once: stop it",
        "We won 3:1\nThe train leaves at 10:30",
        "1. Nice hat\n2. Wet socks\n3. Cold soup",
        "1: Nice hat\n2: Wet socks\n3: Cold soup\n4: Warm bread",
        "Note: bring a pen\nIt may rain\nWe meet at noon\nDo not be late",
        "I am happy\nI am sad\nShe is happy\nHe is sad",
        "It was long, slow and dull.\nIt was short, sharp and funny.\nI liked the songs.",
        "apples\npears\nplums",
        "Nice hat\n\nWet socks\n\nCold soup",
        "It was a good day - the best\nNothing happened\nWe went home - at last",
        "The soup was hot, thick, salty\nThe bread was stale\nWe left early\nNobody minded",
    ],
)
def test_prose_has_no_labels(text):
    with pytest.raises(ReadingError, match=r"No labels were found.*happy: "):
        pairs(text)


def test_two_equally_good_readings_are_a_question():
    text = "pear\tfruit\nleek\tveg"
    with pytest.raises(ReadingError, match="left or on the right") as asked:
        pairs(text)
    left, right = (pairs(text, choices=option.choices) for option in asked.value.options)
    assert left == [("fruit", "pear"), ("veg", "leek")]
    assert right == [("pear", "fruit"), ("leek", "veg")]
    assert pairs(text, known_labels=["veg", "fruit"]) == right
    assert pairs(text, choices=Choices(label_column="2")) == right


def test_spellings_of_a_label_are_merged_and_noted():
    reading = finish(read_text("Glad: one\nglad : two\nGlad: three\n1.0: four\n1: five"))
    assert reading.labels == ("Glad", "Glad", "Glad", "1", "1")
    assert "Counted as “Glad”: glad." in map(str, reading.notes)


def test_known_labels_respell_nothing():
    assert pairs("GLAD: one\nGLAD: two", known_labels=["Glad"]) == [
        ("one", "GLAD"),
        ("two", "GLAD"),
    ]


def test_a_title_is_listed_not_learned():
    text = "Class 7: our moods\n\n" + PASTES["tabs"]
    assert (pairs(text), skipped_lines(text)) == (ROWS, [1])


def test_several_fasttext_labels_are_not_guessed_at():
    text = "__label__a one\n__label__b two\n__label__a __label__b three\n__label__b four"
    assert skipped_lines(text) == [3]


def test_one_label_is_read_and_then_refused():
    with pytest.raises(ReadingError, match="Only the label “glad”"):
        require_two_labels(finish(read_text("glad: one\nGLAD: two")).labels)
    require_two_labels(["glad", "cross"])


@pytest.mark.parametrize("text", ["", " \n\t\n", ",,\n,,\n", "\ufeff"])
def test_nothing(text):
    with pytest.raises(ReadingError, match="nothing in it"):
        pairs(text)


@pytest.mark.parametrize(
    "form", ["Text: {t}\nLabel: {l}\n", "{t}\nMood: {l}", "Sentence: {t}, Label: {l}"]
)
def test_named_fields(form):
    assert pairs("\n".join(form.format(t=text, l=label) for text, label in ROWS)) == ROWS


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("form", ["Text: {t}\nLabel: {l}", "Sentence: {t}, Mood: {l}"])
def test_named_fields_among_other_lines(form, count):
    lines = [f"{label}: {text}" for text, label in ROWS]
    added = [(f"Cake number {n}", ("glad", "new")[n % 2]) for n in range(count)]
    lines += [form.format(t=text, l=label) for text, label in added]
    assert pairs("\n".join(lines)) == [*ROWS, *added]


def test_labels_may_be_named_like_fields():
    rows = [("It was a fine film", "review"), ("We met in room 4 today.", "class")] * 2
    rows += [("Come at once, please", "urgent"), ("The roof is on fire", "urgent")]
    assert pairs("\n".join(f"{label}: {text}" for text, label in rows)) == rows


def test_full_stops_after_labels():
    text = "".join(f"Line {n}, {label}.\n" for n in range(6) for label in ("happy", "sad"))
    assert finish(read_text(text)).labels == ("happy", "sad") * 6
    assert pairs(PASTES["csv"] + "Cake,glad.\n")[-1] == ("Cake", "glad")


@pytest.mark.parametrize(
    "inside",
    [
        "```csv\ntext,label\nNice hat,glad\nWet socks,cross\n```",
        (
            '```json\n[{"text": "Nice hat", "label": "glad"},\n'
            '{"text": "Wet socks", "label": "cross"}]\n```'
        ),
        "**glad:**\n1. Nice hat\n\n**cross:**\n1. Wet socks",
    ],
)
def test_an_answer_from_a_chatbot(inside):
    text = f"Sure, here you are!\n\n{inside}\n\nHope this helps, friend"
    assert pairs(text) == [("Nice hat", "glad"), ("Wet socks", "cross")]
    assert skipped_lines(text) == [1, text.count("\n") + 1]


def test_the_name_of_a_field_is_no_label_however_rare_the_labels():
    rows = [(text, f"Kind{n}") for n, (text, _) in enumerate(ROWS)]
    assert pairs("\n".join(f"Text: {text}\nLabel: {label}" for text, label in rows)) == rows
