"""Numbers too large or too small for a computer to hold, printed from their logarithms."""

import math

from logitlab.views.kit.numbers import decimal

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LAST_EXACT_EXPONENT = 1e9  # beyond it, a logarithm no longer settles the leading digits


def from_logarithm(logarithm: float) -> str:
    """e to this power, to three decimals or three significant figures."""
    tens = logarithm / math.log(10)
    if -4 <= tens < 5:
        return decimal(math.exp(logarithm), max(3, 2 - math.floor(tens)) if tens < -2 else 3)
    exponent = math.floor(tens)
    leading = round(10 ** (tens - exponent), 2)
    if leading == 10:
        leading, exponent = 1, exponent + 1
    power = "10" + str(exponent).translate(_RAISED)
    if abs(exponent) > _LAST_EXACT_EXPONENT:
        return power
    return f"{leading:.2f}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{power}"
