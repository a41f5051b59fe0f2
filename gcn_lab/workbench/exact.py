"""Exact numbers, which are sums of fractions times square roots, and how they are written."""

import re
from functools import lru_cache

from sympy import Add, Expr, Rational

MOST_TERMS, MOST_DIGITS = 4, 12  # past these, a number is carried on as a decimal
LONGEST_IN_TABLE, LONGEST_IN_WORKING = 16, 44  # characters
PLACES = 4


def manageable(number: Expr) -> Expr | None:
    terms = _terms(number)
    largest = max(max(abs(factor.p), factor.q, root) for factor, root in terms)
    return number if len(terms) <= MOST_TERMS and largest < 10**MOST_DIGITS else None


def _terms(number: Expr) -> list[tuple[Rational, int]]:
    """Each fraction, and the whole number whose root it multiplies."""
    parts = (term.as_coeff_Mul() for term in Add.make_args(number))
    return [(factor, 1 if root == 1 else int(root.base)) for factor, root in parts]


def _term(factor: Rational, root: int) -> str:
    """As it is worked by hand: 1/√6, and not √6/6."""
    top, bottom = abs(factor.p), factor.q
    if root > 1 and bottom > 1 and top * root % bottom == 0:
        return f"{top * root // bottom}/√{root}"
    if root > 1 and top == 1 and bottom % root == 0 and bottom**2 < 100 * root:
        return f"1/√{bottom**2 // root}"
    if root == 1 and bottom > 16 and 10**PLACES % bottom == 0:
        return decimal(top / bottom)  # 0.37 is exact too, and shorter than 37/100
    above = str(top) if root == 1 else f"{top if top > 1 else ''}√{root}"
    return above if bottom == 1 else f"{above}/{bottom}"


@lru_cache(maxsize=4096)
def exact_text(number: Expr) -> str:
    terms = sorted(_terms(number), key=lambda term: (term[0].p < 0, term[1]))
    text = "".join(
        f" {'−' if factor.p < 0 else '+'} {_term(factor, root)}" for factor, root in terms
    )
    return text[3:] if text.startswith(" +") else f"−{text[3:]}"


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
