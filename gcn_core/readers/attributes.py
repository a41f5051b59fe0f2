"""Names, classes and weights, picked out of the attributes of nodes and edges."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gcn_core.errors import GraphError
from gcn_core.readers.assemble import assemble
from gcn_core.readers.cells import MISSING, is_number
from gcn_core.readers.guards import check_listed
from gcn_core.readers.loaded import Edge, Loaded, Note, check_size
from gcn_core.readers.spelling import class_notes, composed
from gcn_core.readers.text import shortened

Attributes = Mapping[str, Any]
Member = tuple[int | None, Attributes]  # a node or an edge, after its line

DEEPEST, LONGEST = 100, 1000  # levels, and characters of a value
IDS = ("id", "source", "target")
NAMES = ("label", "name")
WEIGHTS = ("weight", "value")
CLASSES = (
    *("class", "group", "club", "community", "cluster", "category", "partition", "faction"),
    *("modularity_class", "modularity class", "gt"),
)
# These often hold a size or a caption instead, so they count only if their values recur.
POSSIBLE_CLASSES = ("value", "type", "label")
USED = frozenset(NAMES + WEIGHTS + CLASSES + POSSIBLE_CLASSES)
_SURROGATE = re.compile("[\ud800-\udfff]")


def from_members(
    nodes: Iterable[Member], edges: Iterable[Member], directed: bool, graphs: int = 1
) -> Loaded:
    """A node has an `id`, and an edge a `source` and a `target`."""
    number: dict[str, int] = {}
    records: list[dict[str, Any]] = []
    spellings: set[str] = set()  # two spellings of one id are one node
    for line, record in nodes:
        key = _id(record, "id", line)
        if (spelling := as_text(record["id"])) in spellings:
            raise _repeated_id(shortened(key), line)
        spellings.add(spelling)
        if number.setdefault(key, len(number)) == len(records):
            records.append({})
        records[number[key]] |= _brief(record)
        check_size(nodes=len(number))
    names, name_notes = _names(list(number), records)
    classes, about_classes = _classes(records)

    def numbered() -> Iterator[Edge]:
        for count, (line, record) in enumerate(edges, 1):
            check_listed(count)
            source, target = _id(record, "source", line), _id(record, "target", line)
            if source not in number or target not in number:
                raise _unknown_node(shortened(target if source in number else source), line)
            yield number[source], number[target], _weight(_brief(record)), line

    loaded = assemble(names, numbered(), directed=directed)
    notes = [Note("The file holds several graphs. Only the first was read.")] if graphs > 1 else []
    return replace(
        loaded, classes=classes, notes=(*notes, *name_notes, *loaded.notes, *about_classes)
    )


def _id(record: Attributes, key: str, line: int | None) -> str:
    if record.get(key) is None:
        raise GraphError(
            "Line {line}: every node needs an id, and every edge a source and a target.", line=line
        )
    return composed(as_text(record[key]))


def _unknown_node(name: str, line: int | None) -> GraphError:
    if line is None:
        return GraphError("An edge ends at {name}, which is not among the file's nodes.", name=name)
    return GraphError(
        "Line {line}: an edge ends at {name}, which is not among the file's nodes.",
        line=line,
        name=name,
    )


def _repeated_id(name: str, line: int | None) -> GraphError:
    if line is None:
        return GraphError("Two nodes both have the id {name}.", name=name)
    return GraphError(
        "Line {line}: an earlier node already has the id {name}.", line=line, name=name
    )


def known(record: Attributes) -> dict[str, Any]:
    """The attributes that have a value, under lower-case names."""
    return {key.lower(): value for key, value in record.items() if value not in (None, "")}


def _brief(record: Attributes) -> dict[str, Any]:
    """A default is read again for every node or edge, so a long one is cut short."""
    return {
        key: f"{value[:LONGEST]}…" if isinstance(value, str) and len(value) > LONGEST else value
        for key, value in known(record).items()
    }


def as_text(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)
    if _SURROGATE.search(text):
        raise GraphError("The file holds a character code that stands for no character.")
    return text


def _weight(record: Attributes) -> object:
    for key in WEIGHTS:
        value = as_text(record.get(key, ""))
        is_caption = key == "value" and not is_number(value)
        if value not in MISSING and not is_caption:
            return record[key] if isinstance(record[key], int | float) else value
    return 1.0


def _column(records: Sequence[Attributes], key: str) -> list[str | None]:
    return [composed(as_text(record[key])) if key in record else None for record in records]


def _names(ids: list[str], records: Sequence[Attributes]) -> tuple[list[str], list[Note]]:
    columns = [[name for name in _column(records, key) if name is not None] for key in NAMES]
    for labels in columns:
        if len(set(labels)) == len(ids):
            return labels, []
    if any(columns):
        return ids, [Note("Some labels are missing or repeated, so nodes are named by their ids.")]
    return ids, []


def _classes(records: Sequence[Attributes]) -> tuple[tuple[str | None, ...] | None, list[Note]]:
    for key in CLASSES + POSSIBLE_CLASSES:
        column = [None if name in MISSING else name for name in _column(records, key)]
        given = [name for name in column if name is not None]
        count = len(set(given))
        if count >= 2 and (key in CLASSES or count <= min(len(given) // 2, 50)):
            note = Note(
                "Classes taken from the node attribute “{attribute}”: {count}.",
                attribute=key,
                count=count,
            )
            return tuple(column), [note, *class_notes(column)]
    return None, []
