"""Graphviz's DOT, read in one pass by the grammar at graphviz.org/doc/info/lang.html."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from gcn_core.errors import GraphError
from gcn_core.readers.attributes import LONGEST, USED, Member, from_members
from gcn_core.readers.guards import check_listed, check_parts, cut_off, malformed, too_intricate
from gcn_core.readers.loaded import Loaded, check_size

DEEPEST = 30  # levels of braces
_KEYWORDS = frozenset(["strict", "graph", "digraph", "subgraph", "node", "edge"])
_TOKEN = re.compile(
    r"(?:\s++|(?://|#)[^\n]*+|/\*.*?\*/)*+"
    r'(?:"(?P<quoted>(?:[^"\\]++|\\.)*+)"'
    r"|(?P<bare>-?+[\d.]++[eE][-+]\d++|-?+(?:[\w.]++|[^\x00-\x7f\s])++)"
    r"|(?P<mark>--|->|/\*|.|\Z))",
    re.DOTALL,
)
_ANGLE = re.compile("[<>]")

Attributes = dict[str, str]


class Token(NamedTuple):
    kind: str  # "id", a keyword, a mark, or "" at the end
    text: str
    line: int


def read_dot(text: str) -> Loaded:
    parser = _Parser(text)
    directed = parser.graph()
    nodes = [(None, data | {"id": name}) for name, data in parser.nodes.items()]
    has_more = parser.take("strict", "graph", "digraph")
    if not has_more and parser.next.kind:
        raise parser.unexpected()
    return from_members(nodes, parser.edges, directed, 2 if has_more else 1)


def _tokens(text: str) -> Iterator[Token]:
    at, line, count = 0, 1, 0
    while found := _TOKEN.match(text, at):
        start, at, (quoted, bare, mark) = at, found.end(), found.groups()
        check_parts(count := count + 1)
        if mark in ('"', "/*"):
            raise cut_off("DOT")
        if mark == "<":
            at = _end_of_html(text, at)
            kind, value = "id", text[found.start("mark") : at]
        elif quoted is not None:
            kind, value = "id", quoted.replace('\\"', '"').replace("\\\n", "")
        elif bare:
            kind, value = bare.lower() if bare.lower() in _KEYWORDS else "id", bare
        else:
            kind = value = mark
        line += text.count("\n", start, at)
        yield Token(kind, value, line)


def _end_of_html(text: str, start: int) -> int:
    depth = 1
    for angle in _ANGLE.finditer(text, start):
        depth += 1 if angle[0] == "<" else -1
        if not depth:
            return angle.end()
    raise cut_off("DOT")


class _Parser:
    """Each rule of the grammar is a method, which notes the nodes and edges that it passes."""

    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _tokens(text)
        self.next = next(self._tokens)
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[Member] = []
        self._gathered = 0  # a node counts again in each subgraph around it

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        token, self.next = self.next, next(self._tokens)
        return token

    def need(self, *kinds: str) -> Token:
        if token := self.take(*kinds):
            return token
        raise self.unexpected()

    def unexpected(self) -> GraphError:
        if not self.next.kind:
            return cut_off("DOT")
        line = self.next.line
        return malformed("DOT", line, self._text.split("\n", line)[line - 1])

    def graph(self) -> bool:
        """Whether it is directed."""
        self.take("strict")
        kind = self.need("graph", "digraph").kind
        self.block({"node": {}, "edge": {}, "graph": {}}, depth=1)
        self.take(";")
        return kind == "digraph"

    def block(self, outer: dict[str, Attributes], depth: int) -> list[str]:
        """The nodes between two braces. Defaults that are set there end with them."""
        if depth > DEEPEST:
            raise too_intricate()
        if self.next.kind == "id":
            self.name()
        self.need("{")
        defaults, members = dict(outer), []
        while not self.take("}"):
            if keyword := self.take(*defaults):
                defaults[keyword.kind] = defaults[keyword.kind] | self.attributes()
            elif not self.take(";"):
                members += self.statement(defaults, depth)
        self._gathered += len(members)
        check_parts(self._gathered)
        return list(dict.fromkeys(members))

    def statement(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        line, is_node = self.next.line, self.next.kind == "id"
        ends = [self.end(defaults, depth)]
        while self.take("--", "->"):
            ends.append(self.end(defaults, depth))
        given = self.attributes()
        if is_node and len(ends) == 1:
            for name in ends[0]:
                self.nodes[name] |= given
        data = defaults["edge"] | given
        for sources, targets in pairwise(ends):
            check_listed(len(self.edges) + len(sources) * len(targets))
            for source, target in product(sources, targets):
                self.edges.append((line, data | {"source": source, "target": target}))
        return [name for end in ends for name in end]

    def end(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        """A subgraph, or nodes with commas between. A setting such as rankdir=LR has no nodes."""
        if self.take("subgraph") or self.next.kind == "{":
            return self.block(defaults, depth + 1)
        names: list[str] = []
        while not names or (self.take(",") and self.next.kind == "id"):
            name = self.name()
            if self.take("="):
                self.name()
                self.take(",")
                break
            while self.take(":"):  # a port
                self.name()
            names.append(name)
            if len(name) > LONGEST:
                raise malformed("DOT", self.next.line, name)
            if name not in self.nodes:
                self.nodes[name] = dict(defaults["node"])
                check_size(nodes=len(self.nodes))
        return names

    def attributes(self) -> Attributes:
        found = {}
        while self.take("["):
            while not self.take("]"):
                key = self.name().lower()
                value = self.name() if self.take("=") else ""
                self.take(",", ";")
                if key in USED:
                    found[key] = "" if value == "\\N" else value  # \N is the node's own name
        return found

    def name(self) -> str:
        parts = [self.need("id").text]
        while self.take("+"):
            parts.append(self.need("id").text)
        return "".join(parts)
