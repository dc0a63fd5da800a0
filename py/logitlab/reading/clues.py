"""Words that hint at what a cell is. They tip the balance where counting alone cannot."""

import re
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Labels that people often use, so that even one occurrence reads as a label.
COMMON_LABELS = _words("""
happy sad angry scared surprised calm excited bored joy sadness anger fear surprise disgust
positive negative neutral mixed pos neg neu spam ham yes no true false good bad fake real
fact opinion question statement command formal informal polite rude kind unkind toxic safe urgent
subjective objective other sport sports politics science business english french spanish german
feliz triste positivo negativo positif négatif positiv negativ fröhlich traurig heureux
""")
MOODS = COMMON_LABELS - {"yes", "no", "true", "false", "other"}  # those fit any column

# What prose sets off with a comma or a colon, and the small words that hold a clause together.
PROSE_WORDS = _words("""
a an the i i'm i've i'll i'd me my we us our you your you're he him his she her it it's its they
them their this that that's these those there here who which what when where why how
am is are was were be been isn't wasn't do does did don't didn't have has had will would can could
and but or so if because as than then though although while until since unless yet
well however again really too also anyway besides instead still now today tonight tomorrow yesterday
please thanks thank sorry hello hi hey dear oh ah ok okay wow yeah sure right maybe perhaps indeed
actually honestly sadly luckily finally suddenly unfortunately fortunately hopefully obviously
seriously personally basically clearly frankly apparently thankfully usually sometimes meanwhile
first second third next last later overall otherwise therefore moreover afterwards either etc
everyone guys mum mom dad sir miss said says note ps p.s nb re fwd remember
title name date source author exported created updated total page
to with at for in on by from after before like about into during
gracias pero también otra vez porque merci mais encore aussi danke aber wieder leider bitte auch
""")

_NAMES = {
    "text": """text texts sentence sentences utterance utterances review reviews tweet tweets
        message messages msg sms comment comments content body phrase phrases document doc feedback
        tokens texto textos frase frases oración oracion mensaje comentario texte avis commentaire
        satz sätze nachricht kommentar testo tekst zin zdanie mening текст предложение отзыв
        文本 句子 评论 文 テキスト 문장""",
    "label": "label labels target etiqueta étiquette etichetta rótulo etykieta метка 标签 ラベル",
    "class": """class classes category categories sentiment intent emotion mood feeling feel y
        polarity topic tag tags species diagnosis survived classification tone clase categoría
        categoria sentimiento sentimento classe catégorie humeur klasse kategorie stimmung categorie
        класс категория 类别 情感""",
    "id": "id ids idx index no nr num number unnamed uuid key row url link address",
    "person": "user username author name student reviewer assignee owner agent",
    "other": """date time timestamp created split set fold year month day source gender age country
        location count length len confidence votes flag project""",
    # These only show that a row is a header.
    "": """title headline summary description question query prompt input post quote example
        examples statement line lyrics abstract article news subject response answer pattern
        patterns data x email words word opinion rating ratings score stars star type kind genre
        group liked recommended language output result verdict outcome overall choices""",
}
_HINTS = {word: hint for hint, words in _NAMES.items() for word in words.split()}
_NAME_PART = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*")


@lru_cache(maxsize=1024)
def hint_in(name: str) -> str:
    """What a column probably holds, by the last word of its heading that is a key of _NAMES."""
    parts = [part.lower() for part in _NAME_PART.findall(name[:200])]
    hints = [_HINTS[part] for part in parts if part in _HINTS] or [""]
    if hints[0] in ("label", "class") and parts[-1] in ("name", "text", "id", "index", "number"):
        return "class"  # label_name, class_index
    return "" if hints[-1] == "id" and parts[-1] not in _HINTS else hints[-1]  # "number of pets"


def is_column_name(cell: str) -> bool:
    """Whether a cell is worded like a header: "Review text" is, "Text me later" is not."""
    if len(cell) > 40 or cell.endswith((".", "!")):
        return False
    parts = [part.lower() for part in _NAME_PART.findall(cell)]
    unknown = [part for part in parts if part not in _HINTS]
    if not unknown:
        return bool(parts) and parts != ["no"]
    return len(unknown) == 1 < len(parts) and (" " not in cell or parts[-1] in _HINTS)


def label_asked_for(name: str) -> str:
    """The label in a column's name such as "Write a happy sentence", or else the name."""
    words = name.rstrip(".:?!").split()
    usual = [word for word in words if word.lower() in COMMON_LABELS]
    is_prompt = len(usual) == 1 and any(map(is_column_name, words))
    return usual[0] if is_prompt and len(words) > 1 and "," not in name else name
