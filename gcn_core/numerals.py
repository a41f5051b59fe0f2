"""One number as people type it: 0.41, 0,41, 1/6, 1+√2, sqrt(6), 2^-3, 40%, or in full-width forms.

The text is parsed, and never evaluated. It is arithmetic, so the date 2020-01-02 is 2017: a
caller that is not sure to hold a number should not ask.
"""

import math
import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gcn_core.errors import N_, GraphError

LONGEST = 80  # characters
TOO_LONG = N_("That is too long. Type one number, such as 0.41 or 1/√6.")
UNREADABLE = N_("That could not be read. Type a number, such as 0.41, 1/6 or 1/√6.")
TOO_GREAT = N_("That number is far too large.")
AMBIGUOUS = N_(
    "That could mean two numbers. Write 1.234 or 1234 for 1,234, and 1/(2√3) or √3/2 for 1/2√3."
)

_SIGNS = str.maketrans("−–—×·÷⁄。、[]{}", "---**//.,()()")
_SPELLINGS = [
    (r"(?:\\|(?:np|numpy|math)\.)?sqrt|根[号號]", "√"),
    (r"\\[dt]?frac", "⅟"),
    (r"\\(?:cdot|times)", "*"),
    (r"\*\*", "^"),
    (r"^\s*[=≈]+", ""),
]
_TWO_WAYS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)|/\s*[\d.,]+\s*[√(]")
_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\S")


@dataclass(frozen=True)
class Arithmetic:
    """How to make one kind of number, which has + − * / of its own."""

    decimal: Callable[[str], Any]
    root: Callable[[Any], Any]
    power: Callable[[Any, Any], Any]


FLOATS = Arithmetic(float, math.sqrt, math.pow)


def read_number(typed: str, largest: float = sys.float_info.max, guess: bool = False) -> float:
    """A finite number, or a GraphError with the cause.

    1,414 and 1/2√3 can each mean two things. With `guess`, they are 1.414 and 1/(2√3).
    """
    if len(typed) > LONGEST:
        raise GraphError(TOO_LONG)
    try:
        value: float = worked_out(typed, FLOATS)
    except OverflowError:
        value = math.inf
    except (ValueError, ZeroDivisionError) as error:
        raise GraphError(UNREADABLE) from error
    if not guess and _TWO_WAYS.search(_plain(typed)):
        raise GraphError(AMBIGUOUS)
    if not abs(value) <= largest:
        raise GraphError(TOO_GREAT)
    return value


def worked_out(typed: str, arithmetic: Arithmetic) -> Any:
    """What `read_number` has accepted, in another kind of number."""
    return _Parser(_TOKEN.findall(_plain(typed).replace(",", ".")), arithmetic).whole()


def _plain(typed: str) -> str:
    # Unicode's own plain forms would make 104 of 10⁴, and 11/2 of 1½.
    text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", typed)
    text = re.sub("([0-9０-９]*)([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    for spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text)
    return text


class _Parser:
    """Recursive descent, one method for each level of precedence."""

    def __init__(self, tokens: list[str], arithmetic: Arithmetic) -> None:
        self.waiting, self.arithmetic = tokens[::-1], arithmetic

    def whole(self) -> Any:
        value = self.sum()
        if self.waiting:
            raise ValueError(self.waiting[-1])
        return value

    def take(self, *wanted: str) -> str | None:
        return self.waiting.pop() if self.waiting and self.waiting[-1] in wanted else None

    def sum(self) -> Any:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> Any:
        value = self.signed()
        while sign := self.take("*", "/"):
            value = value * self.signed() if sign == "*" else value / self.signed()
        return value

    def signed(self) -> Any:
        if sign := self.take("+", "-"):
            return self.signed() if sign == "+" else -self.signed()
        value = self.power()
        while self.waiting and self.waiting[-1] in ("√", "("):
            value *= self.power()  # so 1/2√3 is 1/(2√3), as it is meant on paper
        return value / self.arithmetic.decimal("100") if self.take("%") else value

    def power(self) -> Any:
        base = self.atom()
        return self.arithmetic.power(base, self.signed()) if self.take("^") else base

    def atom(self) -> Any:
        if self.take("√"):
            return self.arithmetic.root(self.atom())
        if self.take("⅟"):  # LaTeX's fraction
            return self.atom() / self.atom()
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise ValueError("(")
            return value
        return self.arithmetic.decimal(self.waiting.pop() if self.waiting else "")
