import logging

from logitlab.base.language import Language, speaking
from logitlab.experiment import lessons
from logitlab.export.figures.handout import handout_pdf
from logitlab.export.figures.lesson import plan_handout
from logitlab.site.languages.fonts import add_chinese_font
from logitlab.site.languages.template import make_template


def test_a_chinese_handout_is_drawn_in_the_pinned_font_formula_and_all(caplog):
    plain = [entry.id for entry in make_template() if entry.id and not entry.pluralizable]
    messages = {text: ("学习率",) for text in plain if "{" not in text and len(text) > 3}
    add_chinese_font()
    with speaking(Language("zh-Hans", messages=messages)), caplog.at_level(logging.WARNING):
        handout = plan_handout(lessons.load_lesson("aliens"), "aliens", "")
        pdf = handout_pdf(handout)
    assert any(part.is_formula and "学习率" in part.text for part in handout.text)
    assert b"NotoSansSC" in pdf
    assert caplog.messages == []  # matplotlib names each glyph that it lacks
