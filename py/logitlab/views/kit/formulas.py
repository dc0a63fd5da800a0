"""The formulas that lessons and panels show: as MathML, and as mathtext for handouts."""

from logitlab.views.kit.elements import Element
from logitlab.views.kit.mathml import formula, lines, ln, over, power, row, sub, words

_P1, _P2 = sub("p", "1"), sub("p", "2")
_W1, _X1, _W2, _X2 = (sub(letter, number) for number in "12" for letter in "wx")

FORMULAS: dict[str, Element] = {
    "score": formula("z =", _W1, _X1, "+", _W2, _X2, "+ ⋯ + b"),
    "step": formula(
        lines(
            row("step ( z ) = 1", words("  if "), "z ≥ 0"),
            row("step ( z ) = 0", words("  if "), "z < 0"),
        )
    ),
    "sigmoid": formula("p =", over("1", row("1 +", power("e", "− z")))),
    "slope": formula(words("slope"), "= p × ( 1 − p )"),
    "log-loss": formula(
        words("log loss"), "=", row("− y", ln("p")), "− ( 1 − y )", ln("( 1 − p )")
    ),
    "product": formula(
        lines(
            row("−", ln(row("(", _P1, "×", _P2, "× ⋯ )"))),
            row("=", row("−", ln(_P1)), "−", ln(_P2), "− ⋯"),
        )
    ),
    "update": formula(
        lines(
            row("w ← w +", words("rate"), "× ( y − p ) × x"),
            row("b ← b +", words("rate"), "× ( y − p )"),
        )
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
        words("cross entropy"), "=", row("−", ln(sub("p", words("true label"))))
    ),
    "precision": formula(
        words("precision"), "=", over(words("rightly flagged"), words("all flagged"))
    ),
    "recall": formula(
        words("recall"), "=", over(words("rightly flagged"), words("all that should be"))
    ),
}

PLAIN_FORMULAS: dict[str, str] = {
    "score": r"z = w_1 x_1 + w_2 x_2 + \cdots + b",
    "step": r"\mathrm{step}(z) = 1 \;\mathrm{if}\; z \geq 0, \quad 0 \;\mathrm{if}\; z < 0",
    "sigmoid": r"p = \dfrac{1}{1 + e^{-z}}",
    "slope": r"\mathrm{slope} = p \times (1 - p)",
    "log-loss": r"\mathrm{log\ loss} = -y\,\ln p - (1 - y)\,\ln(1 - p)",
    "product": r"-\ln(p_1 \times p_2 \times \cdots) = -\ln p_1 - \ln p_2 - \cdots",
    "update": (
        r"w \leftarrow w + \mathrm{rate} \times (y - p) \times x, \quad "
        r"b \leftarrow b + \mathrm{rate} \times (y - p)"
    ),
    "softmax": r"p_c = \dfrac{e^{z_c}}{e^{z_1} + e^{z_2} + \cdots}",
    "cross-entropy": r"\mathrm{cross\ entropy} = -\ln p_{\mathrm{true\ label}}",
    "precision": r"\mathrm{precision} = \dfrac{\mathrm{rightly\ flagged}}{\mathrm{all\ flagged}}",
    "recall": (
        r"\mathrm{recall} = \dfrac{\mathrm{rightly\ flagged}}{\mathrm{all\ that\ should\ be}}"
    ),
}
