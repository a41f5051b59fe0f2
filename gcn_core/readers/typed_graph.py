"""A small graph just as it was typed: with its directions, loops and exact weights."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat

from gcn_core.errors import GraphError
from gcn_core.readers import read_graph
from gcn_core.readers.foreign import refuse_foreign
from gcn_core.readers.layouts import read_tables, read_text
from gcn_core.readers.loaded import Listing, Note, Options, unless_zero
from gcn_core.readers.matrix import SQUARE
from gcn_core.readers.notation import leftover_notes
from gcn_core.readers.notation.links import linked_tables
from gcn_core.readers.spelling import composed, name_notes
from gcn_core.readers.structured import STRUCTURED
from gcn_core.readers.text import CONTROL_CHARACTER, plain_lines

Arc = tuple[int, int, str]  # the sender, the receiver, and the weight, such as 1, 0.5 or 1/3

_FULL_WIDTH = {0xFF01 + i: 0x21 + i for i in range(94)}
_DIRECTED = re.compile(r"DiGraph|\bdigraph\(|(?<!\w)[<⟨〈]\w+, ?\w+[>⟩〉]")
_NAME = r'(?:"[^"\n]++"|(?!\d++[eE]-\d)[\w.]++)'
_CHAIN = rf"{_NAME}(?: *+[->] *+{_NAME})++(?: *+:[^,;:\n]++(?:,\d++(?= *+[,;\n]|$))?)?"
_ONE_LINE = rf"(?:(?:{_CHAIN}|{_NAME}) *+(?:[,;] *+|\Z))++"
_LINES = rf"(?:(?:(?:{_CHAIN} *+[,;]? *+)++|{_NAME} *+[,;]?)(?:\n\s*+|\Z))++"
_CHAINS = re.compile(rf"(?=(?s:.*)[->])(?:{_ONE_LINE}|{_LINES})")
_LONE_NAMES = re.compile(rf"(?!\d){_NAME}(?:, {_NAME})++")


@dataclass(frozen=True)
class TypedGraph:
    """An edge with no arrow gives an arc each way. Of repeated arcs, keep the largest."""

    names: tuple[str, ...]  # in the order in which they were typed
    arcs: tuple[Arc, ...]  # the caller judges the weights, which may be 0, negative or no number
    notes: tuple[Note, ...]  # repeated edges, whatever was skipped, and any other likely reading


def read_typed_graph(text: str) -> TypedGraph:
    """Read any notation that `read_graph` reads. Bad input raises `GraphError`."""
    text = composed(plain_lines(CONTROL_CHARACTER.sub(" ", text).translate(_FULL_WIDTH)))
    data = text.encode("utf-8-sig", "replace")
    refuse_foreign(data)
    if any(entry.recognises(text) for entry in STRUCTURED.values()):
        return _from_file(data)
    listing = _listing(text)
    edges = [(i, j, str(weight)) for i, j, weight, _ in listing.edges]
    if not listing.names:
        raise GraphError("The graph has no nodes.")
    form, pairs = listing.understood.format, {(i, j) for i, j, _ in edges if i != j}
    # Lists of neighbours that name some edge at both its ends would do so for every two-way edge.
    listed_twice = form == "neighbours" and any((j, i) in pairs for i, j in pairs)
    directed = form == "matrix" or listed_twice or bool(_DIRECTED.search(text))
    arcs: list[Arc] = []
    for (i, j, weight), one_way in zip(edges, listing.one_way or repeat(False), strict=False):
        arcs += (
            [(i, j, weight)] if directed or one_way or i == j else [(i, j, weight), (j, i, weight)]
        )
    counts = Counter((i, j) for i, j, _ in arcs)
    repeats = {frozenset(pair): count - 1 for pair, count in counts.items() if count > 1}
    merged = Note(
        "Repeated edges merged, keeping the largest weight: {count}.", count=sum(repeats.values())
    )
    notes = [*leftover_notes(listing, text), *listing.all_notes(), *name_notes(listing.names)]
    notes += unless_zero(merged)
    return TypedGraph(tuple(listing.names), tuple(arcs), tuple(n for n in notes if n != SQUARE))


def _listing(text: str) -> Listing:
    """Links rely on A-B, B>C: 2, D, so that notation wins wherever it fits the whole text."""
    if _LONE_NAMES.fullmatch(text.strip()):
        text = "\n".join(re.findall(_NAME, text))
    tables = linked_tables(text) if _CHAINS.fullmatch(text.strip()) else ()
    chains = [t for t in tables if t.notation in ("arrows and nodes", "dashes and nodes")][-1:]
    if not chains:
        return read_text(text, Options())
    with suppress(GraphError):
        if (ranked := read_text(text, Options())).understood.notation == chains[0].notation:
            return ranked  # which knows of any tie
    return read_tables(chains, Options())


def _from_file(data: bytes) -> TypedGraph:
    """Formats such as DOT lose their directions and loops, and the notes say so."""
    loaded = read_graph(data)
    edges = zip(loaded.graph.edges.tolist(), loaded.graph.weights.tolist(), strict=True)
    arcs = [(u, v, f"{weight:.15g}") for (i, j), weight in edges for u, v in ((i, j), (j, i))]
    return TypedGraph(loaded.graph.labels, tuple(arcs), loaded.notes)
