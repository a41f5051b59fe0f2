"""Numbers and matrices as students type or paste them. Patterns read them; nothing is evaluated."""

import re
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from sympy import Expr, Rational, sqrt

from gcn_core.errors import GraphError

Grid = NDArray[np.object_]  # of exact numbers

LARGEST, SMALLEST = 1e9, 1e-30
MOST_NUMBERS = 400  # the adjacency matrix of the largest graph
PLAIN = str.maketrans(
    {0xFF01 + i: 0x21 + i for i in range(94)}  # the full-width forms
    | {ord(a): ord(b) for a, b in ("−-", "–-", "—-", "、,", "\u3000 ", "\xa0 ", '“"', '”"')}
)
NAME = r'"[^"\n]+"|[^\s,;:<>→←↔"()\[\]{}-]+'
_DECIMAL = r"(?:\d{1,20}(?:\.\d{0,25})?|\.\d{1,25})(?:[eE][+-]?\d{1,2})?"
_PART = rf"(?=[\d.√])({_DECIMAL})?(?:√(\d{{1,4}}))?"
_NUMBER = re.compile(rf"([+-]?){_PART}(?:/{_PART})?", re.ASCII)
# Each way to write a thing, and the one way in which _NUMBER and the row splitter take it.
_SPELLINGS = [
    (r"\\(?:begin|end)\{\w+\}(?:\{[lcr|]+\})?|\\left|\\right|\$", ""),
    (r"\b(?:\w{1,5}\.)?(?:tensor|array|matrix)(?=\()|\bdtype=[\w.]+", ""),
    (r"[*·]?(?:\\?sqrt|√)(?:[({](\d+)[)}]|(\d+))", r"√\1\2"),
    (r"/ ?([\d.]+√)", r"/?\1"),  # 1/2√3 could mean two things, and so is refused
    (r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}", r"\1/\2"),
    (r" ?/ ?(?:\(([\d.√]+)\))?", r"/\1"),
    (r"\\\\|[\])]", "\n"),
    (r"[\[(&,]", " "),
]


def read_number(text: str) -> Expr:
    grid = read_matrix(text)
    if grid.size != 1:
        raise GraphError("This must be one number, but there are {count}.", count=grid.size)
    return grid.item()


def _number(word: str) -> Expr:
    match = _NUMBER.fullmatch(word)
    sign, top, top_root, bottom, bottom_root = match.groups() if match else [""] * 5
    if not match or not Fraction(bottom or 1) * int(bottom_root or 1):
        raise GraphError(
            "“{word}” is not a number. Write numbers as in -2, 0.5, 1/3, √2 or 1/(2√3).",
            word=word.replace("/?", "/")[:30],
        )
    number = Rational(Fraction(sign + (top or "1")) / Fraction(bottom or 1))
    if top_root or bottom_root:
        number *= sqrt(Rational(int(top_root or 1), int(bottom_root or 1)))
    if number and not SMALLEST <= abs(float(number)) <= LARGEST:
        raise GraphError(
            "{word} is too large or too small: use sizes from 1e-30 to 1e9.", word=word
        )
    return number


def read_matrix(text: str, identity: int = 0) -> Grid:
    """A line or a semicolon ends a row. Given a size for it, I or `1/2 I` is a diagonal matrix."""
    text = text.translate(PLAIN).strip()
    if identity and text.endswith("I"):
        factor = read_number(text[:-1].rstrip("*·") or "1")
        return _grid([[factor * int(i == j) for j in range(identity)] for i in range(identity)])
    for spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text)
    rows = [row for line in re.split("[;\n]", text) if (row := line.split())]
    if sum(map(len, rows)) > MOST_NUMBERS:
        raise GraphError("A box takes up to {count} numbers.", count=MOST_NUMBERS)
    return _grid([[_number(word) for word in row] for row in rows])


def _grid(rows: Sequence[Sequence[Expr]]) -> Grid:
    if not rows:
        raise GraphError("There is no number here yet.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise GraphError(
                "The rows differ in length: row 1 has {first}, and row {number} has {count}.",
                first=len(rows[0]),
                number=number,
                count=len(row),
            )
    return np.array(rows, dtype=object)


def read_features(text: str, names: Sequence[str], blank_width: int = 1) -> Grid:
    """A row for each node: in the order of `names`, or each after its node's name and a colon."""
    text = text.translate(PLAIN).strip()
    before, *named = re.split(rf"(?:^|(?<=[\s,;]))({NAME}) ?:", text)
    if named and not before.strip():
        given = [name.strip('"') for name in named[::2]]
        if sorted(given) != sorted(names):
            raise GraphError(
                "H has rows for {given}, but the nodes are {names}.",
                given=", ".join(given),
                names=", ".join(names),
            )
        rows = dict(zip(given, named[1::2], strict=True))
        return _grid([list(read_matrix(rows[name]).flat) for name in names])
    H = read_matrix(text or f"{'1 ' * blank_width};" * len(names), identity=len(names))
    if H.shape == (1, len(names)):
        return H.T
    if len(H) != len(names):
        raise GraphError(
            "H is {given}, but the graph has {nodes} nodes. Each node needs one row.",
            given=size_of(H.shape),
            nodes=len(names),
        )
    return H


def size_of(shape: Sequence[int]) -> str:
    return "×".join(map(str, (1, 1, *shape)[-2:]))
