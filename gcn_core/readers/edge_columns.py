"""Whether an edge list has headings, and which columns hold the two ends and the weight."""

import re
from collections.abc import Iterator, Sequence

from gcn_core.errors import GraphError
from gcn_core.readers import cells as known
from gcn_core.readers.cells import column_of, counts_up, is_number, is_time, mostly_numbers, word
from gcn_core.readers.loaded import Note, Options
from gcn_core.readers.table import Row, column, names_both_ends, usual_width

_TIME = re.compile(r".*(time|timestamp|date|year|時間|时间|日期)")
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d\d?:\d\d")
_STEMS = known.NAME | {"id", "v", "x", "var", "col", "實體", "实体"}
_FIRST_END, _SECOND_END = (frozenset(stem + end for stem in known.NAME) for end in "12")
_WHO = known.NAME | known.PEOPLE
_NUMBERED = re.compile(r"(.+?)([12ab一二甲乙])")

Columns = tuple[int, int, int]  # source, target, and weight or -1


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


def column_choices(
    headings: Sequence[str], body: Sequence[Row], size: int, options: Options
) -> Iterator[tuple[Columns, float, Note]]:
    """Each likely choice, what it costs beyond the columns that it drops, and how to offer it."""
    for middle, doubt in _middles(body).items():
        source, target, weight = _columns(headings, body, size, options, middle)
        note = Note(
            "This could also be an edge list, from column {source} to column {target}.",
            source=source + 1,
            target=target + 1,
        )
        is_plain = options.weight is None and not any(headings[weight : weight + 1])
        if is_plain and weight >= 0 and all(map(is_time, column(body, weight))):
            yield (source, target, -1), doubt, note
            note = Note(
                "Column {number} looks like times, so it was left out. "
                "It could also hold the weights.",
                number=weight + 1,
            )
            doubt += 1
        yield (source, target, weight), doubt, note


def _middles(body: Sequence[Row]) -> dict[int | None, float]:
    """In "Ann likes Bo", the second column holds no nodes. None stands for no such column."""
    first, middle, last = (set(column(body, i)) for i in range(3))
    if not last or middle & (first | last):
        return {None: 0}
    meet, fewer = bool(first & last), len(middle) < len(last)
    if mostly_numbers(last):
        is_verb = meet and (fewer or mostly_numbers(first)) and not mostly_numbers(middle)
        return {1: 0, None: 2} if is_verb else {None: 0}
    if meet:
        return {1: 0, None: 2}
    is_serial = len(last) == len(body) and len({name.rstrip("0123456789") for name in last}) == 1
    return {1: 0.25, None: 0 if is_serial else 0.5} if fewer else {None: 0}


def _columns(
    headings: Sequence[str], body: Sequence[Row], size: int, options: Options, middle: int | None
) -> Columns:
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

    def numbers_the_rows(index: int) -> bool:
        if len(body) < 2 or not counts_up(column(body, index)):
            return False
        if index < len(words):
            return words[index] in known.INDEX | known.ROW_NUMBER
        return index == 0 and not any(map(is_number, column(body, 1) + column(body, 2)))

    def is_spare(index: int) -> bool:
        found = column(body, index)
        is_measure = mostly_numbers(found) and not all(map(known.is_whole, found))
        is_measure = is_measure or all(map(_DATE.match, found))
        is_stamp = index == 0 and all(is_time(cell) and len(cell) > 8 for cell in found)
        is_measure = is_measure or (is_stamp and bool({*column(body, 1)} & {*column(body, 2)}))
        is_about = index in times or (size > 2 and (is_measure or index == relation))
        return not found or is_about or (size > 2 and numbers_the_rows(index))

    times = [index for index, found in enumerate(words) if _TIME.fullmatch(found)]
    relation = column_of(words, known.RELATION) if known.RELATION & set(words) else middle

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
        numeric = [
            i
            for i in numeric
            if not (
                numbers_the_rows(i)
                or (
                    i == 0
                    and len(body) > 2
                    and counts_up(column(body, 0))
                    and known.AMOUNT.isdisjoint(words[:1])
                )
            )
        ]
        if words:
            numeric = [i for i in numeric if i < len(words) and words[i] not in known.NOT_WEIGHT]
            numeric = [i for i in numeric if i not in times or i > target]
            numeric = [i for i in numeric if i > source or words[i] not in known.ROW_NUMBER]
            numeric.sort(key=lambda index: words[index] not in known.AMOUNT)
        weight = numeric[0] if numeric else -1
    return source, target, weight
