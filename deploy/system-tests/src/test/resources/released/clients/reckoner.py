"""A Reckoner frame client for Python 3.8 and later. Copy this one file.

    with reckoner.Client("127.0.0.1", 3100) as box:
        for picture in box:
            for entity in picture:
                draw(entity.marking, entity.position)

Nothing is decoded until it is asked for. Use a client from one thread at a time.
The format is in docs/frame-format.md.
"""

from __future__ import annotations

import contextlib
import enum
import itertools
import socket
import struct
import time
from typing import Iterator, NamedTuple

MAX_LEAD_S = 10
MAX_DATAGRAM_BYTES = 65_507
#: Connecting or sending fails if the box takes longer than this.
PATIENCE_S = 5

#: The layout of Picture.pose_records(), for numpy.frombuffer.
POSE_DTYPE = [
    ("index", "<u4"),
    ("orientation", "<f4", 3),
    ("position", "<f8", 3),
    ("velocity", "<f4", 3),
    ("reserved", "<u4"),
]

_MAX_FRAME_BYTES = 256 << 20
_MAX_ENTITIES = 1 << 20
_PDU_HEADER_BYTES = 12
_REQUEST, _DATAGRAM = 1, 2

_START = struct.Struct("<I4sH")
_HEADER = struct.Struct("<10xHIqqII5III4x3d")
_REMOVAL = struct.Struct("<IBB3H4x")
_DESCRIPTION = struct.Struct("<4xBB3HI2BH4B2BH4BIx11sB?6x")
_POSE = struct.Struct("<I3f3d3f4x")
_PART = struct.Struct("<5xB2xIf16s")
_U32 = struct.Struct("<I")
_NAME = struct.Struct("<B3H")
_NAME_AT = slice(5, 12)
_PART_COUNT_AT = 48
_PRINTABLE = bytes(byte if 32 <= byte <= 126 else ord("?") for byte in range(256))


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


class Removal(NamedTuple):
    index: int
    reason: Reason
    exercise: int
    id: tuple[int, int, int]


class Part(NamedTuple):
    """A variable record. Type and value are 0 unless kind is 0, articulated."""

    kind: int
    type: int
    value: float
    record: bytes


class Entity(NamedTuple):
    """One entity as of one frame. Later frames do not change it."""

    index: int
    exercise: int
    id: tuple[int, int, int]
    force: int
    appearance: int
    type: tuple[int, ...]
    alternative_type: tuple[int, ...]
    capabilities: int
    raw_marking: bytes
    held: bool
    orientation: tuple[float, float, float]
    position: tuple[float, float, float]
    velocity: tuple[float, float, float]
    parts: tuple[Part, ...]

    @property
    def marking(self) -> str:
        """The marking, with '?' for any byte that does not print."""
        return self.raw_marking.partition(b"\0")[0].translate(_PRINTABLE).decode()


def _require(holds, what):
    if not holds:
        raise BadFrame("bad frame: " + what)


def frame_length(frame) -> int:
    """Checks the first 96 bytes of a frame, and returns its length."""
    length, magic, version = _START.unpack_from(frame)
    if magic != b"RKNR":
        raise BadFrame("this is not a Reckoner frame port")
    _require(version == 1, "unknown version")
    _require(_HEADER.size <= length <= _MAX_FRAME_BYTES and length % 8 == 0, "length")
    return length


def _keys(packed):
    return struct.unpack(f"<{len(packed) // 4}I", packed)


def _find_key(packed, wanted, start, end):
    """The offset of a run of whole keys, or -1."""
    at = packed.find(wanted, start, end)
    while at > 0 and at % 4:
        at = packed.find(wanted, at + 1, end)
    return at


