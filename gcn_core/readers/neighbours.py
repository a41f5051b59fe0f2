"""Tables that become edge lists: a node and its neighbours in each row, or PyG's two rows."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from gcn_core.errors import GraphError
from gcn_core.readers.cells import MISSING, NUMBER, counts_up, is_number, is_whole
from gcn_core.readers.edge_columns import has_headings
from gcn_core.readers.edge_list import read_pairs
from gcn_core.readers.guards import MOST_LISTED, check_listed
from gcn_core.readers.loaded import MOST_NODES, Listing, Note, Options
from gcn_core.readers.ranking import Reading, wasted
from gcn_core.readers.table import (
    OneWay,
    Row,
    Table,
    column,
    filled,
    listed,
    names_both_ends,
    width,
)

NEIGHBOURS_NOTE = Note("This was read as an adjacency list: each node, then its neighbours.")
LISTS = Note("This could also be an adjacency list: each node, then its neighbours.")
NOBODY = MISSING | {"none", "nil", "∅", "Ø", "^", "无", "無"}
_PAIR = re.compile(rf"\(([^(),]++), *+({NUMBER})\)")
_WEIGHT = re.compile(rf"(?<! ) *+(?:[:=] *+({NUMBER})|\(({NUMBER})\))")
_SPACED_WEIGHT = re.compile(rf"\b([^\W\d]++) ++({NUMBER})")
_WEIGHTED = re.compile(rf"(.+)\(({NUMBER})\)")
_QUOTED = r"""(?<!\w)(?:"([^"]*+)"|'([^']*+)')(\([^()]*+\))?"""
_ITEM = re.compile(rf"{_QUOTED}|(?!\s)([^][{{}},;，；、\t]++)")
_NODE_WORD = re.compile(r"^.*(?:node|vertex|[节節顶頂][点點]) ?(?=\d++$)", re.IGNORECASE)


def spread(rows: Sequence[Row]) -> list[Row]:
    """From a node and the text that lists its neighbours, to a cell for each: B, or B(2.5)."""
    starts = set(column(rows, 0))
    text = "\n".join("".join(cells[1:]).replace("\n", " ") for _, cells in rows)
    has_and = any("and" in name.split() for name in starts)
    text = re.sub("->|→" if has_and else "->|→| and ", "\t", text)
    if not any(map(_WEIGHT.search, starts)):  # unlike GO:1
        text = _WEIGHT.sub(r"(\1\2)", _PAIR.sub(r"\1(\2)", text))
    if not re.search(r"[^\W\d]", text):  # Vertex 0: 1, 2
        rows = [(line, [_NODE_WORD.sub("", cells[0])]) for line, cells in rows]
    if any(name in starts for name, _ in _SPACED_WEIGHT.findall(text)):
        text = _SPACED_WEIGHT.sub(r"\1(\2)", text)
    has_spaced_names = re.search("[,;，；、]", text) or any(" " in name for name in starts)

    def names(listing: str) -> Iterator[str]:
        for *quoted, plain in _ITEM.findall(re.sub(r"^ *\((.*)\)$", r"\1", listing)):
            is_one = not plain or (has_spaced_names and not all(map(is_number, plain.split())))
            yield from filter(None, ["".join(quoted) or plain.strip()] if is_one else plain.split())

    lists = zip(rows, text.split("\n"), strict=False)
    return [(line, [cells[0], *names(listing)]) for (line, cells), listing in lists]


def without_weight(cell: str) -> str:
    return weighted[1] if (weighted := _WEIGHTED.fullmatch(cell)) else cell


def in_one_cell(table: Table, header: bool) -> bool:
    """In the row A,"B, C", the second cell is a list if B and C are nodes."""
    body = table.head[header:]
    starts = set(column(body, 0))
    if len(starts) < len(body) or max(width(cells) for _, cells in table.head) != 2:
        return False
    lists = spread([row for row in body if starts.isdisjoint(row[1][1:])])
    nodes = starts.union(column(body, 1))
    return any(len(cells) > 2 and nodes >= set(map(without_weight, cells)) for _, cells in lists)


def are_mutual(rows: Sequence[Row]) -> bool:
    """Whether each node is listed once by each of its neighbours."""
    pairs = [(cells[0], other) for _, cells in rows for other in cells[1:] if other]
    return len(set(pairs)) == len(pairs) > 0 and set(pairs) == {(v, u) for u, v in pairs if u != v}


def never_repeat(rows: Sequence[Row]) -> bool:
    """No node begins two rows, or stands twice in one."""
    lists = [[cells[0], *(c for c in cells[1:] if c not in MISSING)] for _, cells in rows]
    return len(set(column(rows, 0))) == len(rows) and all(len(set(n)) == len(n) for n in lists)


def has_ranked_headings(table: Table) -> bool:
    """name, friend1, friend2"""
    first, *others = [re.sub(r"[\W_]*\d+$", "#", cell[:60]) for cell in table.head[0][1]]
    is_ranked = len(others) > 1 and len(set(others)) == 1 and re.match(r".{2,}#$", others[0])
    return bool(is_ranked) and first != others[0]


