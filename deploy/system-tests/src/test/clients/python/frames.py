"""Writes frames from docs/frame-format.md, with none of the client's code."""

from __future__ import annotations

import random
import struct
from typing import NamedTuple, Sequence

SECOND_NS = 1_000_000_000
FRAME_NS = SECOND_NS // 60
Terms = Sequence[Sequence[float]]


def f32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8)


def floats(terms: Terms) -> bytes:
    return b"".join(struct.pack("<3f", *term) for term in terms)


class Piece(NamedTuple):
    position: Terms = [(0, 0, 0)]
    velocity: Terms = []
    orientation: Terms = [(0, 0, 0)]

    def shape(self) -> tuple[int, ...]:
        return tuple(len(terms) for terms in self)

    def record(self, index: int) -> bytes:
        rest = [*self.position[1:], *self.velocity, *self.orientation]
        return struct.pack("<I3d", index, *self.position[0]) + floats(rest)


def random_piece(rng: random.Random, *shape: int) -> Piece:
    """Within a second, its angles pass half a turn, and so does its longitude."""

    def terms(count: int, start: float, factor: float) -> Terms:
        sizes = [start] + [factor] * 5
        return [[f32(rng.uniform(-size, size)) for _ in "xyz"] for size in sizes[:count]]

    return Piece(terms(shape[0], 180, 30), terms(shape[1], 300, 9), terms(shape[2], 3.14, 0.6))


def run(kind: int, records: Sequence[bytes], shape: Sequence[int] = (0, 0, 0)) -> bytes:
    head = struct.pack("<4B2H", kind, *shape, len(records[0]), len(records))
    return head + padded(b"".join(records))


def piece_runs(pieces: dict[int, Piece]) -> list[bytes]:
    by_shape: dict[tuple[int, ...], list[bytes]] = {}
    for index, piece in pieces.items():
        by_shape.setdefault(piece.shape(), []).append(piece.record(index))
    return [
        run(1, records[at : at + 65_535], shape)
        for shape, records in by_shape.items()
        for at in range(0, len(records), 65_535)
    ]


def description(index: int, number: int, marking: bytes = b"", parts: int = 0) -> bytes:
    """Of entity 1:2:number in exercise 1."""
    return struct.pack("<IBB3H24xB11sB7x", index, 1, 1, 1, 2, number, 1, marking, parts)


def removal(index: int, number: int) -> bytes:
    return struct.pack("<IBB3H4x", index, 1, 1, 1, 2, number)


def pose(index: int, piece: Piece) -> bytes:
    values = *piece.orientation[0], *piece.position[0], *piece.velocity[0]
    return struct.pack("<I3f3d3f4x", index, *values)


def part(index: int, number: int, value: float) -> bytes:
    return struct.pack("<IBBxxIf16s", index, number, 0, 4107 + number, value, b"record")


def moving_part(index: int, number: int, value: float, rate: float, held: bool) -> bytes:
    return part(index, number, value) + struct.pack("<f?3x", rate, held)


def rates(index: int) -> bytes:
    return struct.pack("<I13f", index, *range(13))


def shot(event: int) -> bytes:
    return struct.pack("<BB18xH58x", 2, 1, event)


def period(period_ns: int) -> bytes:
    return run(5, [struct.pack("<q", period_ns)])


def frame(
    time_ns: int,
    entities: int,
    *,
    sequence: int = 0,
    version: int = 2,
    axes: int = 0,
    limit: int = 1 << 17,
    removals: Sequence[bytes] = (),
    descriptions: Sequence[bytes] = (),
    runs: Sequence[bytes] = (),
    poses: Sequence[bytes] = (),
    parts: Sequence[bytes] = (),
    pdus: Sequence[bytes] = (),
) -> bytes:
    wrapped = [struct.pack("<I4x", len(pdu)) + padded(pdu) for pdu in pdus]
    body = b"".join([*removals, *descriptions, *runs, *poses, *parts, *wrapped])
    counts = map(len, (removals, descriptions, poses, parts, pdus))
    start = struct.pack("<I4sHHIq16x", 96 + len(body), b"RKNR", version, axes, sequence, time_ns)
    return start + struct.pack("<8I24x", *counts, entities, limit, sum(map(len, runs))) + body
