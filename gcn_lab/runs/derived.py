"""A cache of results that goes when the graph they came from goes, bounded in bytes."""

import threading
from collections.abc import Callable, Hashable, MutableMapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache
from torch import Tensor

from gcn_core.examples.example import Example

BYTES_AN_OBJECT = 500  # roughly what Python and torch spend around each value
MOST_PRIVATE_BYTES = 20 * 2**20


def _size(value: Any) -> int:
    if isinstance(value, int | float):
        return 50
    if isinstance(value, Tensor):
        return BYTES_AN_OBJECT + (3 * value.values().nbytes if value.is_sparse else value.nbytes)
    if is_dataclass(value):
        return sum(_size(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, dict):
        return _size(list(value.values()))
    if isinstance(value, list | tuple):
        return BYTES_AN_OBJECT + sum(map(_size, value))
    return len(value) + 50 if isinstance(value, str | bytes) else 50


SHELVES: dict[str, Callable[[], MutableMapping[Hashable, Any]]] = {
    "runs": lambda: LRUCache(MOST_PRIVATE_BYTES, getsizeof=_size),
    "facts": lambda: LRUCache(12 * 2**20, getsizeof=_size),  # out of reach of a class's many seeds
    "latest": lambda: LRUCache(2),  # for results so bulky that they would oust many others
    "lasting": dict,
}

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner")
Result = TypeVar("Result")
_lock = threading.Lock()
_public_runs: MutableMapping[Hashable, Any] = LRUCache(64 * 2**20, getsizeof=_size)


def public(example: Example) -> Example:
    """Graphs that everybody can open never go, so their runs share one shelf."""
    example.derived["runs"] = _public_runs
    return example


def private(example: Example, most_bytes: int) -> None:
    """A student's graph keeps its runs to itself, so that they go with it."""
    example.derived["runs"] = LRUCache(min(most_bytes, MOST_PRIVATE_BYTES), getsizeof=_size)


def derived(compute: Callable[Arguments, Result], shelf: str = "") -> Callable[Arguments, Result]:
    """Cache a function whose first argument is an Example (a fact), or has an `.example` (a run).

    Visitors share the results, so these must not be changed or hold translated text.
    """

    @wraps(compute)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        example = cast("Example", getattr(args[0], "example", args[0]))
        key: Hashable = (compute, args, tuple(kwargs.items()))
        name = shelf or ("facts" if example is args[0] else "runs")
        with _lock:
            if name not in example.derived:
                example.derived[name] = SHELVES[name]()
            cache = example.derived[name]
            with suppress(KeyError):
                return cast("Result", cache[key])
        result = compute(*args, **kwargs)
        with _lock, suppress(ValueError):  # larger than the whole shelf
            cache[key] = result
        return result

    return cached


def lasting(compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a fact that takes seconds, and has few forms. It is kept as long as its graph."""
    return derived(compute, "lasting")


def derived_from(
    essence: Callable[[Any], Any], shelf: str = ""
) -> Callable[[Callable[[Owner], Result]], Callable[[Owner], Result]]:
    """Cache a method under `essence(self)`, which leaves out what its result does not depend on."""

    def decorate(compute: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
        cached = derived(compute, shelf)
        return wraps(compute)(lambda owner: cached(essence(owner)))

    return decorate
