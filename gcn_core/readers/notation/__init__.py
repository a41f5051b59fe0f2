"""From text to tables of rows, one for each notation that fits it. Nothing is evaluated."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gcn_core.errors import GraphError
from gcn_core.readers.loaded import Listing, Note, Options
from gcn_core.readers.notation.brackets import is_balanced, unbalanced
from gcn_core.readers.notation.keyed import keyed_rows
from gcn_core.readers.notation.links import NAMES, linked_tables
from gcn_core.readers.notation.literals import literal_rows
from gcn_core.readers.notation.printouts import tidied
from gcn_core.readers.separators import doubted
from gcn_core.readers.splitting import check_lines, split_text
from gcn_core.readers.table import Table
from gcn_core.readers.text import shortened

_NOTATION = re.compile(r"->|[→↔\\;；|=]|[:：]( |$)|^\w\w?[-–—,，<>]\w?\w?$|^[-–—$]")
IGNORED = 4  # the cost of taking brackets or colons that make sense for parts of names


def tables_in(text: str, options: Options) -> Iterator[Table]:
    """Naming a separator says that the text is a plain table."""
    check_lines(text)
    text = tidied(text)
    if options.separator is not None:
        yield _plain(text, options.separator)
        return
    tables, doubt, refusal = list(linked_tables(text)), 0, None
    try:
        if table := keyed_rows(text) or literal_rows(text):
            tables.append(replace(table, notation="brackets and colons"))
            doubt = IGNORED
        plain = _plain(text, None)
    except GraphError as error:
        refusal = error
    if named := [table for table in tables if table.notation == options.notation]:
        yield from named
        return
    if refusal and not any(table.doubt < IGNORED / 2 for table in tables):
        raise refusal
    if not refusal:
        if other := plain.other_separator:
            used = str(plain.separator)
            notes = [note for note in plain.notes if note != doubted(used, other)]
            yield replace(plain, doubt=doubt, notes=notes, if_close=doubted(other, used))
            yield replace(_plain(text, other), doubt=doubt + 0.75, if_close=doubted(used, other))
        else:
            yield replace(plain, doubt=doubt, if_close=NAMES)
    yield from tables


def _plain(text: str, separator: str | None) -> Table:
    table = split_text(text, separator)
    return replace(table, form="two-sided") if text.startswith("% bip") else table  # KONECT's mark


def leftover_notes(listing: Listing, text: str) -> list[Note]:
    """Notation that was not understood ends up in the names."""
    for name in listing.names:
        if not is_balanced(name) and f'"{name}"' not in text:
            raise unbalanced(text.count("\n", 0, max(0, text.find(name))) + 1, name)
    odd = next(filter(_NOTATION.search, listing.names), None)
    if listing.understood.header or not odd or f'"{odd}"' in text:
        return []
    return [
        Note(
            "“{name}” was read as the name of one node. Check that it is one.", name=shortened(odd)
        )
    ]
