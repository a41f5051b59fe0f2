"""Many payloads in few files, with each equal piece stored once.

A pack is itself a payload, whose stage is a list of pieces. `{"$": [pack, place]}` stands for a
piece, in this pack or an earlier one. assets/web/source/packs.js puts them together again.
"""

import json
import math
import struct
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gcn_lab.state.kinds import Spec
from gcn_lab.views.payload import framed

SMALLEST_PIECE = 100  # characters; a reference to less would save nothing once compressed
FULL_PACK = 96_000  # bytes


@dataclass(frozen=True)
class Numbers:
    """A tensor, as it travels."""

    data: bytes
    shape: tuple[int, ...]
    real: bool


def opened(payload: bytes) -> Spec:
    """What `encode` wrote, with `Numbers` for its tensors."""
    (length,) = struct.unpack_from("<I", payload)

    def revived(value: Spec) -> Spec | Numbers:
        if "$tensor" not in value:
            return value
        start = 4 + length + value["$tensor"]
        data = payload[start : start + 4 * math.prod(value["shape"])]
        return Numbers(data, tuple(value["shape"]), value["real"])

    header: Spec = json.loads(payload[4 : 4 + length], object_hook=revived)
    return header


_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_dump_simple = lru_cache(4096, typed=True)(_dump)  # the encoder is slow to start


@dataclass
class _Pack:
    pieces: list[str] = field(default_factory=list)
    tensors: bytearray = field(default_factory=bytearray)
    text_size: int = 0


class Packer:
    def __init__(self) -> None:
        self._packs = [_Pack()]
        self._places: dict[str | Numbers, tuple[int, int]] = {}

    def add(self, value: Spec) -> list[int]:
        """Its pack and its place there, then every other pack that it needs."""
        if (last := self._packs[-1]).text_size + len(last.tensors) > FULL_PACK:
            self._packs.append(_Pack())
        needed: set[int] = set()
        pack, place = self._place(self._text(value, needed))
        return [pack, place, *sorted(needed - {pack})]

    def files(self) -> list[bytes]:
        return [
            framed(f'{{"stage":[{",".join(pack.pieces)}]}}', bytes(pack.tensors))
            for pack in self._packs
            if pack.pieces
        ]

    def _text(self, value: Spec | list[Any], needed: set[int]) -> str:
        if isinstance(value, dict):
            entries = (f"{_dump(k)}:{self._part(item, needed)}" for k, item in value.items())
            return f"{{{','.join(entries)}}}"
        if any(isinstance(item, dict | list | Numbers) for item in value):
            return f"[{','.join(self._part(item, needed) for item in value)}]"
        return _dump(value)

    def _part(self, value: Any, needed: set[int]) -> str:
        if value is None or isinstance(value, int):
            return _dump_simple(value)
        piece = value
        if not isinstance(value, Numbers):
            piece = self._text(value, needed) if isinstance(value, dict | list) else _dump(value)
            if len(piece) < SMALLEST_PIECE:
                return piece
        pack, place = self._place(piece)
        needed.add(pack)
        return f'{{"$":[{pack},{place}]}}'

    def _place(self, piece: str | Numbers) -> tuple[int, int]:
        if piece not in self._places:
            pack = self._packs[-1]
            self._places[piece] = len(self._packs) - 1, len(pack.pieces)
            if isinstance(piece, Numbers):
                offset = len(pack.tensors)
                pack.tensors += piece.data
                text = _dump({"$tensor": offset, "shape": piece.shape, "real": piece.real})
            else:
                text = piece
            pack.pieces.append(text)
            pack.text_size += len(text)
        return self._places[piece]
