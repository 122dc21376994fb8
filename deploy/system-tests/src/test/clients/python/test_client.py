"""What the tests of all the clients leave out: Python's own calls, and its own choices."""

from __future__ import annotations

import math
import socket
import struct
import time
import unittest
import unittest.mock
from typing import Any, ContextManager

import frames
import reckoner

OWN, PLACE = (1, 99, 1), (1.0, 2.0, 3.0)
ONE_ENTITY = frames.frame(
    0, 1, descriptions=[frames.description(0, 5)], runs=frames.piece_runs({0: frames.Piece()})
)


def clock_at(seconds: float) -> ContextManager[object]:
    return unittest.mock.patch("time.monotonic", lambda: seconds)


class ClientTest(unittest.TestCase):
    def connect(self, **options: Any) -> reckoner.Client:
        self.server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(self.server.close)
        client = reckoner.Client(*self.server.getsockname(), **options)
        self.addCleanup(client.close)
        self.box = self.server.accept()[0]
        self.addCleanup(self.box.close)
        self.greeting = self.message(3)
        return client

    def message(self, wanted_type: int) -> bytes:
        start = self.box.recv(8, socket.MSG_WAITALL)
        length, message_type = struct.unpack("<II", start)
        self.assertEqual(message_type, wanted_type)
        return start + self.box.recv(length - 8, socket.MSG_WAITALL)

    def test_cuts_a_long_name_between_characters(self) -> None:
        self.connect(name="x" + "é" * 40)
        self.assertEqual(self.greeting[24:], ("x" + "é" * 15 + "\0").encode())

    def test_keeps_what_a_later_publish_leaves_out_but_not_the_rates(self) -> None:
        client = self.connect()
        client.publish(
            OWN, PLACE, orientation=(1, 0, 0), velocity=(4, 5, 6), type="1:2:225:1:3:0:0",
            marking="OWN", parts={4107: 0.5, 4429: (0.25, 1)},
        )  # fmt: skip
        description, first = self.message(5), self.message(6)
        self.assertEqual(description[24:32], bytes([1, 2, 225, 0, 1, 3, 0, 0]))
        self.assertEqual(first[96:], struct.pack("<IfIIfI", 4107, 0.5, 0, 4429, 0.25, 1))
        client.publish(OWN, PLACE, type=(1, 2, 225, 1, 3, 0, 0))
        second = self.message(6)
        self.assertEqual((first[8], second[8]), (1, 0))
        self.assertEqual((second[24:60], second[96:]), (first[24:60], first[96:]))
        client.publish(OWN, PLACE, force=2)
        self.assertEqual(self.message(5), description[:8] + b"\2" + description[9:])

    def test_a_refused_publish_sends_and_changes_nothing(self) -> None:
        client = self.connect()
        client.publish(OWN, PLACE, marking="OWN")
        self.message(5), self.message(6)
        bad: dict[str, Any] = dict(
            type="1:2:3", force=1.5, velocity=(1, 2), orientation=(math.nan, 0, 0),
            acceleration=(1e39, 0, 0), dis_version=4, heartbeat_s=-1, parts={4107: math.inf},
        )  # fmt: skip
        for key, value in bad.items():
            with self.subTest(key), self.assertRaisesRegex(ValueError, key.rstrip("s")):
                client.publish(OWN, PLACE, marking="NEW", **{key: value})
        with self.assertRaisesRegex(TypeError, "markng"):
            client.publish(OWN, PLACE, markng="NEW")
        client.publish(OWN, PLACE, marking="OWN")
        self.message(6)

    def test_refuses_ecef_on_a_geodetic_port(self) -> None:
        client, ecef = self.connect(), (6_378_137, 0, 0)
        self.box.sendall(frames.frame(0, 0, axes=1))
        client.next()
        self.assertRaisesRegex(ValueError, "latitude", client.publish, OWN, ecef)
        self.assertRaisesRegex(ValueError, "latitude", client.fire, OWN, None, ecef)
        self.assertRaisesRegex(ValueError, "latitude", client.detonate, OWN, None, ecef)

    def test_describes_again_what_was_ended_under_the_ports_exercise(self) -> None:
        client = self.connect()
        client.publish(OWN, PLACE), client.end(OWN, exercise=1), client.publish(OWN, PLACE)
        for message_type in 5, 6, 7, 5, 6:
            self.message(message_type)

    def test_a_host_that_keeps_asking_finds_the_box_silent(self) -> None:
        client = self.connect()
        with self.assertRaisesRegex(ConnectionError, "silent"):
            for later_s in range(5):
                with clock_at(time.monotonic() + later_s):
                    client.request()
                    client.next(0)

    def poll_after_a_full_socket(self) -> reckoner.Client:
        """Two large frames have waited for 2 s, and the box has skipped the host since."""
        with clock_at(100):
            client = self.connect()
        for time_ns in 0, frames.FRAME_NS:
            period = frames.period(frames.FRAME_NS)
            self.box.sendall(frames.frame(time_ns, 0, runs=[period], pdus=[bytes(17_000)]))
        self.assertFalse(self.poll(client, 102))
        return client

    def poll(self, client: reckoner.Client, clock_s: float) -> bool:
        """The clock stands still, so the client must not wait on it."""
        time.sleep(0.1)
        with clock_at(clock_s), unittest.mock.patch("reckoner._RARELY_S", math.inf):
            return client.next(0)

    def test_skips_old_frames_that_filled_the_socket_and_not_the_window(self) -> None:
        client = self.poll_after_a_full_socket()
        self.box.sendall(frames.frame(2 * frames.FRAME_NS, 0))
        self.assertFalse(self.poll(client, 102.01))
        self.box.sendall(frames.frame(2 * frames.SECOND_NS, 0))
        self.assertTrue(self.poll(client, 102.02))
        self.assertEqual((client.picture.time_ns, len(client.picture.pdus)), (2e9, 2))

    def test_takes_frames_that_stay_late(self) -> None:
        client = self.poll_after_a_full_socket()
        taken = []
        for later_s in 0.4, 0.8, 1.2:
            self.box.sendall(frames.frame(round(later_s * 1e9), 0))
            taken.append(self.poll(client, 102 + later_s))
        self.assertEqual(taken, [False, False, True])

    def test_skips_old_frames_again_after_a_second_pause(self) -> None:
        client = self.poll_after_a_full_socket()
        self.box.sendall(2 * frames.frame(2 * frames.SECOND_NS, 0, pdus=[bytes(17_000)]))
        self.assertFalse(self.poll(client, 104))

    def test_with_reconnect_a_bad_frame_is_a_lost_connection(self) -> None:
        client = self.connect(reconnect=True)
        self.box.sendall(ONE_ENTITY + frames.frame(1, 3, descriptions=[frames.description(1, 6)]))
        self.assertEqual([client.next(20) and len(client.picture) for _ in "12"], [1, 0])
        self.assertEqual(client.picture.removals, [(0, reckoner.Reason.TIMED_OUT, 1, (1, 2, 5))])
        self.assertEqual(client.picture.described, [])
        self.assertIsInstance(client.error, reckoner.BadFrame)

    def test_a_closed_client_does_not_reconnect(self) -> None:
        client = self.connect(reconnect=True)
        client.close()
        self.assertFalse(client.connected)
        self.assertRaisesRegex(ConnectionError, "closed", client.next, 0)
        self.assertRaisesRegex(ConnectionError, "closed", client.publish, OWN, PLACE)
