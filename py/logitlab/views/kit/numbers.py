"""Numbers as the page prints them."""

import math
from collections.abc import Sequence

from logitlab.base.language import current_language
from logitlab.base.messages import say, spelled

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-7, 1e15
_LAST_EXACT_EXPONENT = 1e9  # beyond it, a logarithm no longer settles the leading digits


def whole(value: float) -> str:
    """A count, with its thousands apart."""
    return spelled(round(float(value))).replace("-", "−")


def decimal(value: float, places: int = 2) -> str:
    """With a true minus sign, never "−0.00", and in powers of ten when huge."""
    return _typeset(f"{value:.2e}" if abs(value) >= 1e7 else f"{value:z.{places}f}")


def general(value: float, figures: int = 6) -> str:
    """With no trailing zeros, as a setting is shown: "0.05". No whole digit is dropped."""
    if 10**figures - 0.5 <= abs(value) < _LARGEST_PLAIN:
        return _typeset(f"{value:.0f}")
    return _typeset(f"{float(value):z.{figures}g}")


def to_nearest(value: float, step: float) -> str:
    """With the digits that it takes to tell it from a number that is `step` away."""
    last = math.floor(math.log10(step) + 1e-9)
    if step >= _SMALLEST_PLAIN and abs(value) < _LARGEST_PLAIN:
        return _typeset(f"{value:z.{max(0, -last)}f}")
    if abs(value) < step / 2:
        return "0"
    return _typeset(f"{value:.{max(math.floor(math.log10(abs(value)) + 1e-9) - last, 0)}e}")


def weight_text(value: float, places: int, *, of_word: bool) -> str:
    """A tiny weight is nothing to a word, but may be decisive on a large number."""
    is_hidden = not of_word and 0 < abs(value) < 10 ** (1 - places)
    return general(value, 3) if is_hidden else decimal(value, places)


def _typeset(written: str) -> str:
    """The one place where Python's spelling of a fraction becomes the page's."""
    return written.replace("-", "−").replace(".", current_language().decimal_mark)


def signed(value: float, places: int = 2) -> str:
    """With its sign, plus or minus."""
    return with_sign(decimal(value, places))


def with_sign(written: str) -> str:
    return written if written.startswith("−") else f"+{written}"


def operand(value: float, places: int = 2) -> str:
    """In brackets when negative, to follow another sign."""
    return bracketed(decimal(value, places))


def bracketed(written: str) -> str:
    return f"({written})" if written.startswith("−") else written


def percent(share: float) -> str:
    """A probability, which is never quite 0 or 1."""
    rounded = round(100 * share)
    return _in_percent(">99" if rounded >= 100 else "<1" if rounded <= 0 else whole(rounded))


def exact_percent(share: float) -> str:
    """A share that was chosen, such as a threshold or a tick: "12.5%", "100%"."""
    return _in_percent(general(100 * share, 4))


def percent_of(some: int, total: int) -> str:
    """A share of counted things, which is 0% or 100% only if it is exactly that."""
    return exact_percent(some / total) if some in (0, total) else percent(some / total)


def some_of(some: int, total: int) -> str:
    """Such as "41 of 50"."""
    return say("{some} of {total}", some=int(some), total=int(total))


def _in_percent(number: str) -> str:
    # Translators: a percentage.
    return say("{number}%", number=number)


def percents(shares: Sequence[float]) -> list[str]:
    """Probabilities whose printed percentages add up to 100, unless that would part equals."""
    rounded = round_to_total(shares, 2)
    if len(set(zip(rounded, [round(s, 6) for s in shares], strict=True))) > len(
        {round(s, 6) for s in shares}
    ):
        rounded = list(shares)
    return [percent(share) for share in rounded]


def round_to_total(values: Sequence[float], places: int, beside: float = 0.0) -> list[float]:
    """Round each up or down so that they make their rounded sum, with `beside` rounded plainly."""
    scale = 10**places
    units = [round(value * scale) for value in values]
    missing = round(math.fsum([*values, beside]) * scale) - round(beside * scale) - sum(units)
    direction = 1 if missing > 0 else -1
    nearest_other_way = sorted(
        range(len(values)), key=lambda i: direction * (units[i] - values[i] * scale)
    )
    for i in nearest_other_way[: abs(missing)]:
        units[i] += direction
    return [unit / scale for unit in units]


def from_logarithm(logarithm: float) -> str:
    """e to this power, however large or small, to three decimals or three significant figures."""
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
    return f"{decimal(leading)}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{power}"
