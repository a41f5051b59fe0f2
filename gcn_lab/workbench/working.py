"""An entry's arithmetic. A layer's own update, run on a `Sheet`, writes down what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from sympy import Add, Expr, Integer, Rational

from gcn_lab.workbench.activations import SIGMAS, Sigma
from gcn_lab.workbench.exact import manageable

ZERO = Integer(0)
PLUS, TIMES = " + ", "·"


class Entry:
    """A number, and how it comes from others. `form` joins its parts, or has a {0} for each.

    An entry that is put in a table gets a `cell`, and its `value` from the core.
    """

    cell = ""
    value = 0.0

    def __init__(
        self, form: str, parts: Sequence[Entry], work_out: Callable[[], Expr | None]
    ) -> None:
        self.form, self.parts, self._work_out = form, parts, work_out

    @cached_property
    def exact(self) -> Expr | None:
        number = self._work_out()
        return number if number is None else manageable(number)

    def __add__(self, other: Any) -> Entry:
        return NotImplemented if isinstance(other, np.ndarray) else total([self, _entry(other)])

    def __radd__(self, other: int) -> Entry:
        return total([given(other), self])

    def __mul__(self, other: Any) -> Entry:
        return NotImplemented if isinstance(other, np.ndarray) else product(self, _entry(other))

    def __rmul__(self, other: int) -> Entry:
        return self if other == 1 else product(given(other), self)

    def written(self, spell: Callable[[Entry], str]) -> str:
        """Its arithmetic, down to numbers that are typed or stand in a table."""
        texts = [part.written(spell) if part._is_inner else spell(part) for part in self.parts]
        if self.form == PLUS:
            signed = [
                f" − {t[1:]}" if t[0] == "−" and " " not in t else f" + {t}" for t in texts[1:]
            ]
            return texts[0] + "".join(signed).replace("+ −", "− ")
        if self.form == TIMES:
            return TIMES.join(map(bracketed, texts))
        return self.form.format(*(map(bracketed, texts) if "/" in self.form else texts))

    def sources(self) -> Iterator[str]:
        for part in self.parts:
            yield from part.sources() if part._is_inner else [part.cell] * bool(part.cell)

    @property
    def _is_inner(self) -> bool:
        return bool(self.parts) and not self.cell


def bracketed(text: str) -> str:
    is_call = text[0].isalpha() and text.index(")") == len(text) - 1
    return f"({text})" if not is_call and any(sign in text for sign in " /−") else text


def given(number: Expr | int) -> Entry:
    entry = Entry("", (), lambda: Integer(number) if isinstance(number, int) else number)
    entry.value = float(number)
    return entry


def _entry(value: Entry | int) -> Entry:
    return value if isinstance(value, Entry) else given(value)


def derived(form: str, parts: Sequence[Entry], formula: Callable[..., Expr | None]) -> Entry:
    """It is exact if all its parts are."""

    def work_out() -> Expr | None:
        return None if any(p.exact is None for p in parts) else formula(*(p.exact for p in parts))

    return Entry(form, parts, work_out)


def total(parts: Sequence[Entry]) -> Entry:
    return derived(PLUS, parts, Add) if parts else given(0)


@lru_cache(maxsize=4096)
def _multiplied(a: Expr, b: Expr) -> Expr:
    return Add(*(x * y for x in Add.make_args(a) for y in Add.make_args(b)))


def product(a: Entry, b: Entry) -> Entry:
    def work_out() -> Expr | None:
        if a.exact is ZERO or b.exact is ZERO:
            return ZERO
        return None if a.exact is None or b.exact is None else _multiplied(a.exact, b.exact)

    return Entry(TIMES, (a, b), work_out)


def dot(left: Iterable[Entry], right: Iterable[Entry]) -> Entry:
    return total([product(a, b) for a, b in zip(left, right, strict=True)])


def largest(parts: Sequence[Entry]) -> Entry:
    if not parts:
        return given(0)
    form = f"max({', '.join(['{}'] * len(parts))})"
    return Entry(form, parts, lambda: max(parts, key=lambda part: part.value).exact)


def mean(parts: Sequence[Entry]) -> Entry:
    return derived("{}/{}", [total(parts), given(len(parts))], lambda a, n: _multiplied(a, 1 / n))


def bent(x: Entry, sigma: Sigma, sign: Callable[[], float], theta: Expr = ZERO) -> Entry:
    """σ(x). `sign` is that of x − θ, as the core found it."""

    def work_out() -> Expr | None:
        if sigma.keeps_positive and sign() > 0:
            return x.exact
        known = sigma.at_sign.get(int(sign()))
        return None if known is None else Rational(known)

    return Entry(sigma.written, (x, given(theta)), work_out)


class Sheet(np.ndarray[Any, np.dtype[Any]]):
    """A matrix of entries, with the few operations that the core's updates use."""

    def __matmul__(self, other: Any) -> Sheet:
        return sheet([[dot(row, column) for column in other.T] for row in self])

    def relu(self) -> Sheet:
        return self.each(lambda x: bent(x, SIGMAS["relu"], lambda: np.sign(x.value)))

    def each(self, function: Callable[[Any], Any]) -> Sheet:
        return sheet(np.frompyfunc(function, 1, 1)(self))


def sheet(entries: Any) -> Sheet:
    return np.array(entries, dtype=object).view(Sheet)
