"""Reading an edge list row by row, once its layout is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from gcn_core.errors import GraphError
from gcn_core.readers import cells as known
from gcn_core.readers.cells import MISSING, Numbers, is_number, without_point, word
from gcn_core.readers.edge_columns import (
    Columns,
)
from gcn_core.readers.loaded import MOST_NODES, Edge, Listing, Note, Options, check_size
from gcn_core.readers.table import (
    OneWay,
    Row,
    Table,
    column,
    filled,
    names_both_ends,
    usual_width,
    width,
    wrong_width,
)
from gcn_core.readers.text import shortened


@dataclass(frozen=True)
class Layout:
    options: Options  # as they were given
    header: bool
    counted: bool  # whether the first line counts the nodes
    headings: list[str]
    body: list[Row]  # the first rows below them
    size: int  # the number of columns
    columns: Columns = (0, 1, -1)
    two_sided: bool = False

    @property
    def widest(self) -> int:
        if (self.options.source, self.options.target, self.options.weight) != (None, None, None):
            return MOST_NODES  # whoever chose the columns has seen the others
        usual = len(self.headings) if self.header and self.headings else usual_width(self.body)
        return max(usual, max(self.columns) + 1)

    @property
    def numbered(self) -> bool:
        return all(known.is_whole(c) for i in self.columns[:2] for c in column(self.body, i))

    @property
    def kinds(self) -> list[str]:
        return [word("".join(self.headings[i : i + 1])) for i in self.columns[:2]]

    @property
    def unused(self) -> list[int]:
        spare = [i for i in range(min(self.size, 100)) if i not in self.columns]
        return [i for i in spare if column(self.body, i)]


def read_edges(table: Table, layout: Layout) -> Listing:
    source, target, weight = layout.columns
    header, widest, (_, first) = layout.header, layout.widest, table.head[0]
    rows: Iterator[Row] = islice(table.rows(), header, None)
    if header and names_both_ends(first):  # files joined end to end repeat their headings
        rows = (row for row in rows if row[1] != first)
    prefixes, kinds = ["", ""], layout.kinds
    if layout.two_sided:
        prefixes = [f"{kind} " for kind in (kinds if len(set(kinds) - {""}) == 2 else "AB")]
    numbers = Numbers(column(layout.body, weight))
    spelt = without_point if layout.numbered else str
    number_of: dict[str, int] = {}
    one_way: list[bool] = []
    notes: list[Note] = []

    def edges() -> Iterator[Edge]:
        lone: list[tuple[int, str]] = []
        unweighted: list[int] = []
        at_start: list[tuple[int, int, int]] = []  # edges at the first two names, with their places
        padding = [""] * (max(layout.columns) + 1)
        for line, row in rows:
            if len(row) > widest and width(row) > widest:
                raise wrong_width(line, width(row), widest)
            cells = row + padding
            given = cells[weight] if weight >= 0 and cells[weight] not in MISSING else ""
            one = cells[source] and prefixes[0] + spelt(cells[source])
            other = cells[target] and prefixes[1] + spelt(cells[target])
            ends = [number_of.setdefault(name, len(number_of)) for name in (one, other) if name]
            if len(number_of) > MOST_NODES:
                check_size(nodes=len(number_of))
            if len(ends) == 2:
                if weight >= 0 and not given:
                    unweighted.append(line)
                if min(ends) < 2:
                    at_start.append((ends[0], ends[1], len(one_way)))
                one_way.append(type(row) is OneWay)
                yield ends[0], ends[1], numbers.standard(given, line) if given else "1", line
            elif given or not ends or filled(cells) == widest == 2:
                raise GraphError("Line {line} has an edge with an end missing.", line=line)
            else:
                lone.append((line, one or other))
        notes.extend(table.notes)
        notes.extend(_layout_notes(table.head[0], layout, list(number_of), at_start, len(one_way)))
        notes.extend(_row_notes([] if table.form == "edges" else lone, unweighted))

    shown = layout.headings or next((cells for _, cells in layout.body if filled(cells) > 1), first)
    columns = (*shown[: layout.size], *[""] * (layout.size - len(shown)))
    form = "two-sided" if layout.two_sided else "edges"
    understood = Options(form, table.separator, header, source, target, weight)
    return Listing(number_of, edges(), notes, understood, columns, one_way)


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


def _layout_notes(
    top: Row, layout: Layout, names: list[str], at_start: list[tuple[int, int, int]], edges: int
) -> Iterator[Note]:
    def title(index: int) -> str:
        return shortened("".join(layout.headings[index : index + 1])) or str(index + 1)

    (line, first), weight = top, layout.columns[2]
    is_guess = layout.options.header is None
    is_worded = filled(first) > 1 and not any(map(is_number, first))
    if layout.two_sided:
        yield Note("The two ends were read as two kinds of node, each with its own names.")
    elif any("." in name and is_number(name) for name in names):
        yield Note("Some nodes are named by decimals. Check which columns hold the ends.")
    if layout.counted:
        yield Note("Line {line} was read as counts, not as an edge.", line=line)
    elif is_guess and layout.header and not names_both_ends(first):
        yield Note("Line {line} was read as headings, not as an edge.", line=line)
    elif is_guess and not layout.header and is_worded and len(at_start) == 1 < edges:
        yield Note(
            "Line {line} was read as an edge, but its names appear nowhere else. "
            "It may hold headings or a title.",
            line=line,
        )
    places = {(i, j): place for i, j, place in reversed(at_start)}
    starts_again = any(place > places[i, j] + 1 for i, j, place in at_start)
    if starts_again and layout.size == 2 and layout.numbered and names[0] in ("0", "1"):
        yield Note(
            "The first edges come again further down. If the file holds several graphs, each "
            "numbered from {first}, they now lie on top of each other.",
            first=names[0],
        )
    if layout.options.weight is None:
        if layout.headings and weight >= 0 and word(title(weight)) not in known.WEIGHT:
            yield Note("The column “{name}” was read as the weights.", name=title(weight))
        if unused := ", ".join(map(title, layout.unused)):
            yield Note("Columns not used: {names}.", names=shortened(unused))