def _difference(old, new):
    """The keys that only old has, each with its row, and those that only new has.

    Stretches that the two share are passed over as bytes. Any order gives the right answer.
    """
    stretch_bytes, reach_bytes = 256, 4096
    left, came = {}, set()
    matched_to = shift = 0
    for start in range(0, len(old), stretch_bytes):
        stretch = old[start : start + stretch_bytes]
        at = start + shift
        if not new.startswith(stretch, at):
            at = _find_key(new, stretch, max(matched_to, at - reach_bytes), at + reach_bytes)
        if at < 0:
            left.update(zip(_keys(stretch), itertools.count(start // 4)))
            continue
        if at > matched_to:
            came.update(_keys(new[matched_to:at]))
        matched_to, shift = at + len(stretch), at - start
    came.update(_keys(new[matched_to:]))
    return {key: left[key] for key in left.keys() - came}, came.difference(left)


class _Records:
    """The newest record for each key, at a cost in Python only for keys that start or stop coming.

    Each frame repeats nearly the same keys. So its section is kept whole, and a record is copied
    out to `resting` only when the next section lacks its key.
    """

    #: For this many look-ups in a frame, searching is quicker than building a table.
    _SEARCHES = 32

    def __init__(self, size, key_bytes):
        self._size = size
        self._key_bytes = key_bytes
        self._packed_keys = b""
        self._rows = None
        self._searches = 0
        self.section = b""
        self.resting = {}

    def __len__(self):
        return len(self.section) // self._size + len(self.resting)

    def replace(self, section, is_known):
        """Takes the next frame's section, and returns the keys that left it and that came."""
        packed = bytearray(len(section) // self._size * 4)
        for place, offset in enumerate(self._key_bytes):
            packed[place::4] = section[offset :: self._size]
        left, came = _difference(self._packed_keys, packed)
        _require(all(map(is_known, came)), "record of an unknown index or part")
        for key in filter(is_known, left):
            self.resting[key] = self._record(left[key])
        for key in came:
            self.resting.pop(key, None)
        self.section, self._packed_keys, self._rows, self._searches = section, packed, None, 0
        return left, came

    def _record(self, row):
        return self.section[row * self._size : (row + 1) * self._size]

    def get(self, key):
        if key in self.resting:
            return self.resting[key]
        self._searches += 1
        if self._searches <= self._SEARCHES:
            row = _find_key(self._packed_keys, _U32.pack(key), 0, None) // 4
        else:
            if self._rows is None:
                self._rows = dict(zip(_keys(self._packed_keys), itertools.count()))
            row = self._rows.get(key, -1)
        return None if row < 0 else self._record(row)


class Picture:
    """Every entity as of the last frame. len() counts them, and iterating gives each Entity."""

    def __init__(self):
        self.axes = Axes.ECEF
        self.origin = (0.0, 0.0, 0.0)
        self.sequence = 0
        #: When the picture is valid: since the box started, and since 1970.
        self.time_ns = self.utc_ns = 0
        #: The request that the last frame answers; 0 for a frame at the fixed rate.
        self.request = 0
        #: The next frame will have at least this many bytes.
        self.next_least_bytes = 0
        #: What the last frame brought: removals, indexes that are new or look different, and PDUs.
        self.removals: list[Removal] = []
        self.described: list[int] = []
        self.pdus: list[bytes] = []
        self._index_limit = 0
        self._descriptions = {}
        self._indexes = {}
        # Indexes that the last frame freed while they were moving, and those that it filled.
        self._vacated, self._added = set(), set()
        self._poses = _Records(_POSE.size, key_bytes=(0, 1, 2, 3))
        # A part's key is its entity's index * 256 + its number.
        self._parts = _Records(_PART.size, key_bytes=(4, 0, 1, 2))

    def __len__(self) -> int:
        return len(self._descriptions)

    def __iter__(self) -> Iterator[Entity]:
        return map(self._entity, self.poses())

    def __getitem__(self, index: int) -> Entity:
        if index not in self._descriptions:
            raise KeyError(index)
        return self._entity(_POSE.unpack(self._poses.get(index)))

    def find(self, exercise: int, entity_id: tuple[int, int, int]) -> Entity | None:
        """The entity with this (site, application, entity), if there is one."""
        index = self._indexes.get(_NAME.pack(exercise, *entity_id))
        return None if index is None else self[index]

    def poses(self) -> Iterator[tuple]:
        """(index, psi, theta, phi, x, y, z, vx, vy, vz) of every entity, in no set order."""
        return _POSE.iter_unpack(self.pose_records())

    def pose_records(self) -> bytes:
        """The same, undecoded; see POSE_DTYPE."""
        return b"".join((self._poses.section, *self._poses.resting.values()))

    def _entity(self, pose):
        index = pose[0]
        d = _DESCRIPTION.unpack(self._descriptions[index])
        parts = ()
        if d[22]:
            records = map(self._parts.get, range(index << 8, (index << 8) + d[22]))
            parts = tuple([Part._make(_PART.unpack(record)) for record in records if record])
        return Entity(
            index, d[1], d[2:5], d[0], d[5], d[6:13], d[13:20], d[20], d[21], d[23],
            pose[1:4], pose[4:7], pose[7:10], parts,
        )  # fmt: skip

    def apply(self, frame) -> None:
        """Applies one whole frame from any bytes-like object. BadFrame leaves the picture empty."""
        try:
            _require(len(frame) >= _HEADER.size and len(frame) >= frame_length(frame), "cut short")
            self._apply(memoryview(frame)[: frame_length(frame)])
        except BadFrame:
            self.__init__()
            raise

    def _apply(self, frame):
        header = _HEADER.unpack_from(frame)
        axes, self.sequence, self.time_ns, self.utc_ns = header[:4]
        self.request, self.next_least_bytes, *counts, pdus, entities, index_limit = header[4:13]
        _require(axes <= Axes.LOCAL, "unknown axes")
        _require(self._index_limit <= index_limit <= _MAX_ENTITIES, "index limit")
        self.axes, self.origin, self._index_limit = Axes(axes), header[13:], index_limit

        sections = []
        at = _HEADER.size
        for count, record in zip(counts, (_REMOVAL, _DESCRIPTION, _POSE, _PART)):
            start, at = at, at + count * record.size
            _require(at <= len(frame), "record count")
            sections.append(bytes(frame[start:at]))
        removals, descriptions, poses, parts = sections

        self._vacated, self._added = set(), set()
        self.removals = [self._remove(*fields) for fields in _REMOVAL.iter_unpack(removals)]
        starts = range(0, len(descriptions), _DESCRIPTION.size)
        self.described = [self._describe(descriptions[n : n + _DESCRIPTION.size]) for n in starts]
        self._check_poses(*self._poses.replace(poses, self._descriptions.__contains__))
        _require(not parts[3 :: _PART.size].strip(b"\0"), "unknown part")
        self._parts.replace(parts, self._has_part)
        self.pdus = list(self._read_pdus(frame, at, pdus))
        _require(entities == len(self), "entity count")

    def _remove(self, index, reason, exercise, *entity_id):
        _require(index in self._descriptions, "removal of an unknown index")
        _require(Reason.DEACTIVATED <= reason <= Reason.FILTERED, "removal reason")
        description = self._descriptions.pop(index)
        self._indexes.pop(description[_NAME_AT], None)
        if self._poses.resting.pop(index, None) is None:
            self._vacated.add(index)
        for number in range(description[_PART_COUNT_AT]):
            self._parts.resting.pop(index << 8 | number, None)
        return Removal(index, Reason(reason), exercise, entity_id)

    def _describe(self, description):
        (index,) = _U32.unpack_from(description)
        _require(index < self._index_limit, "index past its limit")
        name = description[_NAME_AT]
        _require(self._descriptions.get(index, description)[_NAME_AT] == name, "index in use")
        if index not in self._descriptions:
            self._added.add(index)
        self._descriptions[index] = description
        self._indexes[name] = index
        return index

    def _has_part(self, key):
        description = self._descriptions.get(key >> 8)
        return description is not None and key & 0xFF < description[_PART_COUNT_AT]

    def _check_poses(self, left, came):
        """Makes sure that there is one pose for each entity, and no other."""
        for index in self._vacated | self._added:
            posed = index in came or (index in self._vacated and index not in left)
            _require(posed == (index in self._descriptions), "a pose missing or left over")
        _require(len(self._poses) == len(self), "a repeated pose")

    @staticmethod
    def _read_pdus(frame, at, count):
        for _ in range(count):
            _require(at + 8 <= len(frame), "PDU count")
            (length,) = _U32.unpack_from(frame, at)
            _require(_PDU_HEADER_BYTES <= length <= len(frame) - at - 8, "PDU length")
            yield bytes(frame[at + 8 : at + 8 + length])
            at += 8 + (length + 7) // 8 * 8


class Client:
    """A connection to a frame port. Iterating gives the picture after each frame.

    A failure raises OSError, of which BadFrame is one kind, and closes the connection.
    """

    def __init__(self, host: str, port: int):
        self.picture = Picture()
        self._socket = socket.create_connection((host, port), PATIENCE_S)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = memoryview(bytearray())
        self._start = self._end = 0
        self._wake_after_bytes = 1
        self._last_request = 0

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_):
        self.close()

    def __iter__(self) -> Iterator[Picture]:
        while True:
            self.next()
            yield self.picture

    def close(self) -> None:
        self._socket.close()

    @contextlib.contextmanager
    def _closing_on_failure(self):
        try:
            yield
        except OSError:
            self.close()
            raise

    def next(self, timeout_s: float | None = None) -> bool:
        """Applies the next frame to self.picture if it comes in time, and says whether it did.

        With a frame loop of your own, call next(0) until it is false.
        """
        deadline_s = None if timeout_s is None else time.monotonic() + timeout_s
        with self._closing_on_failure():
            while self._end - self._start < (length := self._next_length()):
                left_s = None if deadline_s is None else max(0, deadline_s - time.monotonic())
                if not self._receive(length, left_s):
                    return False
            self.picture.apply(self._buffer[self._start : self._start + length])
        self._start += length
        return True

    def _next_length(self):
        if self._end - self._start >= _HEADER.size:
            return frame_length(self._buffer[self._start :])
        promised = self.picture.next_least_bytes
        return promised if _HEADER.size <= promised <= _MAX_FRAME_BYTES else _HEADER.size

    def _receive(self, length, timeout_s):
        self._make_room(length)
        if timeout_s != 0:
            self._wake_after(length - self._end)
        self._socket.settimeout(timeout_s)
        try:
            got = self._socket.recv_into(self._buffer[self._end :])
        except (BlockingIOError, socket.timeout) as error:
            if isinstance(error, socket.timeout) and error.errno:
                raise  # TCP itself has given up.
            return False
        if got == 0:
            raise ConnectionError("the box closed the connection")
        self._end += got
        return True

    def _make_room(self, length):
        unread = self._buffer[self._start : self._end]
        if len(self._buffer) < length + length // 8 + 65_536:
            self._buffer = memoryview(bytearray(length + length // 4 + 131_072))
        elif self._start == 0:
            return
        self._start, self._end = 0, len(unread)
        self._buffer[: self._end] = unread

    def _wake_after(self, missing_bytes):
        """Makes a frame of many segments wake the host once. Windows lacks the option."""
        if missing_bytes != self._wake_after_bytes:
            self._wake_after_bytes = missing_bytes
            with contextlib.suppress(OSError):
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, missing_bytes)

    def request(self, lead_s: float = 0) -> int:
        """Asks for the world as of now plus the lead, which ends frames at the fixed rate.

        Returns the number that picture.request has once the reply is applied.
        """
        if not abs(lead_s) <= MAX_LEAD_S:
            raise ValueError(f"the lead must be within {MAX_LEAD_S} s, not {lead_s}")
        self._last_request = self._last_request % 0x7FFFFFFF + 1
        self._write(_REQUEST, struct.pack("<Ii", self._last_request, round(lead_s * 1e6)))
        return self._last_request

    def send(self, datagram: bytes) -> None:
        """Sends one datagram of the host's own PDUs to the LAN and the box's other hosts."""
        if not 0 < len(datagram) <= MAX_DATAGRAM_BYTES:
            raise ValueError(f"a datagram holds 1 to {MAX_DATAGRAM_BYTES} bytes")
        self._write(_DATAGRAM, datagram)

    def _write(self, message_type, body):
        with self._closing_on_failure():
            self._socket.settimeout(PATIENCE_S)
            self._socket.sendall(struct.pack("<II", 8 + len(body), message_type) + body)
