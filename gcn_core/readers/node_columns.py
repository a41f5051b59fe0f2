"""What a node table's columns hold. Each is judged by its filled cells, however late they come."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from gcn_core.readers import cells as known
from gcn_core.readers.cells import MISSING, is_number, is_whole, mostly_numbers, without_point, word
from gcn_core.readers.loaded import Role
from gcn_core.readers.table import HEAD_ROWS, Row, column

MOST_NUMBERED_CLASSES, MOST_HEADING_ROWS = 50, 3
BLANKS = frozenset(["", "-", "–", "—", "."])  # beside ticks, these say no
_TICKS = frozenset(["1", "1.0", "true", "yes", *"xyv×✓✔√☑✅●○*是有", "✔️"])
_NAMING = known.NAME | known.INDEX
_HEADINGS = (_NAMING | known.CLASS | known.GROUP) - {""}
_OUTCOMES = frozenset(["target", "modularityclass", "y", "cluster", "partition"])
_KIND = re.compile(
    r"(class|label|category|community|cluster|group|faction|department|dept|species|genre|topic"
    r"|type|kind|team|party|truth|^gt|類別|类别|類型|类型|標籤|标签|部門|部门)(s|no|idx|index|code)?$"
)
_BETWEEN_NUMBERS = re.compile(r"[\s,;|，]+")
_PAIRS_OF_BITS = frozenset(["0,0", "0,1", "1,0", "1,1"])  # which are no decimals


def unpacked(cell: str) -> list[str]:
    """The numbers of a cell such as 1,0,0 or [0.5 2.5]."""
    return _BETWEEN_NUMBERS.split(cell.strip("[]() "))


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    word: str | None  # its heading, simplified; None in a table without headings
    cells: Sequence[str]

    @cached_property
    def sample(self) -> list[str]:
        return list(islice((cell for cell in self.cells if cell not in MISSING), HEAD_ROWS))

    @cached_property
    def is_numeric(self) -> bool:
        return mostly_numbers(self.sample) and not set(self.sample) <= _PAIRS_OF_BITS

    @cached_property
    def is_ticks(self) -> bool:
        """Of one kind only: beside a tick a cross says no, and x and y are two classes."""
        marks = {cell.lower() for cell in set(self.cells) - MISSING}
        return len(marks) == 1 and marks <= _TICKS

    @cached_property
    def lengths(self) -> set[int]:
        """How many numbers its cells hold, if they hold lists of numbers."""
        lists = [] if self.is_numeric else [unpacked(cell) for cell in self.sample]
        are_numbers = all(is_number(part) for parts in lists for part in parts[:HEAD_ROWS])
        return set(map(len, lists)) if are_numbers else set()

    @property
    def size(self) -> int:
        """How many features it gives."""
        return max(self.lengths, default=1)

    @property
    def repeats(self) -> bool:
        return len(set(self.sample)) < len(self.sample)

    @property
    def has_few_whole_numbers(self) -> bool:
        values = set(self.cells) - MISSING
        few = len(values) <= MOST_NUMBERED_CLASSES and self.repeats
        return few and all(map(is_whole, values - {"-1"}))

    @property
    def could_number_classes(self) -> bool:
        """Classes are numbered from 0 or 1, though a few numbers may go unused."""
        if not self.has_few_whole_numbers:
            return False
        numbers = set(map(float, set(self.cells) - MISSING))
        return len(numbers) > 1 and max(numbers) <= 2 * len(numbers)

    def matches(self, names: Collection[str]) -> int:
        return len({name for name in map(without_point, self.sample) if name in names})


def heading_rows(rows: Sequence[Row], names: Collection[str]) -> int:
    """There may be a row of groups above the headings, or one of units below."""
    count = int(_has_headings(rows, names))
    while 0 < count < min(MOST_HEADING_ROWS, len(rows) - 1):
        cells, below = rows[count][1], rows[count + 1 : HEAD_ROWS]
        if any(cell in names or is_number(cell) for cell in cells if cell not in MISSING):
            break
        above_names = [c for i, c in enumerate(cells[:100]) if _holds_a_name(below, i, names)]
        is_naming = any(word(cell) in _NAMING for cell in above_names)
        if not is_naming and not _has_words_above_numbers(cells, below):
            break
        count += 1
    return count


def _has_headings(rows: Sequence[Row], names: Collection[str]) -> bool:
    first, below = rows[0][1], rows[1:HEAD_ROWS]
    if len(first) > 2 and known.counts_up(first) and len(rows) == len(names) + 1:
        return True  # pandas numbers the columns that have no names
    if first[0] in names and first[0] not in column(below, 0):
        return False
    if not first[0] or any(word(cell) in _HEADINGS for cell in first):
        return True
    if _has_words_above_numbers(first, below):
        return True
    if any(cell in names or _is_list(cell) for cell in first):
        return False
    has_names = any(_holds_a_name(below, i, names) for i in range(min(len(first), 100)))
    return has_names or (len(rows) != len(names) and first[0] not in column(below, 0))


def _holds_a_name(rows: Sequence[Row], index: int, names: Collection[str]) -> bool:
    return any(cell in names for cell in column(rows, index))


def _has_words_above_numbers(cells: Sequence[str], below: Sequence[Row]) -> bool:
    worded = (i for i, cell in enumerate(cells) if cell not in MISSING and not is_number(cell))
    return any(mostly_numbers(column(below, i)) for i in worded if not _is_list(cells[i]))


def _is_list(cell: str) -> bool:
    return all(map(is_number, unpacked(cell)))


def roles_of(columns: Sequence[Column], names: Collection[str]) -> list[Role]:
    key = _name_column(columns, names)
    others = [one for one in columns if one is not key and one.sample and one.word not in _NAMING]
    features = [one for one in others if one.is_numeric or one.is_ticks or len(one.lengths) == 1]
    roles: dict[Column | None, Role] = dict.fromkeys(features, "feature")
    # A bare matrix of 0 and 1 is all features, such as one-hot rows.
    is_bare = key is None and len(columns) > 1 and columns[0].word is None
    are_bits = is_bare and all(set(one.cells) <= {"0", "1"} for one in columns)
    roles |= {None if are_bits else _class_column(others): "class", key: "name"}
    return [roles.get(one, "unused") for one in columns]


def _name_column(columns: Sequence[Column], names: Collection[str]) -> Column | None:
    # Features can be whole numbers, like names, so a heading that says "name" comes first.
    named = [one for one in columns if one.word in _NAMING]
    labels = [one for one in columns if one.word == "label" and not one.repeats]
    first, texts = columns[0], [one for one in columns if not one.is_numeric]
    best = max([*named, *labels, first, *texts], key=lambda one: one.matches(names))
    found = best.matches(names)
    could_be_classes = best.repeats and (len(columns) == 1 or _KIND.search(best.word or ""))
    fits = 3 * found > 2 * len(best.sample) and not could_be_classes
    if fits or (found and not best.is_numeric):
        return best
    # Names that match badly are still names, so that the error is about them.
    if named:
        return max(named, key=lambda one: one.matches(names))
    for one in columns:
        if 1 < one.matches(names) == len(one.sample):
            return one
    if first.is_numeric:
        are_ids = first.word is None and all(map(is_whole, first.sample))
    else:
        are_ids = not first.lengths and not first.is_ticks
    return first if are_ids and not first.repeats else None


def _class_column(columns: Sequence[Column]) -> Column | None:
    """The best sign is a heading, then text that repeats, and then a few small numbers."""
    words = {one.word for one in columns}

    def is_headed(one: Column) -> bool:
        if one.word in _OUTCOMES and one.is_numeric:
            is_place = one.word == "y" and "x" in words
            return one.has_few_whole_numbers and not is_place
        if one.word == "label":  # in Gephi's tables it is a second name, which does not repeat
            return one.repeats or (one.is_numeric and len(set(one.sample)) < 4)
        return one.word in known.CLASS | known.GROUP | _OUTCOMES

    headed = sorted(filter(is_headed, columns), key=lambda one: one.word not in known.CLASS)
    texts = [one for one in columns if not (one.is_numeric or one.is_ticks or one.lengths)]
    hinted = [one for one in columns if _KIND.search(one.word or "")]
    hinted += [one for one in columns[-1:] if one.word is None]
    ranked = [
        *headed,
        *(one for one in texts if one.repeats),
        *(one for one in hinted if one.could_number_classes),
        *(one for one in texts if one.word is None),
    ]
    return next(iter(ranked), None)
