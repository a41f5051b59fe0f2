"""Of all the ways to read a text, the one that throws away least, and any that come close."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gcn_core.errors import GraphError
from gcn_core.readers.cells import is_number, is_whole, value_of
from gcn_core.readers.loaded import Listing, NamedEdge, Note, Rival
from gcn_core.readers.table import Table

CLOSE = 1  # a reading that costs less than this much more is a tie
MOST_RIVALS = 3
_MARK = re.compile(
    r'-[->]|[→←↔=\\"]|\w[<>]\w|^[-–—<>]+$|[:：](\S* |$)|[,，]$|\(\d[\d.]*\)$|^[(\[{][^)\]}]*$'
    r"|^(\d\d?-\d\d?|[^\W\d]\d{0,2}-[^\W\d]\d{0,2})([-:]|$)"  # 1-2 and A-B, unlike P-1
)
_DASH = re.compile(r"\w ?[-–—−－~～到<>＜＞]+ ?\w")


@dataclass(frozen=True)
class Reading:
    """One way to read a table. It is judged by its first rows, and only the best is read whole."""

    table: Table
    read: Callable[[Table], Listing]
    if_close: Note  # what to say if it loses narrowly
    names: Sequence[str]
    dropped: float  # what it has no place for: about 1 for each column, stray cell or wasted edge


def cost(reading: Reading) -> float:
    """What is thrown away, and what is taken for a name though it does not look like one."""
    names = {name[:200] for name in reading.names if name} - reading.table.quoted
    numbers = set(filter(is_number, names))
    marked = any(map(_MARK.search, names))
    dashed = any(map(_DASH.search, names - numbers))
    measured = any(not is_whole(name.lstrip("-")[:15]) for name in numbers)
    mixed = bool(numbers and names - numbers)
    return reading.table.doubt + reading.dropped + 2 * marked + dashed + measured + mixed / 2


def wasted(edges: Sequence[Sequence[str]]) -> float:
    """Loops, repeats and weights of 0. Real lists have many, so only the first few count."""
    pairs = [(source, target) for source, target, *_ in edges]
    loops = sum(source == target for source, target in pairs)
    zeros = sum(value_of(edge[2]) == 0 for edge in edges if edge[2:])
    return min(3, loops + len(pairs) - len(set(pairs)) + zeros / 2)


def best_of(readings: Iterable[Reading]) -> Listing:
    """Of readings that cost the same, the first. A tie is one that gives another graph."""
    ranked = sorted(((cost(reading), reading) for reading in readings), key=lambda pair: pair[0])
    least, best = ranked[0]
    close = [reading for price, reading in ranked if price < least + CLOSE]
    rivals: list[Rival] = []
    graphs = []
    for reading in close if len(close) > 1 else []:
        with suppress(GraphError):
            sample = reading.read(reading.table.sample())
            edges = _edges(sample)
            graph = (set(sample.names), set(edges))
            if graph not in graphs and all(weight > 0 for _, _, weight in edges):
                graphs.append(graph)
                if reading is not best:
                    rivals.append(
                        Rival(_note(reading, best), _told(sample, reading).understood, edges)
                    )
    return replace(_told(best.read(best.table), best), rivals=tuple(rivals[:MOST_RIVALS]))


def _edges(listing: Listing) -> tuple[NamedEdge, ...]:
    """Each once, whichever way it runs."""
    given = [(i, j, value_of(weight)) for i, j, weight, _ in listing.edges]
    names = list(listing.names)
    ends = ((sorted([names[i], names[j]]), weight) for i, j, weight in given if weight)
    return tuple(dict.fromkeys((one, other, weight) for (one, other), weight in ends))


def _told(listing: Listing, reading: Reading) -> Listing:
    understood = replace(listing.understood, notation=reading.table.notation)
    return replace(listing, understood=understood)


def _note(rival: Reading, best: Reading) -> Note:
    other = rival.table.if_close
    return other if other and other != best.table.if_close else rival.if_close
