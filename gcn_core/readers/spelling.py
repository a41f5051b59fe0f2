"""Names that look alike: some are one name, and the others deserve a note."""

import unicodedata
from collections.abc import Iterable

from gcn_core.readers.loaded import Note
from gcn_core.readers.text import shortened


def composed(text: str) -> str:
    """Unicode can spell ö as one character or as two, and a Mac often writes two."""
    return unicodedata.normalize("NFC", text)


def name_notes(names: Iterable[str]) -> list[Note]:
    return [
        Note("“{one}” and “{other}” are typed differently, so they are two nodes.", **pair)
        for pair in _lookalikes(names)[:1]
    ]


def class_notes(classes: Iterable[str | None]) -> list[Note]:
    return [
        Note("“{one}” and “{other}” are typed differently, so they are two classes.", **pair)
        for pair in _lookalikes(filter(None, dict.fromkeys(classes)))[:3]
    ]


def _lookalikes(names: Iterable[str]) -> list[dict[str, str]]:
    """Pairs that differ only in case, in the width of their letters, or in a last full stop."""
    first: dict[str, str] = {}
    pairs = []
    for name in names:
        plain = unicodedata.normalize("NFKC", name[:200]).casefold().rstrip(".。")
        if (twin := first.setdefault(plain, name)) != name:
            pairs.append({"one": shortened(twin), "other": shortened(name)})
    return pairs
