"""Which mark separates the cells of a text table."""

import re
from collections import Counter
from collections.abc import Sequence

from gcn_core.readers.loaded import Note

# In order of preference: the later a mark, the likelier it is to be part of a name or a number.
MARKS = ("\t", ";", ",", "|", "，", "；", "、")
SPACES = " "
NARROW = {"，": ",", "；": ";"}  # a Chinese keyboard gives both, often in one file

_QUOTED = re.compile(r'(?<![^\s,;|，；、])"(?:[^"]|"")*+"')
_SPACED_DECIMALS = re.compile(r"((\d+,\d+|[^\s,;|]+) +){2}(-?\d+(,\d+)?\s*+)++")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


def find_separator(sample: Sequence[str]) -> tuple[str, str | None]:
    """The mark that cuts most lines into equally many cells, and any that does as well."""
    lines = [
        line.replace(",", ".") if _SPACED_DECIMALS.fullmatch(line) else line
        for line in re.split("[\r\n]+", _QUOTED.sub("x", "".join(sample)))
        if line.strip()
    ]
    scores = {mark: _agreement(lines, mark) for mark in MARKS}
    best = max(MARKS, key=scores.__getitem__)
    if not scores[best]:
        return SPACES, None
    marked = [_cuts(line, best) > 0 for line in lines]
    top = marked.index(True)
    while top and _fits(lines[top - 1], lines[top:]):
        top -= 1
    body = lines[top:]
    spaced = sum(_cuts(line, SPACES) > 0 and not _cuts(line, best) for line in body)
    if best == "\t" and all(re.fullmatch(r"\d+ [\d.\s]+", line) for line in body):
        return SPACES, None
    if spaced > sum(marked) or (best == "\t" and _agreement(body, SPACES) > scores[best]):
        return SPACES, best
    undecimal = [_DECIMAL_COMMA.sub(".", line) for line in lines]
    for other in MARKS:
        related = best in (other, NARROW.get(other)) or other == NARROW.get(best)
        if not related and _agreement(undecimal, other) == scores[best]:
            return best, other
    return best, None


def _fits(line: str, below: Sequence[str]) -> bool:
    """Whether a line that lacks the mark is a row all the same, and not a title."""
    words = line.split()
    return any(len(words) == len(row) and set(words) & set(row) for row in map(str.split, below))


def _cuts(line: str, mark: str) -> int:
    if mark == SPACES:
        return len(line.split()) - 1
    if mark == "\t" and "\t" not in line.strip():  # indented or padded, not separated
        return 0
    return line.count(mark) + (line.count(NARROW[mark]) if mark in NARROW else 0)


def _agreement(lines: Sequence[str], mark: str) -> int:
    """Lines that the mark cuts, and once more those that it cuts in the commonest way."""
    counts = Counter(cuts for line in lines if (cuts := _cuts(line, mark)))
    return counts.total() + max(counts.values(), default=0)


def doubted(used: str, other: str) -> Note:
    shown = {"\t": "⇥", SPACES: "␣"}
    return Note(
        "Cells were split at “{used}”, but “{other}” could also be the separator.",
        used=shown.get(used, used),
        other=shown.get(other, other),
    )
