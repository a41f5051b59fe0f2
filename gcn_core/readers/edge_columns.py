"""Whether an edge list has headings, and which columns hold the two ends and the weight."""

import re
from collections.abc import Sequence

from gcn_core.errors import GraphError
from gcn_core.readers import cells as known
from gcn_core.readers.cells import column_of, counts_up, is_number, mostly_numbers, word
from gcn_core.readers.loaded import Options
from gcn_core.readers.table import Row, column, names_both_ends, usual_width

_TIME = re.compile(r".*(time|timestamp|date|year|時間|时间|日期)")
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d\d?:\d\d")
_STEMS = known.NAME | {"id", "v", "x", "var", "col", "實體", "实体"}
_FIRST_END, _SECOND_END = (frozenset(stem + end for stem in known.NAME) for end in "12")
_WHO = known.NAME | known.PEOPLE
_NUMBERED = re.compile(r"(.+?)([12ab一二甲乙])")


def has_familiar_headings(rows: Sequence[Row]) -> bool:
    first, below = rows[0][1][:100], rows[1:]
    if names_both_ends(first):
        return True
    words = [word(cell) for cell in first]
    if len(words) > 2 and known.WEIGHT & set(words) and not _recurs(first, below):
        return True
    source, target = column_of(words, known.SOURCE), column_of(words, known.TARGET)
    if source is not None and target is not None:
        return not _recurs([first[source], first[target]], below)
    if len(words) > 1 and words[0] in _WHO and words[1] in _WHO | known.THINGS | known.FRIENDS:
        return not _recurs(first[:2], below)
    # node1, node2 are headings, unless node3 follows.
    numbered = [found for found in map(_NUMBERED.fullmatch, words) if found]
    stems = [found[1] for found in numbered]
    long = {
        found[1]
        for found in numbered
        if len(found[1]) > 3 and found[1].isalpha() and found[2] == "2"
    }
    return any(
        stems.count(stem) == 2
        and stem in _STEMS | long
        and not {f"{stem}3", f"{stem}c"} & set(words)
        and not any(word(cell).startswith(stem) for _, cells in below for cell in cells[:4])
        for stem in stems
    )


def has_headings(rows: Sequence[Row]) -> bool:
    """Familiar words, or words above a column of numbers."""
    if has_familiar_headings(rows):
        return True
    first, below = rows[0][1][:100], rows[1:]
    is_indexed = word(first[0]) in known.INDEX and counts_up([cells[0] for _, cells in below])
    if below and is_indexed and len(first) > 2:
        return True  # pandas leaves the heading of its row numbers empty
    if len(first) > 1 and len(below) > 1 and counts_up(first):  # and numbers unnamed columns
        indexed = usual_width(below) == len(first) + 1 and counts_up(column(below, 0))
        if indexed or not any(map(is_number, column(below, 0) + column(below, 1))):
            return True
    if not below or _recurs(first, below) or any(map(is_number, first)):
        return False
    over_numbers = [
        i
        for i, cell in enumerate(first)
        if cell and (found := column(below, i)) and all(map(is_number, found))
    ]
    return bool(over_numbers) and (over_numbers[-1] > 0 or len(below) > 2)


def _recurs(cells: Sequence[str], below: Sequence[Row]) -> bool:
    names = set(cells) - {""}
    return any(not names.isdisjoint(other) for _, other in below)


def _middle(body: Sequence[Row]) -> int | None:
    """In "Ann likes Bo", the second column holds no nodes."""
    first, middle, last = (set(column(body, i)) for i in range(3))
    if not last or middle & (first | last):
        return None
    meet, fewer = bool(first & last), len(middle) < len(last)
    if mostly_numbers(last):
        return 1 if meet and fewer and not mostly_numbers(middle) else None
    return 1 if meet or fewer else None


def choose_columns(
    headings: Sequence[str], body: Sequence[Row], size: int, options: Options
) -> tuple[int, int, int]:
    """Source, target, and weight or -1. `size` is the number of columns."""
    given = (options.source, options.target, None if options.weight == -1 else options.weight)
    taken = [index for index in given if index is not None]
    for index in taken:
        if not 0 <= index < max(size, 2):
            raise GraphError("The table has no column {number}.", number=index + 1)
    if len(set(taken)) < len(taken):
        raise GraphError("The two ends and the weight must each have a column of their own.")
    words = [word(heading) for heading in headings[:100]]

    def claim(index: int | None) -> int | None:
        if index is None or index in taken:
            return None
        taken.append(index)
        return index

    def is_spare(index: int) -> bool:
        found = column(body, index)
        is_index = index == 0 and size > 2 and bool(words) and words[0] in known.INDEX
        is_measure = mostly_numbers(found) and not all(map(known.is_whole, found))
        is_measure = is_measure or all(map(_DATE.match, found))
        is_about = index in times or (size > 2 and (is_measure or index == relation))
        return not found or is_about or (is_index and counts_up(found))

    times = [index for index, found in enumerate(words) if _TIME.fullmatch(found)]
    relation = column_of(words, known.RELATION) if known.RELATION & set(words) else _middle(body)

    source, target, weight = options.source, options.target, options.weight
    named = (
        column_of(words, known.SURE_SOURCE, known.SOURCE),
        column_of(words, known.SURE_TARGET, known.TARGET),
    )
    if None in named:  # node1 and node2, after a column that numbers the edges
        named = (column_of(words, _FIRST_END), column_of(words, _SECOND_END))
    if None not in named:
        source = claim(named[0]) if source is None else source
        target = claim(named[1]) if target is None else target
    if weight is None and size > 2:
        weight = claim(column_of(words, known.WEIGHT))
    others = [index for index in range(min(max(size, 2), 100)) if index not in taken]
    free = [*sorted(others, key=is_spare), size, size + 1]
    source = free.pop(0) if source is None else source
    target = free.pop(0) if target is None else target
    if weight is None:
        numeric = [index for index in free if mostly_numbers(column(body, index))]
        if words:
            numeric = [i for i in numeric if i < len(words) and words[i] not in known.NOT_WEIGHT]
            numeric = [i for i in numeric if i not in times or i > target]
            numeric.sort(key=lambda index: words[index] not in known.AMOUNT)
        weight = numeric[0] if numeric else -1
    return source, target, weight
