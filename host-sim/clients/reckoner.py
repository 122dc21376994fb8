"""A Reckoner frame client for Python 3.8 and later. Copy this one file, or pip install its folder.

    with reckoner.Client("127.0.0.1", 3100) as box:
        for picture in box:
            for entity in picture:
                draw(entity.marking, entity.position)

Poses are worked out only when they are asked for, and all at once if numpy is installed.
Use a client from one thread at a time. The manual is docs/clients.md, and the format is in
docs/frame-format.md.
"""

from __future__ import annotations

import array
import collections
import concurrent.futures
import contextlib
import enum
import functools
import itertools
import math
import operator
import os
import secrets
import socket
import struct
import sys
import time
from typing import Any, Iterable, Iterator, Mapping, NamedTuple, Sequence, Tuple, Union

try:
    import numpy

    _HAS_NUMPY = True
except ImportError:
    _HAS_NUMPY = False

# ---- What a host sees ----

MAX_LEAD_S = 10
MAX_DATAGRAM_BYTES = 65_507
#: Connecting or sending fails if the box takes longer than this.
PATIENCE_S = 5

#: Part types: the class plus the metric.
TURRET_AZIMUTH = 4107
GUN_ELEVATION = 4429

#: The layout of Picture.pose_records(), for numpy.frombuffer.
POSE_DTYPE = [
    ("index", "<u4"),
    ("orientation", "<f4", 3),
    ("position", "<f8", 3),
    ("velocity", "<f4", 3),
    ("reserved", "<u4"),
]

#: Site, application and entity.
EntityId = Tuple[int, int, int]
Vector = Tuple[float, float, float]
#: Seven numbers, or their text, as in "1:2:225:1:3:0:0".
EntityType = Union[str, Sequence[int]]


class BadFrame(ConnectionError):
    """What came is no valid frame. The connection is of no more use."""


class Axes(enum.IntEnum):
    ECEF = 0
    GEODETIC = 1
    LOCAL = 2


class Reason(enum.IntEnum):
    DEACTIVATED = 1
    TIMED_OUT = 2
    FILTERED = 3


class Damage(enum.IntEnum):
    NONE = 0
    SLIGHT = 1
    MODERATE = 2
    DESTROYED = 3


class ShotKind(enum.IntEnum):
    FIRE = 2
    DETONATION = 3


class Removal(NamedTuple):
    index: int  # type: ignore[assignment]  # It hides tuple.index.
    reason: Reason
    exercise: int
    id: EntityId


class Part(NamedTuple):
    """A variable record. Type and value are 0 unless kind is 0, articulated."""

    kind: int
    type: int
    value: float
    record: bytes


class Entity(NamedTuple):
    """One entity as of one frame. Later frames do not change it."""

    index: int  # type: ignore[assignment]
    exercise: int
    id: EntityId
    force: int
    appearance: int
    type: tuple[int, ...]
    alternative_type: tuple[int, ...]
    capabilities: int
    raw_marking: bytes
    held: bool
    orientation: Vector
    position: Vector
    velocity: Vector
    parts: tuple[Part, ...]

    @property
    def marking(self) -> str:
        """The marking, with '?' for any byte that does not print."""
        return _marking(self.raw_marking)

    @property
    def damage(self) -> Damage:
        return Damage(self.appearance >> 3 & 3)

    @property
    def turret_azimuth(self) -> float | None:
        return self.part_value(TURRET_AZIMUTH)

    @property
    def gun_elevation(self) -> float | None:
        return self.part_value(GUN_ELEVATION)

    def part_value(self, part_type: int) -> float | None:
        """The value of the articulated part of this type, if the entity has one."""
        return next((p.value for p in self.parts if p.kind == 0 and p.type == part_type), None)


class Rates(NamedTuple):
    age_s: float
    #: In rad/s, about the entity's own axes.
    angular_velocity: Vector
    #: In the axes of the velocity.
    acceleration: Vector


class Shot(NamedTuple):
    """A Fire or a Detonation, in the port's axes. An ID that names nobody is (0, 0, 0)."""

    kind: ShotKind
    exercise: int
    firer: EntityId
    target: EntityId
    munition: EntityId
    event: int
    result: int
    position: Vector
    velocity: Vector
    range_m: float
    type: tuple[int, ...]
    warhead: int
    fuse: int
    quantity: int
    rate: int


class Contact(NamedTuple):
    """Where an entity is from ownship."""

    range_m: float
    #: Clockwise from true north, from 0 to 2 pi.
    bearing_rad: float
    elevation_rad: float
    #: Positive while the range shrinks.
    closure_m_s: float


_PRINTABLE = bytes(byte if 32 <= byte <= 126 else ord("?") for byte in range(256))


def _marking(raw: bytes) -> str:
    return raw.partition(b"\0")[0].translate(_PRINTABLE).decode()


# ---- The layout of a frame ----

_MAX_FRAME_BYTES = 256 << 20
_MAX_ENTITIES = 1 << 20
_MAX_TERMS = 6
_PDU_HEADER_BYTES = 12
_PART_BYTES = 32
_PIECES, _MOVING_PARTS, _RATES, _SHOTS, _PERIOD = range(1, 6)
_RUN_RECORD_BYTES = {_MOVING_PARTS: 40, _RATES: 56, _SHOTS: 80, _PERIOD: 8}

_START = struct.Struct("<I4sH")
_HEADER = struct.Struct("<8xHHIqqII5IIII3d")
_TIME = struct.Struct("<16xq")
_REMOVAL = struct.Struct("<IBB3H4x")
_DESCRIPTION = struct.Struct("<IBB3HI2BH4B2BH4BIx11sB?6x")
_RUN = struct.Struct("<4B2H")
_POSE = struct.Struct("<I3f3d3f4x")
_RATES_RECORD = struct.Struct("<4x13f")
_SHOT = struct.Struct("<BB9HHBx3d3ff2BH4B4H")
_U32 = struct.Struct("<I")

#: What struct unpacks.
_Fields = Tuple[Any, ...]


class _Shape(NamedTuple):
    """A piece's counts of terms, and where each kind starts among its unpacked fields."""

    record: struct.Struct
    position_terms: int
    velocity_terms: int
    orientation_terms: int
    position_at: int
    velocity_at: int
    orientation_at: int


#: Records of one shape.
_Pieces = Tuple[_Shape, memoryview]
#: A whole pose is a piece that stands still, in another order.
_WHOLE = _Shape(_POSE, 1, 1, 1, position_at=4, velocity_at=7, orientation_at=1)


@functools.lru_cache(maxsize=None)
def _piece_shape(p: int, v: int, a: int) -> _Shape:
    _require(p > 0 and a > 0 and max(p, v, a) <= _MAX_TERMS, "terms of a piece")
    record = struct.Struct(f"<I3d{3 * (p - 1 + v + a)}f")
    return _Shape(record, p, v, a, 1, 1 + 3 * p, 1 + 3 * (p + v))


def _require(holds: object, what: str) -> None:
    if not holds:
        raise BadFrame("bad frame: " + what)


def frame_length(frame: Any) -> int:
    """Checks the first 96 bytes of a frame, and returns its length."""
    length: int
    length, magic, version = _START.unpack_from(frame)
    if magic != b"RKNR":
        raise BadFrame("this is not a Reckoner frame port")
    _require(version in (1, 2), "unknown version")
    _require(_HEADER.size <= length <= _MAX_FRAME_BYTES and length % 8 == 0, "length")
    return length


def _padded(length: int) -> int:
    return (length + 7) // 8 * 8


