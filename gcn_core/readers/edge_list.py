"""A table with one edge in each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gcn_core.errors import GraphError
from gcn_core.graph import Graph
from gcn_core.readers import cells as known
from gcn_core.readers.assemble import Edge, assemble
from gcn_core.readers.cells import MISSING, Numbers, counts_up, is_number, without_point, word
from gcn_core.readers.edge_columns import choose_columns, has_familiar_headings, has_headings
from gcn_core.readers.loaded import MOST_EDGES, MOST_NODES, Loaded, Note, Options, check_size
from gcn_core.readers.table import (
    HEAD_ROWS,
    Row,
    Table,
    column,
    filled,
    late_rows,
    names_both_ends,
    usual_width,
    width,
    wrong_width,
)
from gcn_core.readers.text import shortened


def read_edge_list(table: Table, options: Options) -> Loaded:
    titles = table.lone_rows() if table.header is None else 0
    are_titles = titles > 0 and has_headings(table.head[titles:])
    table = table.skipping(titles if are_titles else 0).without_total()
    counted = options.header is None and _begins_with_counts(table)
    header = (counted or has_headings(table.head)) if options.header is None else options.header
    top, first = table.head[0]
    body = table.head[header:]
    headings = _headings(table, header)
    if table.form == "edges":  # its first rows may all be names alone
        body = list(islice((row for row in table.rows() if len(row[1]) > 1), header, None))
        body = sorted(body, key=lambda row: -len(row[1]))[:HEAD_ROWS]
    size = max(len(headings), *(width(cells) for _, cells in table.head + body))
    body = body + late_rows(table, body, size)
    if table.form == "edges" and options.source is None and options.target is None:
        options = replace(options, source=0, target=1)
    source, target, weight = choose_columns(headings, body, size, options)
    widest = len(headings) if header and headings else usual_width(body)
    if (options.source, options.target, options.weight) != (None, None, None):
        widest = MOST_NODES  # whoever chose the columns has seen the others
    widest = max(widest, source + 1, target + 1, weight + 1)

    rows: Iterator[Row] = islice(table.rows(), header, None)
    if header and names_both_ends(first):  # files joined end to end repeat their headings
        rows = (row for row in rows if row[1] != first)
    kinds = [word("".join(headings[i : i + 1])) for i in (source, target)]
    numbered = all(map(known.is_whole, column(body, source) + column(body, target)))
    differ = numbered and bool(known.PEOPLE & set(kinds) and known.THINGS & set(kinds))
    two_sided = options.format == "two-sided" or (options.format is None and differ)
    prefixes = ["", ""]
    if two_sided:
        prefixes = [f"{kind} " for kind in (kinds if len(set(kinds) - {""}) == 2 else "AB")]
    numbers, spelt = Numbers(column(body, weight)), without_point if numbered else str
    number_of: dict[str, int] = {}
    lone: list[tuple[int, str]] = []
    unweighted: list[int] = []

    def edges() -> Iterator[Edge]:
        for line, cells in rows:
            if len(cells) > widest and width(cells) > widest:
                raise wrong_width(line, width(cells), widest)
            cells = cells + [""] * (max(source, target, weight) + 1 - len(cells))
            given = cells[weight] if weight >= 0 and cells[weight] not in MISSING else ""
            one = cells[source] and prefixes[0] + spelt(cells[source])
            other = cells[target] and prefixes[1] + spelt(cells[target])
            ends = [number_of.setdefault(name, len(number_of)) for name in (one, other) if name]
            check_size(nodes=len(number_of))
            if len(ends) == 2:
                if weight >= 0 and not given:
                    unweighted.append(line)
                yield ends[0], ends[1], numbers.standard(given, line) if given else 1.0, line
            elif given or not ends or filled(cells) == widest == 2:
                raise GraphError("Line {line} has an edge with an end missing.", line=line)
            else:
                lone.append((line, one or other))

    loaded = assemble(number_of, edges(), directed=None)
    shown = headings or next((cells for _, cells in body if filled(cells) > 1), first)
    columns = (*shown[:size], *[""] * (size - len(shown)))
    notes = list(table.notes)
    if two_sided:
        notes.append(Note("The two ends were read as two kinds of node, each with its own names."))
    elif any(is_number(name) and "." in name for name in number_of):
        notes.append(Note("Some nodes are named by decimals. Check which columns hold the ends."))
    if options.header is None:
        if counted:
            notes.append(Note("Line {line} was read as counts, not as an edge.", line=top))
        elif header and not names_both_ends(first):
            notes.append(Note("Line {line} was read as headings, not as an edge.", line=top))
        elif not header:
            notes += _doubts_about_first_row(table.head[0], loaded.graph)
    if options.weight is None:
        notes += _column_notes(headings, body, size, (source, target, weight))
    notes += _row_notes([] if table.form == "edges" else lone, unweighted)
    form = "two-sided" if two_sided else "edges"
    understood = Options(form, table.separator, header, source, target, weight)
    return loaded.noting(*notes, understood=understood, columns=columns)


def _begins_with_counts(table: Table) -> bool:
    """Programming exercises begin with the number of nodes, and often that of the edges."""
    first = table.head[0][1]
    if len(first) > 2 or not all(cell.isdecimal() and len(cell) < 7 for cell in first):
        return False
    nodes, *edges = map(int, first)
    if len(table.head) < 4 or (edges and edges[0] < len(table.head) - 1):
        return False
    rows = [cells[:2] for _, cells in islice(table.rows(), 1, max(edges, default=MOST_EDGES) + 2)]
    names = {name for cells in rows for name in cells}
    fits = names <= set(map(str, range(min(nodes, MOST_NODES) + 1))) and nodes <= 2 * len(names)
    return edges in ([], [len(rows)]) and (len(names) == nodes or (fits and bool(edges)))


def _headings(table: Table, header: bool) -> list[str]:
    if not header:
        comment = list(table.comment)
        fits = comment and width(comment) == usual_width(table.head)
        return comment if fits and has_familiar_headings([(0, comment), *table.head]) else []
    first, body = table.head[0][1], table.head[1:]
    if usual_width(body) == len(first) + 1 and len(body) > 1 and counts_up(column(body, 0)):
        return ["", *first]  # R writes no heading above its row numbers
    return [] if all(map(is_number, first)) else first


def _row_notes(lone: list[tuple[int, str]], unweighted: list[int]) -> Iterator[Note]:
    if lone:
        yield Note(
            "Names alone on a line, kept as nodes: {count}. The first is {name}, on line {line}.",
            count=len(lone),
            name=shortened(lone[0][1]),
            line=lone[0][0],
        )
    if unweighted:
        yield Note(
            "Edges without a weight, which count 1: {count}. The first is on line {line}.",
            count=len(unweighted),
            line=unweighted[0],
        )


def _doubts_about_first_row(row: Row, graph: Graph) -> Iterator[Note]:
    line, cells = row
    if filled(cells) < 2 or graph.num_edges < 2:
        return
    if not any(map(is_number, cells)) and (graph.edges < 2).any(dim=1).sum() == 1:
        yield Note(
            "Line {line} was read as an edge, but its names appear nowhere else. "
            "It may hold headings or a title.",
            line=line,
        )


def _column_notes(
    headings: Sequence[str], body: Sequence[Row], size: int, used: tuple[int, int, int]
) -> Iterator[Note]:
    def title(index: int) -> str:
        return shortened(headings[index]) if any(headings[index : index + 1]) else str(index + 1)

    weight = used[2]
    if headings and weight >= 0 and word(title(weight)) not in known.WEIGHT:
        yield Note("The column “{name}” was read as the weights.", name=title(weight))
    unused = [title(i) for i in range(min(size, 100)) if i not in used and column(body, i)]
    if unused:
        yield Note("Columns not used: {names}.", names=shortened(", ".join(unused)))
