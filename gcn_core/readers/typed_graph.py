"""A small graph just as it was typed: with its directions, loops and exact weights."""

import re
from dataclasses import dataclass

from gcn_core.readers import read_graph
from gcn_core.readers.loaded import Note

Arc = tuple[int, int, str]  # the sender, the receiver, and the weight, such as 1, 0.5 or 1/3

_NAME = r'"[^"\n]+"|[^\s,;:<>→←↔"()\[\]{}-]+'
_LINK = r"<-?>|↔|-{0,2}>|→|<-{0,2}|←|--?"
_ITEM = re.compile(r'(?:"[^"\n]*"|:\s*\d+,\d+(?=[,;\n]|$)|[^,;\n])+')
_CHAIN = re.compile(rf"((?:{_NAME})(?: *(?:{_LINK}) *(?:{_NAME}))*)(?: *:([^:]+))?")


@dataclass(frozen=True)
class TypedGraph:
    """An edge with no arrow gives an arc each way. Of repeated arcs, keep the largest."""

    names: tuple[str, ...]  # in the order in which they were typed
    arcs: tuple[Arc, ...]  # the caller judges the weights, which may be 0, negative or no number
    notes: tuple[Note, ...]  # repeated edges, whatever was skipped, and any other likely reading


def read_typed_graph(text: str) -> TypedGraph:
    """Read any notation that `read_graph` reads. Bad input raises `GraphError`."""
    chains = [_CHAIN.fullmatch(item.strip()) for item in _ITEM.findall(text) if item.strip()]
    if not (all(chains) and re.search(_LINK, text)):
        loaded = read_graph(text.encode("utf-8-sig", "replace"))
        edges = zip(loaded.graph.edges.tolist(), loaded.graph.weights.tolist(), strict=True)
        both = [(u, v, f"{w:.15g}") for (i, j), w in edges for u, v in ((i, j), (j, i))]
        return TypedGraph(loaded.graph.labels, tuple(both), loaded.notes)
    names: dict[str, int] = {}
    arcs: list[Arc] = []
    for chain in filter(None, chains):
        words = re.findall(f"{_LINK}|{_NAME}", chain[1])
        nodes = [names.setdefault(word.strip('"'), len(names)) for word in words[::2]]
        weight = (chain[2] or "1").strip().replace(",", ".")
        for i, j, link in zip(nodes, nodes[1:], words[1::2], strict=False):
            forward, backward = link[-1] in ">→", link[0] in "<←"
            if forward or not backward:
                arcs.append((i, j, weight))
            if backward or not forward:
                arcs.append((j, i, weight))
    return TypedGraph(tuple(names), tuple(arcs), ())