def _read_pdus(rest: memoryview, count: int) -> Iterator[bytes]:
    at = 0
    for _ in range(count):
        _require(at + 8 <= len(rest), "PDU count")
        (length,) = _U32.unpack_from(rest, at)
        _require(_PDU_HEADER_BYTES <= length <= len(rest) - at - 8, "PDU length")
        yield bytes(rest[at + 8 : at + 8 + length])
        at += 8 + _padded(length)


def _read_shot(f: Any) -> Shot:
    _require(ShotKind.FIRE <= f[0] <= ShotKind.DETONATION, "kind of shot")
    return Shot(
        ShotKind(f[0]), f[1], f[2:5], f[5:8], f[8:11], f[11], f[12],
        f[13:16], f[16:19], f[19], f[20:27], *f[27:],
    )  # fmt: skip


def _by_index(records: memoryview, size: int, tag: Any) -> Iterator[tuple[int, tuple[bytes, Any]]]:
    """(index, (record, tag)) for each record, with no loop in Python."""
    first = operator.itemgetter(0)
    indexes = map(first, struct.iter_unpack(f"<I{size - 4}x", records))
    copies = map(first, struct.iter_unpack(f"{size}s", records))
    return zip(indexes, zip(copies, itertools.repeat(tag)))


# ---- Motion: each entity's newest piece, kept in one of two ways ----

_UNKNOWN_INDEX = "pose of an unknown index"


def _polynomial(fields: _Fields, start: int, terms: int, t: float) -> Vector:
    at = start + 3 * terms - 3
    x, y, z = fields[at], fields[at + 1], fields[at + 2]
    while at > start:
        at -= 3
        x, y, z = x * t + fields[at], y * t + fields[at + 1], z * t + fields[at + 2]
    return x, y, z


def _derivative(fields: _Fields, start: int, terms: int, t: float) -> Vector:
    x = y = z = 0.0
    while terms > 1:
        terms -= 1
        at = start + 3 * terms
        x = x * t + terms * fields[at]
        y = y * t + terms * fields[at + 1]
        z = z * t + terms * fields[at + 2]
    return x, y, z


def _wrapped(angle: float, half_turn: float) -> float:
    return angle - math.copysign(2 * half_turn, angle) if abs(angle) > half_turn else angle


class _PlainMotion:
    """Keeps pieces as bytes, and evaluates them one at a time."""

    def __init__(self) -> None:
        self._pieces: dict[int, Any] = {}
        self._time_ns = 0
        self._geodetic = False

    def add(self, index: int) -> None:
        self._pieces[index] = None

    def remove(self, index: int) -> None:
        del self._pieces[index]

    def advance(self, time_ns: int, axes: Axes, runs: list[_Pieces]) -> None:
        self._time_ns, self._geodetic = time_ns, axes == Axes.GEODETIC
        entities = len(self._pieces)
        for shape, records in runs:
            self._pieces.update(_by_index(records, shape.record.size, (time_ns, *shape)))
        _require(len(self._pieces) == entities, _UNKNOWN_INDEX)

    def has_piece(self, index: int) -> bool:
        return self._pieces[index] is not None

    def pose(self, index: int) -> _Fields:
        return self._evaluate(self._pieces[index])

    def poses(self) -> Iterator[_Fields]:
        return map(self._evaluate, self._pieces.values())

    def records(self) -> bytes:
        try:
            return b"".join(itertools.starmap(_POSE.pack, self.poses()))
        except OverflowError:
            raise BadFrame("bad frame: a pose past the range of its type") from None

    def indexes(self) -> Any:
        return list(self._pieces)

    def orientations(self) -> Any:
        return [pose[1:4] for pose in self.poses()]

    def positions(self) -> Any:
        return [pose[4:7] for pose in self.poses()]

    def velocities(self) -> Any:
        return [pose[7:10] for pose in self.poses()]

    def _evaluate(self, piece: Any) -> _Fields:
        data, (start_ns, record, p, v, a, position_at, velocity_at, orientation_at) = piece
        fields: _Fields = record.unpack(data)
        if record is _POSE:
            return fields
        t = (self._time_ns - start_ns) * 1e-9
        x, y, z = _polynomial(fields, position_at, p, t)
        if self._geodetic:
            y = _wrapped(y, 180)
        vx, vy, vz = (
            _polynomial(fields, velocity_at, v, t) if v else _derivative(fields, position_at, p, t)
        )
        psi, theta, phi = _polynomial(fields, orientation_at, a, t)
        if a > 1:
            psi, phi = _wrapped(psi, math.pi), _wrapped(phi, math.pi)
        return fields[0], psi, theta, phi, x, y, z, vx, vy, vz


def _grown(old: Any, *shape: int) -> Any:
    new = numpy.zeros(shape, old.dtype)
    new[tuple(map(slice, old.shape))] = old
    return new


