"""A figure's index: which states were built, and in which packs they lie.

It is fetched before the first picture, so it is small. A state is one number, whose digits say
which value each setting has. assets/web/source/states.js reads it.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise

from gcn_lab.publish.folder import packed
from gcn_lab.publish.stand_ins import FIGURES
from gcn_lab.state.kinds import Spec, as_link
from gcn_lab.state.language import _, current_language
from gcn_lab.state.link import Link

Placed = list[tuple[Link, Sequence[int]]]  # states, each with what `Packer.add` returned
LARGEST_CODE = 2**53  # that JavaScript counts exactly


def _steps(numbers: Sequence[int]) -> list[int]:
    """Differences repeat, and so compress far better than the numbers."""
    return [after - before for before, after in pairwise([0, *numbers])]


def _code(state: Link, values: Mapping[str, Sequence[str]]) -> int:
    code = 0
    for name, texts in values.items():
        code = code * len(texts) + texts.index(state.get(name, texts[0]))
    if code >= LARGEST_CODE:
        raise ValueError(f"A figure has too many settings to number its state {state}.")
    return code


def _group(placed: Placed, values: Mapping[str, Sequence[str]]) -> Spec:
    lists: dict[tuple[int, ...], int] = {}
    needs = [lists.setdefault((pack, *more), len(lists)) for _state, (pack, _at, *more) in placed]
    return {
        "codes": _steps([_code(state, values) for state, _place in placed]),
        "pieces": _steps([place[1] for _state, place in placed]),
        "needs": _steps(needs),
        "packs": list(lists),
    }


def index_of(name: str, languages: Sequence[str], groups: Mapping[str, Placed]) -> bytes:
    page, figure = FIGURES[name]
    defaults, labels = as_link(page.defaults_for(figure)), {}
    states = [state for placed in groups.values() for state, _place in placed]
    values = {
        s.name: list(dict.fromkeys(one.get(s.name, defaults[s.name]) for one in [{}, *states]))
        for s in (*figure.reads, *figure.slides)
    }
    for language in languages:
        current_language.set(language)
        labels[language] = {s.name: _(s.label) for s in (*figure.reads, *figure.slides)}
    index = {
        "values": list(values.items()),
        "slides": [setting.name for setting in figure.slides],
        "conditions": figure.conditions(),
        "labels": labels,
        "groups": {group: _group(placed, values) for group, placed in groups.items()},
    }
    return packed(json.dumps(index, ensure_ascii=False, separators=(",", ":")).encode())
