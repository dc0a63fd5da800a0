"""The formulas that lessons, panels and handouts show, as MathML."""

from logitlab.base.messages import say
from logitlab.views.kit.elements import Element
from logitlab.views.kit.mathml import formula, lines, ln, over, power, row, sub, words


def formulas() -> dict[str, Element]:
    """Each by the name that a lesson's `[formula: NAME]` gives it."""
    p1, p2 = sub("p", "1"), sub("p", "2")
    w1, x1, w2, x2 = (sub(letter, number) for number in "12" for letter in "wx")
    # Translators: between a formula and its condition.
    when = words(f"  {say('if')} ")
    # Translators: the learning rate, in a formula.
    rate = words(say("rate"))
    caught = words(say("rightly flagged"))
    return {
        "score": formula("z =", w1, x1, "+", w2, x2, "+ ⋯ + b"),
        "step": formula(
            lines(row("step ( z ) = 1", when, "z ≥ 0"), row("step ( z ) = 0", when, "z < 0"))
        ),
        "sigmoid": formula("p =", over("1", row("1 +", power("e", "− z")))),
        "slope": formula(words(say("slope")), "= p × ( 1 − p )"),
        "log-loss": formula(
            words(say("log loss")), "=", row("− y", ln("p")), "− ( 1 − y )", ln("( 1 − p )")
        ),
        "product": formula(
            lines(
                row("−", ln(row("(", p1, "×", p2, "× ⋯ )"))),
                row("=", row("−", ln(p1)), "−", ln(p2), "− ⋯"),
            )
        ),
        "update": formula(
            lines(row("w ← w +", rate, "× ( y − p ) × x"), row("b ← b +", rate, "× ( y − p )"))
        ),
        "softmax": formula(
            sub("p", "c"),
            "=",
            over(
                power("e", sub("z", "c")),
                row(power("e", sub("z", "1")), "+", power("e", sub("z", "2")), "+ ⋯"),
            ),
        ),
        "cross-entropy": formula(
            words(say("cross entropy")), "=", row("−", ln(sub("p", words(say("true label")))))
        ),
        "precision": formula(words(say("precision")), "=", over(caught, words(say("all flagged")))),
        "recall": formula(
            words(say("recall")), "=", over(caught, words(say("all that should be")))
        ),
    }