def as_neighbours(table: Table, options: Options, is_named: bool) -> Iterator[Reading]:
    is_ranked = has_ranked_headings(table)
    header = (is_ranked or has_headings(table.head)) if options.header is None else options.header
    packed = not table.linked and in_one_cell(table, header)
    rows = spread(table.head[header:]) if packed else table.head[header:]
    if is_named or packed:
        dropped: float | None = -packed  # any other reading would take a list for a name
    else:
        dropped = None if header and not is_ranked else _misfit(table, header)
    if dropped is not None:
        names = [without_weight(c) for _, cells in rows for c in cells[:100] if c not in NOBODY]
        yield Reading(table, partial(_lists, header=header, packed=packed), LISTS, names, dropped)


def _misfit(table: Table, header: bool) -> float | None:
    """Neighbours are nodes too, so most have a row of their own. None, if these are no lists."""
    if not never_repeat(table.head[header:]) or max(width(cells) for _, cells in table.head) < 3:
        return None
    rows = list(islice(table.rows(), header, MOST_NODES + 2))
    lists = [[cell for cell in cells[1:] if cell not in MISSING] for _, cells in rows]
    starts, lengths = set(column(rows, 0)), set(map(len, lists))
    later = {name for names in lists for name in names[1:]}
    seconds = {name for names in lists for name in names[:1]}
    numbers = set(filter(is_number, later))
    are_weights = not all(map(is_whole, numbers)) or (numbers and not any(map(is_number, starts)))
    if len(rows) < 2 or not later or are_weights or not never_repeat(rows):
        return None
    if len(rows) > 3 and are_mutual(rows):
        return 0
    strangers = len((later | seconds) - starts) / len(later | seconds)
    could_be_column = len(lengths - {0}) == 1 or max(lengths) < 3
    is_apart = (could_be_column and later.isdisjoint(starts | seconds)) or (
        (could_be_column or not numbers) and seconds.isdisjoint(starts)
    )
    if header:
        return strangers / 2 + (strangers == 1) + (lengths == {2} and later == numbers)
    return 0.5 + strangers + 1.5 * is_apart + 0.25 * (len(lengths) == 1 and later == numbers)


def listed_neighbours(rows: list[Row], notes: Sequence[Note] = ()) -> Table:
    """Rows written as "A: ..." may also be those of a matrix, or of an edge_index."""
    is_square = all(len(cells) == len(rows) + 1 for _, cells in rows)
    if is_square and any(cells[1:].count("0") > 1 for _, cells in rows):
        return listed(rows, "matrix", notes)
    is_index = len(rows) == 2 and names_both_ends(column(rows, 0))
    return listed(rows, "edge-index" if is_index else "neighbours", notes)


def _lists(table: Table, header: bool, packed: bool) -> Listing:
    lists = list(islice(table.rows(), header, MOST_LISTED + MOST_NODES + 2))
    lists = spread(lists) if packed else lists
    check_listed(sum(filled(cells) - 1 or 1 for _, cells in lists) - MOST_NODES)
    starts = set(column(lists, 0))
    has_weights = not any(map(_WEIGHTED.fullmatch, starts))
    rows: list[Row] = []
    for line, cells in lists:
        (node, *others), kind = cells, type(cells)
        rows.append((line, [node]))
        for other in others:
            if weighted := has_weights and _WEIGHTED.fullmatch(other):
                rows.append((line, kind([node, *weighted.groups()])))
            elif other and (other not in NOBODY or other in starts):
                rows.append((line, kind([node, other])))
    understood = Options("neighbours", table.separator, header)
    return read_pairs(rows, [*table.notes, NEIGHBOURS_NOTE], understood)


def _two_rows(table: Table) -> list[list[str]]:
    """Without the numbers that pandas puts above and beside them, or the names of the ends."""
    rows = [cells for _, cells in table.head]
    if len(rows) == 3 and counts_up(top := list(filter(None, rows[0]))):
        return [cells[-len(top) :] for cells in rows[1:] if len(cells) <= len(top) + 1]
    return [cells[names_both_ends(column(table.head[:2], 0)) :] for cells in rows]


def as_edge_index(table: Table, is_named: bool) -> Iterator[Reading]:
    rows = _two_rows(table)
    cells = {cell for cells in rows[:2] for cell in cells[:100]}
    is_sure = is_named or names_both_ends(column(table.head[:2], 0))
    fits = len(rows) == 2 and len(rows[0]) == len(rows[1]) > len(table.head)
    if is_named or (fits and (is_sure or (len(cells) > 2 and all(map(is_whole, cells))))):
        pairs = list(islice(zip(*rows, strict=False), 100))
        # Two rows of three are more often two weighted edges, except between brackets.
        short = (-0.25 if table.notation else 0.75) * (len(pairs) == 3)
        dropped = 0 if is_sure else wasted(pairs) / 4 + short
        note = Note("The two rows could also be an edge_index, in which each column is one edge.")
        yield Reading(table, _edge_index, note, list(cells), dropped)


def _edge_index(table: Table) -> Listing:
    rows = _two_rows(table)
    if len(rows) != 2 or len(rows[0]) != len(rows[1]):
        raise GraphError("An edge_index needs two rows of the same length.")
    note = Note("The two rows were read as an edge_index: each column is one edge.")
    pairs: list[Row] = [(table.head[-2][0], OneWay(pair)) for pair in zip(*rows, strict=True)]
    return read_pairs(pairs, [*table.notes, note], Options("edge-index", table.separator))
