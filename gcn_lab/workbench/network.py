"""A small graph whose edges may have directions, and the text that stands for it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from gcn_core.errors import GraphError
from gcn_core.graph import Graph
from gcn_core.passing import Edges
from gcn_core.readers.notation.matrices import PLAIN
from gcn_lab.workbench.settings import MOST_NODES
from gcn_lab.workbench.surds import ONE, ZERO, Surd
from gcn_lab.workbench.typed import NAME, read_matrix, read_number

LONGEST_NAME = 24
_LATIN = re.compile("[\0-\u024f\u1e00-\u1eff]*")
_LINK = r"<-?>|↔|-{0,2}>|→|<-{0,2}|←|--?"
_ITEM = re.compile(r'(?:"[^"\n]*"|[^,;\n])+')
_CHAIN = re.compile(rf"((?:{NAME})(?: *(?:{_LINK}) *(?:{NAME}))*)(?: *:([^:]+))?")
_PAIR = re.compile(r"\( *'?(\w+)'? *, *'?(\w+)'? *\)")
_ONLY_NUMBERS = re.compile(
    r"(?:np|torch|tensor|array|[bp]?matrix|begin|end|[\d\s.,;/√&\\()\[\]{}$])++"
)


@dataclass(frozen=True, eq=False)
class Network:
    names: tuple[str, ...]
    arcs: Mapping[tuple[int, int], Surd]  # the weight of the arrow from one node to another

    @property
    def is_directed(self) -> bool:
        return any(self.arcs.get((j, i)) != weight for (i, j), weight in self.arcs.items())

    @cached_property
    def edges(self) -> Edges:
        """Messages travel along the arrows."""
        senders, receivers = torch.tensor(list(self.arcs), dtype=torch.long).reshape(-1, 2).T
        weights = torch.tensor([float(w) for w in self.arcs.values()], dtype=torch.float64)
        return Edges.directed(senders, receivers, len(self.names), weights)

    def travelled(self, way: str) -> Network:
        """With an arrow for each way that a message goes."""
        back = {(j, i): weight for (i, j), weight in self.arcs.items()}
        both = back | {arc: max(w, back.get(arc, w)) for arc, w in self.arcs.items()}
        return Network(self.names, {"along": self.arcs, "against": back, "both": both}[way])

    def renumbered(self, order: Sequence[int]) -> Network:
        arcs = {(order.index(i), order.index(j)): w for (i, j), w in self.arcs.items()}
        return Network(tuple(self.names[old] for old in order), arcs)


def read_network(text: str, notes: object = None) -> Network:
    """Edges such as `A-B, B>C: 2, D`, a list of pairs, or an adjacency matrix."""
    text = text.translate(PLAIN).replace("\t", " ").strip()
    if "(" in text and not _PAIR.sub("", text).strip("[]{}, \n"):
        text = ",".join(f"{a}-{b}" for a, b in _PAIR.findall(text))
    elif _ONLY_NUMBERS.fullmatch(text) and re.search(r"\d", text):
        return _from_matrix(text)
    chains = [_chain(item.strip()) for item in _ITEM.findall(text) if item.strip()]
    names = _in_order(list(dict.fromkeys(name for nodes, _, _ in chains for name in nodes)))
    check_nodes(len(names))
    arcs: dict[tuple[int, int], Surd] = {}
    for nodes, links, weight in chains:
        for arc in _arcs([names.index(name) for name in nodes], links):
            arcs[arc] = max(weight, arcs.get(arc, weight))
    return _checked(names, arcs)


def _chain(item: str) -> tuple[list[str], list[str], Surd]:
    if not (match := _CHAIN.fullmatch(item)):
        raise GraphError(
            "“{item}” is not an edge. Write A-B, or A>B for an arrow, with commas between edges.",
            item=item[:40],
        )
    words = re.findall(f"{_LINK}|{NAME}", match[1])
    names = [word.strip('"') for word in words[::2]]
    if max(map(len, names)) > LONGEST_NAME:
        raise GraphError("A name may have up to {count} letters here.", count=LONGEST_NAME)
    return names, words[1::2], read_number(match[2]) if match[2] else ONE


def _arcs(nodes: list[int], links: list[str]) -> Iterator[tuple[int, int]]:
    for i, j, link in zip(nodes, nodes[1:], links, strict=False):
        forward, backward = link[-1] in ">→", link[0] in "<←"
        if forward or not backward:
            yield i, j
        if backward or not forward:
            yield j, i


def _in_order(names: Sequence[str]) -> tuple[str, ...]:
    """C2 comes before C10. Other scripts stay as typed, since sorting would reverse 甲乙丙丁."""
    parts = {name: re.split(r"(\d+)", unicodedata.normalize("NFKC", name)) for name in names}
    typed = [part for name in names for part in parts[name]]

    def rank(part: str) -> tuple[int, str]:
        if not _LATIN.fullmatch(part):
            return 1 + typed.index(part), ""
        return 0, part.zfill(LONGEST_NAME) if part.isdigit() else part

    return tuple(sorted(names, key=lambda name: (list(map(rank, parts[name])), name)))


def _from_matrix(text: str) -> Network:
    """A 1 in row i and column j is an arrow from i to j, as in networkx."""
    A = read_matrix(text)
    if len(A) != A.shape[1]:
        raise GraphError(
            "Numbers alone are read as an adjacency matrix, which must be square. "
            "This one is {rows}×{columns}. Write edges as 1-2, 2-3.",
            rows=len(A),
            columns=A.shape[1],
        )
    check_nodes(len(A))
    return _checked([str(i) for i in range(len(A))], {(i, j): w for (i, j), w in np.ndenumerate(A)})


def check_nodes(count: int) -> None:
    if not 0 < count <= MOST_NODES:
        raise GraphError(
            "The workbench takes 1 to {most} nodes, but this graph has {count}.",
            most=MOST_NODES,
            count=count,
        )


def _checked(names: Sequence[str], arcs: Mapping[tuple[int, int], Surd]) -> Network:
    if any(weight < ZERO for weight in arcs.values()):
        raise GraphError("An edge’s weight cannot be negative.")
    return Network(tuple(names), {arc: weight for arc, weight in arcs.items() if weight})


def quoted(name: str) -> str:
    plain = name.translate(PLAIN).replace('"', "'").replace("\n", " ")
    return plain if re.fullmatch(NAME, plain) else f'"{plain}"'


def graph_text(graph: Graph) -> str:
    """What `read_network` reads as this graph."""
    names, joined = [quoted(name) for name in graph.labels], graph.edges.flatten().tolist()
    edges = [
        f"{names[i]}-{names[j]}{f': {weight:.15g}' * (weight != 1)}"
        for (i, j), weight in zip(graph.edges.tolist(), graph.weights.tolist(), strict=True)
    ]
    lone = [name for i, name in enumerate(names) if i not in joined]
    return ", ".join(edges + [f'"{name}"' if name[0].isdigit() else name for name in lone])
