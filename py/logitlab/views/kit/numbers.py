"""Numbers as the page prints them."""

import math
from collections.abc import Sequence


def decimal(value: float, places: int = 2) -> str:
    """With a true minus sign, never "−0.00", and in powers of ten when huge."""
    written = f"{value:.2e}" if abs(value) >= 1e7 else f"{value:z.{places}f}"
    return written.replace("-", "−")


def signed(value: float, places: int = 2) -> str:
    """With its sign, plus or minus."""
    written = decimal(value, places)
    return written if written.startswith("−") else f"+{written}"


def operand(value: float, places: int = 2) -> str:
    """In brackets when negative, to follow another sign."""
    written = decimal(value, places)
    return f"({written})" if written.startswith("−") else written


def percent(share: float) -> str:
    """A probability, which is never quite 0 or 1."""
    whole = round(100 * share)
    return ">99%" if whole >= 100 else "<1%" if whole <= 0 else f"{whole}%"


def percents(shares: Sequence[float]) -> list[str]:
    """Probabilities whose printed percentages add up to 100, unless that would part equals."""
    rounded = round_to_total(shares, 2)
    if len(set(zip(rounded, [round(s, 6) for s in shares], strict=True))) > len(
        {round(s, 6) for s in shares}
    ):
        rounded = list(shares)
    return [percent(share) for share in rounded]


def round_to_total(values: Sequence[float], places: int) -> list[float]:
    """Round each up or down so that together they make their rounded sum."""
    scale = 10**places
    units = [round(value * scale) for value in values]
    missing = round(math.fsum(values) * scale) - sum(units)
    direction = 1 if missing > 0 else -1
    nearest_other_way = sorted(
        range(len(values)), key=lambda i: direction * (units[i] - values[i] * scale)
    )
    for i in nearest_other_way[: abs(missing)]:
        units[i] += direction
    return [unit / scale for unit in units]


def plural(count: int, noun: str, many: str = "") -> str:
    """ "1 sentence", "1,200 sentences"."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"
