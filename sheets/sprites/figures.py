"""The figures of sprites.toml, and each as a PNG in any colours."""

import struct
import tomllib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

SPRITE_SIDE = 16
CLEAR = "."


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


PNG_START = b"\x89PNG\r\n\x1a\n" + _chunk(
    b"IHDR", struct.pack(">IIB4B", SPRITE_SIDE, SPRITE_SIDE, 8, 3, 0, 0, 0)
)


@dataclass(frozen=True)
class Figure:
    name: str
    group: str
    rows: str  # a line for each row, and a letter for each pixel
    wears: Mapping[str, str] = field(default_factory=dict)  # its usual colours, by part
    varies: str = "trim"  # the part by which several of a kind are told apart

    @cached_property
    def slots(self) -> str:
        """The letters that it uses, the clear one first."""
        return CLEAR + "".join(sorted(set(self.rows) - {CLEAR, "\n"}))

    @cached_property
    def _pixels(self) -> bytes:
        lines = b"".join(bytes([0, *map(self.slots.index, row)]) for row in self.rows.split())
        return _chunk(b"tRNS", b"\0") + _chunk(b"IDAT", zlib.compress(lines, 9)) + _chunk(b"IEND", b"")

    def png(self, palette: bytes) -> bytes:
        """Only the palette differs from one costume to the next, so a page of fifty encodes nothing."""
        return PNG_START + _chunk(b"PLTE", palette) + self._pixels


_DRAWN = tomllib.loads(Path(__file__).with_name("sprites.toml").read_text(encoding="utf-8"))
FIGURES = {key: Figure(**entry) for key, entry in _DRAWN["figures"].items()}