class _ArrayMotion:
    """Keeps pieces in numpy arrays by term, coordinate and row, and evaluates all at once.

    Entities fill the rows from 1 with no gaps. Row 0 stands for no entity. Whatever its shape, a
    piece is padded with zeros to the most terms that have been seen.
    """

    #: Past this many look-ups in a frame, evaluating every entity is the quicker way.
    _LONE_LOOK_UPS = 8
    #: A row's state. Angles that do not turn are left as they came, even past half a turn.
    _ADDED, _POSED, _TURNING = range(3)
    _POSITION, _VELOCITY, _ORIENTATION = range(3)

    def __init__(self) -> None:
        #: By index. The last is always 0, and stands for any index past it.
        self._rows: Any = numpy.zeros(1, numpy.intp)
        self._end = 1
        self._gaps: list[int] = []
        self._states: Any = numpy.zeros(1, "u1")
        self._start_s: Any = numpy.zeros(1)
        self._factors: list[Any] = [numpy.zeros((1, 3, 1), kind) for kind in ("f8", "f4", "f4")]
        self._records: Any = numpy.zeros(1, POSE_DTYPE)
        self._powers = numpy.arange(1, _MAX_TERMS, dtype="f4").reshape(-1, 1, 1)
        self._epoch_ns: int | None = None
        self._now_s = 0.0
        self._look_ups = 0
        self._geodetic = self._records_are_current = False

    def add(self, index: int) -> None:
        if index + 1 >= len(self._rows):
            self._rows = _grown(self._rows, 2 * index + 2)
        if not self._gaps:
            self._gaps.append(self._end)
            self._end += 1
        if self._end > len(self._states):
            capacity = self._end + self._end // 2
            self._states = _grown(self._states, capacity)
            self._start_s = _grown(self._start_s, capacity)
            self._records = _grown(self._records, capacity)
            self._factors = [_grown(old, len(old), 3, capacity) for old in self._factors]
        self._rows[index] = row = self._gaps.pop()
        self._states[row], self._records["index"][row] = self._ADDED, index

    def remove(self, index: int) -> None:
        self._gaps.append(int(self._rows[index]))
        self._rows[index] = 0

    def _close_gaps(self) -> None:
        gaps, self._gaps = set(self._gaps), []
        self._end -= len(gaps)
        last = [row for row in range(self._end, self._end + len(gaps)) if row not in gaps]
        if last:
            old, new = numpy.array([last, [row for row in gaps if row < self._end]])
            indexes = self._records["index"]
            for by_row in [self._states, self._start_s, indexes, *self._factors]:
                by_row[..., new] = by_row[..., old]
            self._rows[indexes[new]] = new

    def advance(self, time_ns: int, axes: Axes, runs: list[_Pieces]) -> None:
        if self._epoch_ns is None:
            self._epoch_ns = time_ns
        self._now_s, self._geodetic = (time_ns - self._epoch_ns) / 1e9, axes == Axes.GEODETIC
        self._look_ups, self._records_are_current = 0, False
        if self._gaps:
            self._close_gaps()
        if not runs:
            return
        for (_, p, v, a, _, _, _), _ in runs:
            for quantity, terms in enumerate((p, v or p - 1, a)):
                if terms > len(old := self._factors[quantity]):
                    self._factors[quantity] = _grown(old, terms, *old.shape[1:])
        with numpy.errstate(all="ignore"):
            indexes, states, blocks = self._gather(runs)
        rows = self._rows.take(indexes, mode="clip")
        _require(numpy.count_nonzero(rows) == len(rows), _UNKNOWN_INDEX)
        self._states[rows], self._start_s[rows] = states, self._now_s
        for factors, block in zip(self._factors, blocks):
            factors[:, :, rows] = block

    def _gather(self, runs: list[_Pieces]) -> _Fields:
        """Lays all the runs side by side, because one scatter costs far less than several."""
        total = sum([len(records) // shape.record.size for shape, records in runs])
        indexes, states = numpy.empty(total, numpy.intp), numpy.empty(total, "u1")
        blocks = [numpy.zeros((len(old), 3, total), old.dtype) for old in self._factors]
        position, velocity, orientation = blocks
        end = 0
        for (record, p, v, a, position_at, velocity_at, orientation_at), records in runs:
            size, count = record.size, len(records) // record.size
            run, end = slice(end, end + count), end + count

            def floats(field: int, terms: int) -> Any:
                # Each field takes 4 bytes, but for the position's first three.
                at = 4 * field + (12 if field > position_at else 0)
                return numpy.ndarray((terms, 3, count), "<f4", records, at, (12, 4, size))

            indexes[run] = numpy.ndarray(count, "<u4", records, 0, size)
            states[run] = self._TURNING if a > 1 else self._POSED
            start: Any = numpy.ndarray((3, count), "<f8", records, 4 * position_at, (8, size))
            position[0, :, run] = start
            if p > 1:
                position[1:p, :, run] = factors = floats(position_at + 3, p - 1)
            if v:
                velocity[:v, :, run] = floats(velocity_at, v)
            elif p > 1:
                numpy.multiply(factors, self._powers[: p - 1], velocity[: p - 1, :, run])
            orientation[:a, :, run] = floats(orientation_at, a)
        return indexes, states, blocks

    def has_piece(self, index: int) -> bool:
        return bool(self._states[self._rows[index]] != self._ADDED)

    def pose(self, index: int) -> _Fields:
        row = int(self._rows[index])
        self._look_ups += 1
        if self._look_ups > self._LONE_LOOK_UPS:
            self._update_records()
        elif not self._records_are_current:
            self._fill_records(slice(row, row + 1))
        return _POSE.unpack_from(self._records, row * _POSE.size)

    def poses(self) -> Iterator[_Fields]:
        return _POSE.iter_unpack(self.records())

    def records(self) -> bytes:
        self._update_records()
        return bytes(self._records[1 : self._end].tobytes())

    def indexes(self) -> Any:
        return self._records["index"][1 : self._end].astype(numpy.intp)

    def positions(self) -> Any:
        return self._evaluate(slice(1, self._end), self._POSITION)[0].T

    def velocities(self) -> Any:
        return self._evaluate(slice(1, self._end), self._VELOCITY)[0].T

    def orientations(self) -> Any:
        return self._evaluate(slice(1, self._end), self._ORIENTATION)[0].T

    def _update_records(self) -> None:
        if not self._records_are_current:
            self._fill_records(slice(1, self._end))
            self._records_are_current = True

    def _fill_records(self, rows: slice) -> None:
        results = self._evaluate(rows, self._POSITION, self._VELOCITY, self._ORIENTATION)
        for name, values in zip(("position", "velocity", "orientation"), results):
            field = self._records[name][rows]
            field[:, 0], field[:, 1], field[:, 2] = values

    def _evaluate(self, rows: slice, *quantities: int) -> list[Any]:
        results = []
        t = self._now_s - self._start_s[rows]
        with numpy.errstate(all="ignore"):
            for quantity in quantities:
                factors = self._factors[quantity][:, :, rows]
                t = t.astype(factors.dtype, copy=False)
                values = factors[-1] * t if len(factors) > 1 else factors[0].copy()
                for power in reversed(range(len(factors) - 1)):
                    values += factors[power]
                    if power:
                        values *= t
                if quantity == self._POSITION and self._geodetic:
                    self._wrap(values[1], 180)
                elif quantity == self._ORIENTATION:
                    self._wrap(values[0], math.pi, self._states[rows])
                    self._wrap(values[2], math.pi, self._states[rows])
                results.append(values)
        return results

    def _wrap(self, angles: Any, half_turn: float, states: Any = None) -> None:
        (over,) = (abs(angles) > half_turn).nonzero()
        if len(over):
            over = over if states is None else over[states[over] == self._TURNING]
            angles[over] -= numpy.copysign(2 * half_turn, angles[over], dtype=angles.dtype)


# ---- Parts ----


class _Parts:
    """Each entity's parts in neighbouring rows of one table, which numpy can fill at a stroke."""

    #: A moving part's record, and the time at which it came. Any other part has a rate of 0.
    _ROW = struct.Struct("<5xB2xIf16sf?3xq")
    _UNKNOWN = "record of an unknown index or part"
    #: Up to this many records, a loop is quicker than calling numpy.
    _FEW = 64

    def __init__(self) -> None:
        self._table = bytearray()
        self._first_rows = array.array("q", [0])
        #: The last is always 0, and stands for any index past it.
        self._counts = bytearray(1)
        self._free_rows: dict[int, list[int]] = collections.defaultdict(list)

    def resize(self, index: int, count: int) -> None:
        """Sets how many parts an entity has, and keeps those that are left."""
        if index + 1 >= len(self._counts):
            more = index + 256 - len(self._counts)
            self._counts += bytes(more)
            self._first_rows.frombytes(bytes(8 * more))
        had, size = self._counts[index], self._ROW.size
        if count == had:
            return
        kept = self._rows(index)[: count * size]
        if had:
            self._free_rows[had].append(self._first_rows[index])
        free = self._free_rows[count]
        first = free.pop() if free else len(self._table) // size
        self._table[first * size : (first + count) * size] = kept.ljust(count * size, b"\0")
        self._first_rows[index], self._counts[index] = first, count

    def put(self, records: memoryview, size: int, time_ns: int) -> None:
        if records:
            tail = bytes(self._ROW.size - 8 - size) + struct.pack("<q", time_ns)
            many = len(records) > self._FEW * size
            (self._scatter if many and _HAS_NUMPY else self._copy)(records, size, tail)

    def _copy(self, records: memoryview, size: int, tail: bytes) -> None:
        table, first_rows, counts, row = self._table, self._first_rows, self._counts, self._ROW.size
        # The first five bytes say which row it is, and need not be kept.
        for index, number, rest in struct.iter_unpack(f"<IB{size - 5}s", records):
            if index >= len(counts) or number >= counts[index]:
                _require(False, self._UNKNOWN)
            at = (first_rows[index] + number) * row
            table[at + 5 : at + row] = rest + tail

    def _scatter(self, records: memoryview, size: int, tail: bytes) -> None:
        fields = numpy.frombuffer(records, "<u4")
        indexes = fields[:: size // 4].astype(numpy.intp)
        numbers = fields.view("u1")[4::size]
        counts = numpy.frombuffer(self._counts, "u1").take(indexes, mode="clip")
        _require(not numpy.count_nonzero(numbers >= counts), self._UNKNOWN)
        rows = numpy.frombuffer(self._first_rows, "i8")[indexes] + numbers
        row = f"V{self._ROW.size}"
        block = numpy.frombuffer((bytearray(size) + tail) * len(rows), row)
        numpy.ndarray(len(rows), f"V{size}", block, 0, block.strides)[:] = fields.view(f"V{size}")
        numpy.frombuffer(self._table, row)[rows] = block

    def _rows(self, index: int) -> bytearray:
        start = self._first_rows[index] * self._ROW.size
        return self._table[start : start + self._counts[index] * self._ROW.size]

    def get(self, index: int, time_ns: int) -> tuple[Part, ...]:
        if not self._counts[index]:
            return ()
        parts = []
        for kind, type, value, record, rate, held, start_ns in self._ROW.iter_unpack(
            self._rows(index)
        ):
            if rate:
                value += rate * (time_ns - start_ns) * 1e-9
            if held:
                value = min(max(value, 0.0), 1.0)
            parts.append(tuple.__new__(Part, (kind, type, value, record)))
        return tuple(parts)


# ---- Geometry ----

_EQUATOR_RADIUS_M = 6_378_137.0
_ECCENTRICITY_SQUARED = 6.69437999014132e-3


def _dot(a: Iterable[float], b: Iterable[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def _east_north_up(latitude: float, longitude: float) -> list[Vector]:
    sin_lat, cos_lat = math.sin(latitude), math.cos(latitude)
    sin_lon, cos_lon = math.sin(longitude), math.cos(longitude)
    return [
        (-sin_lon, cos_lon, 0.0),
        (-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat),
        (cos_lat * cos_lon, cos_lat * sin_lon, sin_lat),
    ]


def _normal_radius_m(sin_latitude: float) -> float:
    return _EQUATOR_RADIUS_M / math.sqrt(1 - _ECCENTRICITY_SQUARED * sin_latitude**2)


def to_ecef(
    position: Sequence[float], velocity: Sequence[float] = (0, 0, 0)
) -> tuple[Vector, Vector]:
    """Turns a position and velocity in geodetic axes into ECEF."""
    axes = _east_north_up(math.radians(position[0]), math.radians(position[1]))
    normal_m = _normal_radius_m(axes[2][2])
    x, y, z = [(normal_m + position[2]) * up for up in axes[2]]
    vx, vy, vz = [_dot(velocity, column) for column in zip(*axes)]
    return (x, y, z - _ECCENTRICITY_SQUARED * normal_m * axes[2][2]), (vx, vy, vz)


@functools.lru_cache(maxsize=1)
def _horizon(x: float, y: float, z: float) -> list[Vector]:
    """East, north and up at a point in ECEF."""
    from_axis_m, sine = math.hypot(x, y), 0.0
    for _ in range(6):
        latitude = math.atan2(
            z + _ECCENTRICITY_SQUARED * _normal_radius_m(sine) * sine, from_axis_m
        )
        sine = math.sin(latitude)
    return _east_north_up(latitude, math.atan2(y, x))


def _contact(axes: Axes, own: Sequence[Any], other: Sequence[Any]) -> Contact:
    """Each of the two is a position and a velocity."""
    if not math.isfinite(sum(own[0]) + sum(other[0])):
        return Contact(math.nan, math.nan, math.nan, math.nan)
    if axes == Axes.GEODETIC:
        horizon = _east_north_up(math.radians(own[0][0]), math.radians(own[0][1]))
        own, other = to_ecef(*own), to_ecef(*other)
    elif axes == Axes.ECEF:
        horizon = _horizon(*own[0])
    else:
        horizon = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    offset, opening = [[b - a for a, b in zip(*pair)] for pair in zip(own, other)]
    east, north, up = [_dot(offset, axis) for axis in horizon]
    range_m = math.hypot(*offset)
    if range_m == 0:
        return Contact(0.0, 0.0, 0.0, 0.0)
    bearing, elevation = math.atan2(east, north) % math.tau, math.atan2(up, math.hypot(east, north))
    return Contact(range_m, bearing, elevation, -_dot(offset, opening) / range_m)


# ---- The picture ----


class _News:
    """What has happened since the host last saw the picture."""

    def __init__(self) -> None:
        self.removals: list[Removal] = []
        #: For each index, whether the host has yet to see the entity.
        self.described: dict[int, bool] = {}
        self.shots: list[Shot] = []
        self.pdus: list[bytes] = []

    def note_removal(self, removal: Removal) -> None:
        if not self.described.pop(removal.index, False):
            self.removals.append(removal)


class Picture:
    """Every entity as of the last frame. len() counts them, and iterating gives each Entity."""

    def __init__(self) -> None:
        self.axes = Axes.ECEF
        self.origin = (0.0, 0.0, 0.0)
        self.sequence = 0
        #: When the picture is valid: since the box started, and since 1970.
        self.time_ns = self.utc_ns = 0
        #: What the last frame brought: removals, indexes that are new or look different, Fires
        #: and Detonations, and PDUs.
        self.removals: list[Removal] = []
        self.described: list[int] = []
        self.shots: list[Shot] = []
        self.pdus: list[bytes] = []
        self._news = _News()
        self._empty()

    def _empty(self) -> None:
        #: The request that the last frame answers; 0 for a frame at the fixed rate.
        self.request = 0
        #: The next frame will have at least this many bytes.
        self.next_least_bytes = 0
        #: The time between frames at the fixed rate; 0 until the box has said.
        self.period_ns = 0
        self._index_limit = 0
        #: By index, the fields of an Entity that come before its pose.
        self._descriptions: dict[int, _Fields] = {}
        self._indexes: dict[_Fields, int] = {}
        self._markings: dict[str, set[int]] = {}
        self._motion: _ArrayMotion | _PlainMotion = _ArrayMotion() if _HAS_NUMPY else _PlainMotion()
        self._parts = _Parts()
        self._rates: dict[int, tuple[bytes, int]] = {}

    def __len__(self) -> int:
        return len(self._descriptions)

    def __iter__(self) -> Iterator[Entity]:
        return map(self._entity, self.poses())

    def __getitem__(self, index: int) -> Entity:
        return self._entity(self._motion.pose(self._descriptions[index][0]))

    def _entity(self, pose: _Fields) -> Entity:
        parts = self._parts.get(pose[0], self.time_ns)
        fields = self._descriptions[pose[0]] + (pose[1:4], pose[4:7], pose[7:10], parts)
        return tuple.__new__(Entity, fields)

    def find(self, exercise: int, entity_id: Sequence[int]) -> Entity | None:
        """The entity with this (site, application, entity), if there is one."""
        index = self._indexes.get((exercise, tuple(entity_id)))
        return None if index is None else self[index]

    def find_marking(self, marking: str) -> Entity | None:
        """The entity with this marking in any letter case. Of several, that of the lowest index."""
        indexes = self._markings.get(marking.upper())
        return self[min(indexes)] if indexes else None

    def rates(self, entity: Entity) -> Rates | None:
        """The entity's rates and age as of now, if the client asked for them."""
        found = self._rates.get(self._indexes.get((entity.exercise, entity.id), -1))
        if found is None:
            return None
        fields, t = _RATES_RECORD.unpack(found[0]), (self.time_ns - found[1]) * 1e-9
        return Rates(fields[0] + t, (fields[1], fields[2], fields[3]), _polynomial(fields, 4, 3, t))

    def contact(
        self,
        entity: Entity,
        own_position: Sequence[float],
        own_velocity: Sequence[float] = (0, 0, 0),
    ) -> Contact:
        """Range, bearing, elevation and closure from an ownship that is in the port's axes."""
        return _contact(self.axes, (own_position, own_velocity), (entity.position, entity.velocity))

    def poses(self) -> Iterator[tuple[Any, ...]]:
        """(index, psi, theta, phi, x, y, z, vx, vy, vz) of every entity, in no set order."""
        return self._motion.poses()

    def pose_records(self) -> bytes:
        """The same, undecoded; see POSE_DTYPE."""
        return self._motion.records()

    def indexes(self) -> Any:
        """The index of each row of positions(), velocities() and orientations()."""
        return self._motion.indexes()

    def positions(self) -> Any:
        """A new numpy array with a row for each entity. Without numpy, a list of tuples."""
        return self._motion.positions()

    def velocities(self) -> Any:
        return self._motion.velocities()

    def orientations(self) -> Any:
        return self._motion.orientations()

    def apply(self, frame: Any) -> None:
        """Applies one whole frame from any bytes-like object. BadFrame leaves the picture empty."""
        try:
            self.sequence = self._absorb(frame)
        except BadFrame:
            Picture.__init__(self)
            raise
        self._show(self._take_news())

    def _take_news(self) -> _News:
        news, self._news = self._news, _News()
        return news

    def _show(self, news: _News) -> None:
        self.removals, self.described = news.removals, list(news.described)
        self.shots, self.pdus = news.shots, news.pdus

    def _lose_everything(self) -> None:
        for index, exercise, entity_id, *_ in self._descriptions.values():
            self._news.note_removal(Removal(index, Reason.TIMED_OUT, exercise, entity_id))
        self._empty()

    def _absorb(self, data: Any) -> int:
        """Applies a frame, keeps its news for later, and returns its sequence."""
        frame = memoryview(data).cast("B")
        _require(len(frame) >= _HEADER.size, "cut short")
        length = frame_length(frame)
        _require(len(frame) >= length, "cut short")
        header = _HEADER.unpack_from(frame)
        version, axes, sequence, self.time_ns, self.utc_ns = header[:5]
        self.request, self.next_least_bytes, removals, descriptions, poses, parts = header[5:11]
        pdus, entities, index_limit, run_bytes = header[11:15]
        _require(axes <= Axes.LOCAL, "unknown axes")
        _require(self._index_limit <= index_limit <= _MAX_ENTITIES, "index limit")
        self.axes, self._index_limit = Axes(axes), index_limit
        self.origin = header[15], header[16], header[17]

        descriptions_at = _HEADER.size + removals * _REMOVAL.size
        runs_at = descriptions_at + descriptions * _DESCRIPTION.size
        poses_at = runs_at + (run_bytes if version == 2 else 0)
        parts_at = poses_at + poses * _POSE.size
        pdus_at = parts_at + parts * _PART_BYTES
        _require(pdus_at <= length, "record count")
        _require(poses_at % 8 == 0, "length of the runs")

        for fields in _REMOVAL.iter_unpack(frame[_HEADER.size : descriptions_at]):
            self._remove(*fields)
        described = list(
            map(self._describe, _DESCRIPTION.iter_unpack(frame[descriptions_at:runs_at]))
        )
        pieces, shots = self._apply_runs(frame[runs_at:poses_at])
        if poses:
            pieces.append((_WHOLE, frame[poses_at:parts_at]))
        self._motion.advance(self.time_ns, self.axes, pieces)
        _require(all(map(self._motion.has_piece, described)), "an entity without a pose")
        self._parts.put(frame[parts_at:pdus_at], _PART_BYTES, self.time_ns)
        _require(entities == len(self), "entity count")
        self._news.pdus += list(_read_pdus(frame[pdus_at:length], pdus))
        self._news.shots += shots
        return int(sequence)

    def _remove(self, index: int, reason: int, exercise: int, *entity_id: Any) -> None:
        _require(index in self._descriptions, "removal of an unknown index")
        _require(Reason.DEACTIVATED <= reason <= Reason.FILTERED, "removal reason")
        self._unlist(self._descriptions.pop(index))
        self._motion.remove(index)
        self._parts.resize(index, 0)
        self._rates.pop(index, None)
        self._news.note_removal(Removal._make((index, Reason(reason), exercise, entity_id)))

    def _describe(self, f: _Fields) -> int:
        index: int = f[0]
        _require(index < self._index_limit, "index past its limit")
        new = index, f[2], f[3:6], f[1], f[6], f[7:14], f[14:21], f[21], f[22], f[24]
        old = self._descriptions.get(index)
        if old:
            _require(old[1:3] == new[1:3], "index in use")
            self._unlist(old)
        else:
            self._motion.add(index)
        self._descriptions[index] = new
        self._indexes[new[1:3]] = index
        self._markings.setdefault(_marking(f[22]).upper(), set()).add(index)
        self._parts.resize(index, f[23])
        self._news.described.setdefault(index, not old)
        return index

    def _unlist(self, description: _Fields) -> None:
        self._indexes.pop(description[1:3], None)
        marking = _marking(description[8]).upper()
        self._markings[marking].remove(description[0])
        if not self._markings[marking]:
            del self._markings[marking]

    def _apply_runs(self, runs: memoryview) -> tuple[list[_Pieces], list[Shot]]:
        """Applies what it can, and returns the runs of pieces and the shots."""
        pieces, at = [], 0
        shots: list[Shot] = []
        while at < len(runs):
            kind, p, v, a, size, count = _RUN.unpack_from(runs, at)
            records = runs[at + _RUN.size : at + _RUN.size + size * count]
            at += _RUN.size + _padded(size * count)
            _require(at <= len(runs), "length of a run")
            _require(size == _RUN_RECORD_BYTES.get(kind, size), "size of a run's records")
            if kind == _PIECES:
                shape = _piece_shape(p, v, a)
                _require(size == shape.record.size, "size of a piece")
                if count:
                    pieces.append((shape, records))
            elif kind == _MOVING_PARTS:
                self._parts.put(records, size, self.time_ns)
            elif kind == _RATES:
                rates = dict(_by_index(records, size, self.time_ns))
                _require(rates.keys() <= self._descriptions.keys(), "rates of an unknown index")
                self._rates.update(rates)
            elif kind == _SHOTS:
                shots += map(_read_shot, _SHOT.iter_unpack(records))
            elif kind == _PERIOD:
                for (self.period_ns,) in struct.iter_unpack("<q", records):
                    _require(self.period_ns > 0, "period")
        return pieces, shots


# ---- Messages to the box ----

_REQUEST, _DATAGRAM, _GREETING, _RECEIPT, _OWN_DESCRIPTION, _OWN_POSE, _END, _OWN_SHOT = range(1, 9)
_GOODBYE = 9
_NAME_BYTES = 32
_MAX_OWN_PARTS = 127
_ENTITY_IMPACT, _BURST = 1, 5
_MAX_U8, _MAX_U16, _MAX_U32 = 0xFF, 0xFFFF, 0xFFFF_FFFF
#: The greatest length of each vector: a little under what the box takes.
_BOUNDS = dict(position=4e9, orientation=4e5, velocity=4e5, acceleration=4e6, angular_velocity=4e4)
_MAX_F32 = 3.4e38


def _message(message_type: int, body: bytes) -> bytes:
    return struct.pack("<II", 8 + len(body), message_type) + body


def _whole(name: str, value: Any, most: int, least: int = 0) -> int:
    with contextlib.suppress(TypeError):
        if least <= operator.index(value) <= most:
            return operator.index(value)
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def _real(name: str, value: float, least: float = -_MAX_F32, most: float = _MAX_F32) -> float:
    if not least <= value <= most:
        raise ValueError(f"{name} must be finite, from {least:g} to {most:g}, not {value}")
    return value


def _vector(name: str, value: Iterable[float]) -> tuple[float, ...]:
    vector = tuple(map(float, value))
    if len(vector) != 3 or not math.hypot(*vector) <= _BOUNDS[name]:
        raise ValueError(
            f"{name} must be three finite numbers, at most {_BOUNDS[name]:g} long, not {vector}"
        )
    return vector


def _position(value: Iterable[float], axes: Axes) -> tuple[float, ...]:
    position = _vector("position", value)
    if axes == Axes.GEODETIC and abs(position[0]) > 90:
        raise ValueError(f"this port's positions start with a latitude, not {position[0]}")
    return position


def _id(name: str, value: Sequence[int], own: bool = False) -> list[int]:
    if len(value) != 3:
        raise ValueError(f"{name} must be (site, application, entity), not {value!r}")
    limits = zip(
        ("site", "application", "entity"), (65_534, 65_534, 65_533) if own else [_MAX_U16] * 3
    )
    return [_whole(f"{name}'s {part}", n, most, int(own)) for n, (part, most) in zip(value, limits)]


def _type(name: str, value: EntityType) -> list[int]:
    try:
        numbers = list(map(int, value.split(":")) if isinstance(value, str) else value)
        struct.pack("<2BH4B", *numbers)
    except (ValueError, struct.error):
        raise ValueError(f"{name} must be like '1:2:225:1:3:0:0', not {value!r}") from None
    return numbers


def _own_name(exercise: int, entity_id: Sequence[int]) -> bytes:
    return struct.pack(
        "<B3H", _whole("exercise", exercise, _MAX_U8), *_id("the ID", entity_id, True)
    )


def _own_description(
    name: bytes,
    *,
    type: EntityType = (0,) * 7,
    marking: str = "",
    force: int = 0,
    appearance: int = 0,
    capabilities: int = 0,
    alternative_type: EntityType = (0,) * 7,
    algorithm: int = 0,
    dis_version: int = 0,
    threshold_m: float = 0,
    threshold_deg: float = 0,
    heartbeat_s: float = 0,
) -> bytes:
    if len(marking) > 11 or not (marking.isascii() and marking.isprintable()):
        raise ValueError(f"a marking is up to 11 characters of printable ASCII, not {marking!r}")
    body = struct.pack(
        "<B7sII2BH4B2BH4B11sxBB2x3f4x",
        _whole("force", force, _MAX_U8),
        name,
        _whole("appearance", appearance, _MAX_U32),
        _whole("capabilities", capabilities, _MAX_U32),
        *_type("type", type),
        *_type("alternative_type", alternative_type),
        marking.encode(),
        _whole("algorithm", algorithm, 9),
        dis_version and _whole("dis_version", dis_version, 7, 5),
        _real("threshold_m", threshold_m, 0),
        _real("threshold_deg", threshold_deg, 0),
        _real("heartbeat_s", heartbeat_s, 0),
    )
    return _message(_OWN_DESCRIPTION, body)


def _own_parts(parts: Mapping[int, float | tuple[float, int]]) -> bytes:
    if len(parts) > _MAX_OWN_PARTS:
        raise ValueError(f"an entity may have up to {_MAX_OWN_PARTS} parts, not {len(parts)}")
    packed = b""
    for part_type, given in parts.items():
        value, attached_to = given if isinstance(given, tuple) else (given, 0)
        packed += struct.pack(
            "<IfH2x",
            _whole("a part's type", part_type, _MAX_U32),
            _real("a part's value", value),
            _whole("the part that another is attached to", attached_to, len(parts)),
        )
    return packed


def _own_shot(
    kind: ShotKind,
    firer: Sequence[int],
    target: Sequence[int] | None,
    position: Sequence[float],
    event: int,
    result: int,
    range_m: float,
    /,
    *,
    velocity: Sequence[float] = (0, 0, 0),
    type: EntityType = (0,) * 7,
    munition: Sequence[int] = (0, 0, 0),
    warhead: int = 0,
    fuse: int = 0,
    quantity: int = 1,
    rate: int = 0,
    exercise: int = 0,
) -> bytes:
    body = _SHOT.pack(
        kind,
        _whole("exercise", exercise, _MAX_U8),
        *_id("the firer", firer, own=True),
        *_id("the target", (0, 0, 0) if target is None else target),
        *_id("the munition", munition),
        _whole("event", event, _MAX_U16),
        _whole("result", result, _MAX_U8),
        *position,
        *_vector("velocity", velocity),
        _real("range_m", range_m, 0),
        *_type("type", type),
        _whole("warhead", warhead, _MAX_U16),
        _whole("fuse", fuse, _MAX_U16),
        _whole("quantity", quantity, _MAX_U16),
        _whole("rate", rate, _MAX_U16),
    )
    return _message(_OWN_SHOT, body)


class _OwnEntity(NamedTuple):
    """What stays as it was when a call to publish leaves it out."""

    description: dict[str, Any] = {}
    message: bytes = b""
    orientation: Sequence[float] = (0, 0, 0)
    parts: bytes = b""


# ---- One connection ----

_WINDOW_FRAMES = 64
_FRAMES_PER_RECEIPT = 8
_STALE_NS = 100_000_000
#: A host that calls more rarely, and never waits, could find only stale frames every time.
_RARELY_S = 0.2
_SILENCE_S = 3
_RETRY_S = 0.5
#: A socket takes no infinite timeout.
_LONGEST_WAIT_S = 3600


class _Lateness:
    """Notices by the host's clock that even the newest frame to have arrived is old.

    Large frames fill the socket before they use up the window, and the box then skips the host.
    """

    _FULL_SOCKET_BYTES = 1 << 15
    #: If frames are still late after this long, that is how long they take.
    _RECOVERY_S = 1
    #: For each frame judged; far more than two clocks drift apart.
    _DRIFT_S = 1e-3

    def __init__(self) -> None:
        self._read_at_s = time.monotonic()
        self._delay_s = self._usual_delay_s = math.inf
        self._may_be_full = False
        self._late_until_s: float | None = None

    def note_arrivals(self, frames: Sequence[tuple[int, bytearray]], unread: bytearray) -> None:
        if self._usual_delay_s == math.inf:
            # The first frame was sent on connecting, however late it is read.
            self._usual_delay_s = self._read_at_s - frames[0][0] / 1e9
        now_s = time.monotonic()
        if now_s - self._read_at_s > self._RECOVERY_S / 2:
            self._late_until_s = None  # The host has paused again.
        self._read_at_s, self._delay_s = now_s, now_s - frames[-1][0] / 1e9
        sizes = [len(frame) for _, frame in frames] + [len(unread)]
        self._may_be_full = sum(sizes) > max(self._FULL_SOCKET_BYTES, sizes[0])

    def is_late(self, period_ns: int) -> bool:
        if period_ns and self._delay_s - self._usual_delay_s > (_STALE_NS + period_ns) / 1e9:
            if self._late_until_s is None and self._may_be_full:
                self._late_until_s = time.monotonic() + self._RECOVERY_S
            if self._late_until_s is not None and time.monotonic() < self._late_until_s:
                return True
            self._usual_delay_s = self._delay_s
        self._usual_delay_s = min(self._delay_s, self._usual_delay_s + self._DRIFT_S)
        self._late_until_s = None
        return False


class _Link:
    """Cuts what arrives into frames, and keeps the window open.

    A failure is kept and not raised, because the frames that came before it still count.
    """

    def __init__(self, address: tuple[str, int], greeting: bytes, patience_s: float) -> None:
        self.failure: OSError | None = None
        #: Those that have arrived and are not yet applied, with their validity times.
        self.frames: collections.deque[tuple[int, bytearray]] = collections.deque()
        #: The messages that have described the host's entities on this connection, by ID and
        #: then by exercise.
        self.described: dict[bytes, dict[int, bytes]] = collections.defaultdict(dict)
        #: Whether a request has ended frames at the fixed rate.
        self.by_request = False
        #: When the box last sent a byte, or was last given cause to.
        self.quiet_since_s = time.monotonic()
        #: When the host was last told of no frame, if only stale ones have come since its last.
        self.starved_at_s: float | None = None
        self._arrived = self._applied = self._receipted = 0
        self._unread, self._unsent = bytearray(), bytearray()
        self._chunk = memoryview(bytearray(1 << 18))
        self._wake_after_bytes = 1
        self._socket = socket.create_connection(address, patience_s)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lateness = _Lateness()
        self.write(greeting)

    def close(self) -> None:
        self._socket.close()

    def say_goodbye(self) -> None:
        """Never waits: a box that takes no more has lost this host already."""
        if self.failure is None:
            with contextlib.suppress(OSError):
                self._socket.settimeout(0)
                self._socket.send(self._unsent + _message(_GOODBYE, b""))

    def write(self, messages: bytes) -> None:
        if self.failure is None:
            try:
                self._socket.settimeout(PATIENCE_S)
                self._socket.sendall(self._unsent + messages)
                self._unsent.clear()
            except OSError as error:
                self.failure = error

    def read(self) -> None:
        """Takes all that has arrived."""
        while len(self.frames) <= 2 * _WINDOW_FRAMES and self._receive(0):
            pass

    def wait(self, least_frame_bytes: int, timeout_s: float) -> None:
        """Sleeps until a frame may be whole. One of many segments wakes the host once."""
        length = max(_HEADER.size, min(least_frame_bytes, _MAX_FRAME_BYTES))
        if len(self._unread) >= _HEADER.size:
            length = frame_length(self._unread)
        if length - len(self._unread) != self._wake_after_bytes:
            self._wake_after_bytes = length - len(self._unread)
            # Windows lacks the option.
            with contextlib.suppress(OSError, AttributeError):
                self._socket.setsockopt(
                    socket.SOL_SOCKET, socket.SO_RCVLOWAT, self._wake_after_bytes
                )
        self._receive(timeout_s)

    def _receive(self, timeout_s: float) -> bool:
        if self.failure:
            return False
        try:
            self._socket.settimeout(timeout_s)
            got = self._socket.recv_into(self._chunk)
            if got == 0:
                raise ConnectionError("the box closed the connection")
            self.quiet_since_s = time.monotonic()
            self._unread += self._chunk[:got]
            self._cut_frames()
            return True
        except BlockingIOError:
            pass
        except OSError as error:
            # A timeout with a number means that TCP itself has given up.
            if error.errno or not isinstance(error, socket.timeout):
                self.failure = error
        return False

    def _cut_frames(self) -> None:
        while len(self._unread) >= _HEADER.size:
            length = frame_length(self._unread)
            if len(self._unread) < length:
                return
            frame, self._unread = self._unread, self._unread[length:]
            del frame[length:]
            self.frames.append((_TIME.unpack_from(frame)[0], frame))
            self._arrived += 1
            self._lateness.note_arrivals(self.frames, self._unread)

    def is_stale(self, picture: Picture) -> bool:
        """Whether a frame at the fixed rate should give way to one that has come or soon will."""
        window_is_used_up = self._arrived >= self._receipted + _WINDOW_FRAMES
        if window_is_used_up or self._lateness.is_late(picture.period_ns):
            # The last frame before a failure is the last chance to give the news.
            return bool(self.frames) or not self.failure
        return any(later_ns - picture.time_ns > _STALE_NS for later_ns, _ in reversed(self.frames))

    def note_applied(self, sequence: int, time_ns: int) -> None:
        self._applied += 1
        if self._applied % _FRAMES_PER_RECEIPT == 0:
            self._unsent += _message(_RECEIPT, struct.pack("<I4xq", sequence, time_ns))

    def send_receipts(self) -> None:
        """Sends them only once a backlog is cleared, or a slow host would never get to its end."""
        self._receipted = self._applied - self._applied % _FRAMES_PER_RECEIPT
        if self._unsent:
            # The next read finds out if the connection has failed.
            with contextlib.suppress(OSError):
                self._socket.settimeout(0)
                del self._unsent[: self._socket.send(self._unsent)]
                self.quiet_since_s = time.monotonic()


# ---- The client ----


class Client:
    """A connection to a frame port. Iterating gives the picture after each frame.

    A failure raises OSError, of which BadFrame is one kind, and closes the connection. With
    reconnect on, it gives one empty picture instead, and next() tries to connect again.
    """

    def __init__(
        self,
        host: str,
        port: int,
        *,
        compact: bool = True,
        rates: bool = False,
        name: str | None = None,
        reconnect: bool = False,
    ) -> None:
        if rates and not compact:
            raise ValueError("rates come only with compact poses")
        if name is None:
            name = os.path.basename(sys.argv[0] if sys.argv else "") or "python"
        short_name = name.encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore").encode()
        poses, number = 3 if rates else 1 if compact else 0, secrets.randbits(64) or 1
        greeting = struct.pack("<HHIQ32s", 2, poses, _WINDOW_FRAMES, number, short_name)

        self.picture = Picture()
        #: Why the connection was last lost, or could not be made.
        self.error: OSError | None = None
        self._dial = functools.partial(_Link, (host, port), _message(_GREETING, greeting))
        self._reconnect = reconnect
        self._link: _Link | None = None
        self._attempt: concurrent.futures.Future[_Link] | None = None
        self._retry_at_s = 0.0
        self._loss_is_told = False
        self._returned = self._last_request = self._last_event = 0
        self._open_request = b""
        self._own: dict[bytes, _OwnEntity] = {}
        try:
            self._link = self._dial(_RETRY_S if reconnect else PATIENCE_S)
        except OSError as error:
            self._retry_at_s = time.monotonic() + _RETRY_S
            self._fail(error)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, _kind: object, raised: BaseException | None, _trace: object) -> None:
        # A program that crashes should be missed. Ctrl-C and sys.exit() are not of this class.
        if isinstance(raised, Exception):
            self._hang_up()
        self.close()

    def __iter__(self) -> Iterator[Picture]:
        while True:
            self.next()
            yield self.picture

    @property
    def connected(self) -> bool:
        return self._link is not None and self._link.failure is None

    def close(self) -> None:
        """Says goodbye, so that the box does not take this host for lost."""
        self._reconnect = False
        if self._link:
            self._link.say_goodbye()
        self._hang_up()
        if self._attempt:
            self._attempt.add_done_callback(
                lambda done: None if done.exception() else done.result().close()
            )
            self._attempt = None

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def _fail(self, error: OSError) -> None:
        self.error = error
        self._hang_up()
        if not self._reconnect:
            if isinstance(error, BadFrame):
                Picture.__init__(self.picture)
            raise error

    def _open_link(self) -> _Link | None:
        if self._link is None and not self._reconnect:
            raise ConnectionError("the connection is closed")
        return self._link

    def next(self, timeout_s: float | None = None) -> bool:
        """Applies the next fresh frame to self.picture if it comes in time, and says if it did.

        With a frame loop of your own, call next(0) until it is false. A call that comes long after
        one that found only stale frames may wait up to 0.2 s, whatever its timeout.
        """
        deadline_s = time.monotonic() + (math.inf if timeout_s is None else timeout_s)
        while True:
            if link := self._open_link():
                try:
                    if not self._take_frame(link, deadline_s):
                        return False
                    break
                except OSError as error:
                    self._fail(error)
            elif not self._loss_is_told:
                self._loss_is_told = True
                self.picture._lose_everything()
                break
            elif not self._connect_again(deadline_s):
                return False
        self.picture._show(self.picture._take_news())
        self.picture.sequence = self._returned
        self._returned += 1
        return True

    def _take_frame(self, link: _Link, deadline_s: float) -> bool:
        if link.starved_at_s is not None and time.monotonic() - link.starved_at_s > _RARELY_S:
            deadline_s = max(deadline_s, time.monotonic() + _RARELY_S)
        while True:
            now_s = time.monotonic()
            wait_s = min(deadline_s, self._silent_at_s(link), now_s + _LONGEST_WAIT_S) - now_s
            if wait_s > 0 and not link.frames:
                link.wait(self.picture.next_least_bytes, wait_s)
            link.read()
            if link.frames and self._catch_up(link):
                return True
            if link.failure:
                raise link.failure
            if time.monotonic() >= self._silent_at_s(link):
                raise ConnectionError("the box has gone silent")
            if time.monotonic() >= deadline_s:
                if link.starved_at_s is not None:
                    link.starved_at_s = time.monotonic()
                return False

    def _silent_at_s(self, link: _Link) -> float:
        if link.by_request and not self._open_request:
            return math.inf
        return link.quiet_since_s + _SILENCE_S + 3 * self.picture.period_ns / 1e9

    def _catch_up(self, link: _Link) -> bool:
        """Applies the frames that have arrived, up to the first that is fit to return."""
        picture, fresh = self.picture, False
        picture._show(_News())
        self._loss_is_told = False
        look_again_at_s = time.monotonic() + _STALE_NS / 2e9
        while link.frames and not fresh:
            link.note_applied(picture._absorb(link.frames.popleft()[1]), picture.time_ns)
            if picture.request == self._last_request:
                self._open_request = b""
            fresh = picture.request != 0 or not link.is_stale(picture)
            if fresh and not picture.request and time.monotonic() > look_again_at_s:
                # Only once, so that even a host that is slower than the box gets a frame.
                look_again_at_s = math.inf
                link.read()
                fresh = not link.is_stale(picture)
        link.send_receipts()
        link.starved_at_s = None if fresh else time.monotonic()
        return fresh

    def _connect_again(self, deadline_s: float) -> bool:
        while True:
            now_s = time.monotonic()
            if self._attempt is None and now_s >= self._retry_at_s:
                self._retry_at_s = now_s + _RETRY_S
                # On another thread, because looking a name up takes no timeout.
                threads = concurrent.futures.ThreadPoolExecutor(1)
                self._attempt = threads.submit(self._dial, _RETRY_S)
                threads.shutdown(wait=False)
            left_s = max(0, min(deadline_s - now_s, _RETRY_S))
            if self._attempt is None:
                time.sleep(min(left_s, self._retry_at_s - now_s))
            elif concurrent.futures.wait([self._attempt], left_s).done:
                attempt, self._attempt = self._attempt, None
                try:
                    self._link = attempt.result()
                except OSError as error:
                    self.error = error
                else:
                    self._link.quiet_since_s, self._returned = time.monotonic(), 0
                    self._ask()
                    return True
            if time.monotonic() >= deadline_s:
                return False

    def _write(self, messages: bytes) -> bool:
        if link := self._open_link():
            link.write(messages)
            if link.failure and not self._reconnect:
                self._fail(link.failure)
        return self.connected

    def request(self, lead_s: float = 0) -> int:
        """Asks for the world as of now plus the lead, which ends frames at the fixed rate.

        Returns the number that picture.request has once the reply is applied.
        """
        if not abs(lead_s) <= MAX_LEAD_S:
            raise ValueError(f"the lead must be within {MAX_LEAD_S} s, not {lead_s}")
        # A host that keeps asking a dead box must still find it silent.
        if (link := self._open_link()) and not self._open_request:
            link.quiet_since_s = time.monotonic()
        self._last_request = self._last_request % 0x7FFFFFFF + 1
        self._open_request = struct.pack("<Ii", self._last_request, round(lead_s * 1e6))
        self._ask()
        return self._last_request

    def _ask(self) -> None:
        if self._link and self._open_request:
            self._link.by_request = True
            self._write(_message(_REQUEST, self._open_request))

    def send(self, datagram: bytes) -> bool:
        """Sends one datagram of the host's own PDUs to the LAN and the box's other hosts.

        Like publish, end and detonate, it returns False while the client waits to reconnect.
        """
        if not 0 < len(datagram) <= MAX_DATAGRAM_BYTES:
            raise ValueError(f"a datagram holds 1 to {MAX_DATAGRAM_BYTES} bytes")
        return self._write(_message(_DATAGRAM, datagram))

    def publish(
        self,
        entity_id: Sequence[int],
        position: Sequence[float],
        orientation: Sequence[float] | None = None,
        velocity: Sequence[float] | None = None,
        *,
        acceleration: Sequence[float] | None = None,
        angular_velocity: Sequence[float] | None = None,
        parts: Mapping[int, float | tuple[float, int]] | None = None,
        time_ns: int | None = None,
        exercise: int = 0,
        **description: Any,
    ) -> bool:
        """Gives the true pose of one of the host's entities, in the port's axes, for this frame.

        The box estimates a rate that is left out. Anything else that is left out stays as it was.
        The description's keywords are type, marking, force, appearance, capabilities,
        alternative_type, algorithm, dis_version, threshold_m, threshold_deg and heartbeat_s.
        """
        name = _own_name(exercise, entity_id)
        was = self._own.get(name, _OwnEntity())
        whole = {**was.description, **{k: v for k, v in description.items() if v is not None}}
        own = _OwnEntity(
            whole,
            _own_description(name, **whole) if description or not was.message else was.message,
            was.orientation if orientation is None else _vector("orientation", orientation),
            was.parts if parts is None else _own_parts(parts),
        )
        rates = dict(
            velocity=velocity, acceleration=acceleration, angular_velocity=angular_velocity
        )
        time_ns = time.perf_counter_ns() if time_ns is None else time_ns
        pose = struct.pack(
            "<B7sq3d12f",
            sum(1 << bit for bit, rate in enumerate(rates.values()) if rate is not None),
            name,
            _whole("time_ns", time_ns, 2**63 - 1, -(2**63)),
            *_position(position, self.picture.axes),
            *own.orientation,
            *[x for k, v in rates.items() for x in _vector(k, (0, 0, 0) if v is None else v)],
        )
        self._own[name] = own
        messages = _message(_OWN_POSE, pose + own.parts)
        if self._link and self._link.described[name[1:]].get(exercise) != own.message:
            self._link.described[name[1:]][exercise] = own.message
            messages = own.message + messages
        return self._write(messages)

    def end(self, entity_id: Sequence[int], *, exercise: int = 0) -> bool:
        """Deactivates one of the host's entities, and forgets its description."""
        name = _own_name(exercise, entity_id)
        self._own.pop(name, None)
        if self._link:
            # Under any exercise, because 0 is another name for the port's.
            self._link.described.pop(name[1:], None)
        return self._write(_message(_END, b"\0" + name))

    def fire(
        self,
        firer: Sequence[int],
        target: Sequence[int] | None,
        position: Sequence[float],
        *,
        range_m: float = 0,
        **details: Any,
    ) -> int:
        """Sends a Fire, and returns its event number; or 0 while the client waits to reconnect.

        The other keywords are velocity, type, munition, warhead, fuse, quantity, rate and exercise.
        """
        event, position = self._last_event % _MAX_U16 + 1, _position(position, self.picture.axes)
        shot = _own_shot(ShotKind.FIRE, firer, target, position, event, 0, range_m, **details)
        if not self._write(shot):
            return 0
        self._last_event = event
        return event

    def detonate(
        self,
        firer: Sequence[int],
        target: Sequence[int] | None,
        position: Sequence[float],
        *,
        event: int = 0,
        result: int | None = None,
        **details: Any,
    ) -> bool:
        """Sends a Detonation for the event that fire returned. The other keywords are fire's.

        Unless it is given, the result is a hit on the target if there is one, or else a burst.
        """
        position = _position(position, self.picture.axes)
        if result is None:
            result = _ENTITY_IMPACT if target is not None and any(target) else _BURST
        return self._write(
            _own_shot(ShotKind.DETONATION, firer, target, position, event, result, 0, **details)
        )
