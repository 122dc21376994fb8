"""The machines at the other ends of the box's two cables. They pack and read DIS by themselves."""

import ctypes
import socket
import struct
from contextlib import contextmanager
from typing import Iterator

DIS_PORT = 3000
POSITION = (6378137.0, 1000.0, -2000.0)
FRIENDLY, OPPOSING = 1, 2


def entity_state(number: int, force: int = FRIENDLY, application: int = 1) -> bytes:
    """A parked DIS 7 tank, which lives for 144 s, and whose marking is E and its number."""
    pdu = bytearray(144)
    struct.pack_into(">4BIH2x3HB", pdu, 0, 7, 1, 1, 1, 0, len(pdu), 1, application, number, force)
    struct.pack_into(">BBHB", pdu, 20, 1, 1, 225, 1)
    struct.pack_into(">3d", pdu, 48, *POSITION)
    pdu[88] = 1
    struct.pack_into("B11s", pdu, 128, 1, b"E%d" % number)
    return bytes(pdu)


def _enter(namespace: str) -> None:
    with open(namespace) as file:
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), 0) != 0:
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")


class Station:
    def __init__(self, namespace: str, address: str, box: str) -> None:
        self._namespace = namespace
        self.address = address
        self.box = box
        self._heard: set[int] = set()
        with self.inside():
            self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self._socket.bind(("", DIS_PORT))

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Sockets that are made meanwhile belong to this machine."""
        _enter(f"/run/netns/{self._namespace}")
        try:
            yield
        finally:
            _enter("/proc/1/ns/net")

    def broadcast(self, pdu: bytes) -> None:
        self._socket.sendto(pdu, (self.address.rpartition(".")[0] + ".255", DIS_PORT))

    def heard(self) -> set[int]:
        """The entities that the box has sent here, whole and in their place."""
        while True:
            try:
                pdu, (source, _) = self._socket.recvfrom(2000, socket.MSG_DONTWAIT)
            except BlockingIOError:
                return self._heard
            if source == self.box:
                (number,) = struct.unpack_from(">H", pdu, 16)
                assert struct.unpack_from(">3d", pdu, 48) == POSITION, pdu.hex()
                assert pdu[129:140].rstrip(b"\0") == b"E%d" % number, pdu.hex()
                self._heard.add(number)

    def connects_to(self, address: str, port: int) -> bool:
        with self.inside(), socket.socket() as attempt:
            attempt.settimeout(3)
            return attempt.connect_ex((address, port)) == 0
