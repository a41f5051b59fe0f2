"""How numbers are written: exactly, as they are worked by hand, or else as decimals."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from gcn_lab.workbench.surds import Surd

MOST_TERMS, MOST_DIGITS = 4, 12  # past these, a number is carried on as a decimal
LONGEST_IN_TABLE, LONGEST_IN_WORKING = 16, 44  # characters
PLACES = 4
_UNWIELDY = re.compile(r"\d{4}(?:√\d+)?/√?\d{4}")  # as the fractions of measured numbers are


def is_manageable(number: Surd) -> bool:
    return len(number.terms) <= MOST_TERMS and all(
        max(abs(factor.numerator), factor.denominator, root) < 10**MOST_DIGITS
        for root, factor in number.terms
    )


def _term(factor: Fraction, root: int) -> str:
    """As it is worked by hand: 1/√6, and not √6/6."""
    top, bottom = abs(factor).as_integer_ratio()
    if root > 1 and bottom > 1 and top * root % bottom == 0:
        return f"{top * root // bottom}/√{root}"
    if root > 1 and top == 1 and bottom % root == 0 and bottom**2 < 100 * root:
        return f"1/√{bottom**2 // root}"
    if root == 1 and bottom > 16 and bottom % 5 == 0 and 10**MOST_DIGITS % bottom == 0:
        return f"{Decimal(top) / bottom:f}"  # 0.37 is exact too, and shorter than 37/100
    above = str(top) if root == 1 else f"{top if top > 1 else ''}√{root}"
    return above if bottom == 1 else f"{above}/{bottom}"


def exact_text(number: Surd) -> str:
    terms = sorted(number.terms, key=lambda term: term[1] < 0)
    text = "".join(f" {'−' if factor < 0 else '+'} {_term(factor, root)}" for root, factor in terms)
    return f"−{text[3:]}" if text.startswith(" −") else text[3:] or "0"


def readable(number: Surd, longest: int = LONGEST_IN_TABLE) -> str | None:
    """The exact form, if a reader is better off with it than with a decimal."""
    text = exact_text(number)
    return text if len(text) <= longest and not _UNWIELDY.search(text) else None


def typed_text(number: Surd) -> str:
    return readable(number) or decimal(float(number))


@lru_cache(maxsize=4096)
def decimal(value: float) -> str:
    if value and not 10**-3 <= abs(value) < 10**9:
        digits, power = f"{value:.{PLACES - 1}e}".split("e")
        return f"{digits.rstrip('0').rstrip('.')}e{int(power)}".replace("-", "−")
    text = f"{value + 0.0:.{PLACES}f}"
    is_rounded = abs(float(text) - value) > 1e-14 * abs(value)  # then its zeros are digits
    return (text if is_rounded else text.rstrip("0").rstrip(".")).replace("-", "−")


def as_latex(text: str) -> str:
    """Of a number that `exact_text` or `decimal` wrote."""
    text = re.sub(r"([\d√]+)/([\d√]+)", r"\\frac{\1}{\2}", text.replace("−", "-"))
    return re.sub(r"e(-?\d+)", r" \\times 10^{\1}", re.sub(r"√(\d+)", r"\\sqrt{\1}", text))
