"""Holds Picture to a model that is written from the format's page."""

from __future__ import annotations

import itertools
import math
import os
import random
import struct
import unittest
from typing import Iterable, Iterator

import frames
import reckoner
from frames import FRAME_NS, SECOND_NS, Piece, Terms


def evaluate(terms: Terms, t: float) -> list[float]:
    return [sum(term[axis] * t**power for power, term in enumerate(terms)) for axis in range(3)]


def expected_pose(piece: Piece, t: float, geodetic: bool) -> list[float]:
    slopes = [[power * x for x in term] for power, term in enumerate(piece.position)][1:]
    position, orientation = evaluate(piece.position, t), evaluate(piece.orientation, t)
    if geodetic:
        position[1] = math.remainder(position[1], 360)
    for axis in 0, 2:
        orientation[axis] = math.remainder(orientation[axis], math.tau)
    return position + evaluate(piece.velocity or slopes, t) + orientation


class Exercise:
    """Entities that come, go, report in every shape and change their parts, at random."""

    def __init__(self, seed: int, axes: int) -> None:
        self.rng, self.axes = random.Random(seed), axes
        self.time_ns = 0
        self.pieces: dict[int, tuple[int, Piece]] = {}
        #: When each part came, its value and rate, and whether it is held.
        self.parts: dict[int, list[tuple[int, float, float, bool]]] = {}

    def next_frame(self) -> bytes:
        rng = self.rng
        self.time_ns += 3 * FRAME_NS
        gone = [index for index in self.pieces if rng.random() < 0.05]
        for index in gone:
            del self.pieces[index], self.parts[index]
        described = {rng.choice([rng.randrange(30), rng.randrange(900)]) for _ in range(3)}
        for index in described:
            self.parts[index] = [(0, 0, 0, False)] * rng.randrange(4)
        due = [i for i, (since_ns, _) in self.pieces.items() if self.time_ns - since_ns > 0.9e9]
        reporting = described.union(due, (i for i in self.pieces if rng.random() < 0.1))
        pieces, poses, still, moving = {}, [], [], []
        for index in reporting:
            shape = rng.randint(1, 6), rng.randint(0, 6), rng.randint(1, 6)
            whole = rng.random() < 0.2
            piece = frames.random_piece(rng, *((1, 1, 1) if whole else shape))
            self.pieces[index] = self.time_ns, piece
            if whole:
                poses.append(frames.pose(index, piece))
            else:
                pieces[index] = piece
            for number in range(len(self.parts[index])):
                value, rate, held = rng.randrange(9) / 8, rng.randint(-2, 2), rng.random() < 0.5
                if index in described or rng.random() < 0.5:
                    self.parts[index][number] = self.time_ns, value, rate, held
                    if rate:
                        moving.append(frames.moving_part(index, number, value, rate, held))
                    else:
                        still.append(frames.part(index, number, value))
        runs = frames.piece_runs(pieces) + [frames.run(2, [record]) for record in moving]
        runs += [frames.run(3, [frames.rates(index) for index in reporting])]
        runs += [
            frames.run(4, [frames.shot(7)]),
            frames.run(99, [b"news"]),
            frames.period(FRAME_NS),
        ]
        rng.shuffle(runs)
        return frames.frame(
            self.time_ns,
            len(self.pieces),
            axes=self.axes,
            limit=900,
            removals=[frames.removal(index, index) for index in gone],
            descriptions=[frames.description(i, i, b"M", len(self.parts[i])) for i in described],
            runs=runs,
            poses=poses,
            parts=still,
            pdus=[b"thirteen byte"],
        )

    def pose(self, index: int) -> list[float]:
        since_ns, piece = self.pieces[index]
        return expected_pose(piece, (self.time_ns - since_ns) / 1e9, self.axes == 1)

    def part_values(self, index: int) -> Iterator[float]:
        for since_ns, value, rate, held in self.parts[index]:
            value += rate * (self.time_ns - since_ns) / 1e9
            yield sorted([0, value, 1])[1] if held else value


def picture_of(*markings: bytes) -> reckoner.Picture:
    """Entity i is at x = i + t."""
    picture = reckoner.Picture()
    descriptions = [frames.description(i, i, marking) for i, marking in enumerate(markings)]
    runs = frames.piece_runs({i: Piece([(i, 0, 0), (1, 0, 0)]) for i in range(len(markings))})
    picture.apply(frames.frame(0, len(markings), descriptions=descriptions, runs=runs))
    return picture


def decode_everything(picture: reckoner.Picture) -> None:
    for entity in picture:
        picture[entity.index], picture.rates(entity), picture.find_marking(entity.marking)
        picture.contact(entity, (36, -117, 0))
    picture.pose_records(), picture.positions(), picture.velocities(), picture.orientations()


class PictureTest(unittest.TestCase):
    def assert_close(self, got: Iterable[float], wanted: Iterable[float], within: float) -> None:
        for a, b in itertools.zip_longest(got, wanted):
            self.assertAlmostEqual(a, b, delta=within)

    def test_gives_arrays_only_with_numpy(self) -> None:
        self.assertEqual(type(picture_of(b"A").positions()).__name__, os.environ["ARRAY_TYPE"])

    def test_follows_the_model_in_every_view(self) -> None:
        for axes in range(3):
            exercise, picture = Exercise(axes, axes), reckoner.Picture()
            for _ in range(100):
                picture.apply(exercise.next_frame())
                looked_up = [picture[index] for index in picture.indexes()]
                self.assertEqual(looked_up, list(picture))
                self.assertCountEqual(picture.indexes(), exercise.pieces)
                records = struct.iter_unpack("<I3f3d3f4x", picture.pose_records())
                columns = picture.positions(), picture.velocities(), picture.orientations()
                for e, record, *rows in itertools.zip_longest(picture, records, *columns):
                    wanted = exercise.pose(e.index)
                    self.assert_close(e.position, wanted[:3], 1e-9)
                    self.assert_close(e.velocity, wanted[3:6], 1e-3)
                    self.assert_close(e.orientation, wanted[6:], 2e-6)
                    self.assertEqual(
                        list(map(tuple, rows)), [e.position, e.velocity, e.orientation]
                    )
                    self.assert_close(
                        record, (e.index, *e.orientation, *e.position, *e.velocity), 1e-4
                    )
                    values = [part.value for part in e.parts]
                    self.assert_close(values, exercise.part_values(e.index), 1e-9)

    def test_takes_many_parts_at_once_as_it_does_a_few(self) -> None:
        picture, numbers = picture_of(b"A", b"B"), range(200)
        moving = frames.run(2, [frames.moving_part(1, n, n, 2, False) for n in numbers])
        described = [frames.description(1, 1, parts=200)]
        picture.apply(frames.frame(SECOND_NS, 2, descriptions=described, runs=[moving]))
        still = [frames.part(1, n, -n) for n in numbers[:100]]
        picture.apply(frames.frame(3 * SECOND_NS, 2, parts=still))
        wanted = [(0, 4107 + n, -n if n < 100 else n + 4) for n in numbers]
        self.assertEqual([part[:3] for part in picture[1].parts], wanted)
        for index, number in (1, 200), (0, 0), (2**32 - 1, 0):
            picture = picture_of(b"A", b"B")
            parts = still + [frames.part(index, number, 0)]
            with self.assertRaisesRegex(reckoner.BadFrame, "part"):
                picture.apply(frames.frame(0, 2, descriptions=described, parts=parts))

    def test_leaves_angles_that_do_not_move_as_they_came(self) -> None:
        picture = picture_of(b"A", b"B")
        pieces = {0: Piece(orientation=[(5, 0, -5)]), 1: Piece(orientation=[(3, 0, 0), (2, 0, 0)])}
        picture.apply(frames.frame(0, 2, runs=frames.piece_runs(pieces)))
        picture.apply(frames.frame(SECOND_NS, 2))
        self.assertEqual(picture[0].orientation, (5, 0, -5))
        self.assertAlmostEqual(picture[1].orientation[0], 5 - math.tau, delta=1e-6)

    def test_what_was_taken_does_not_change_with_later_frames(self) -> None:
        picture = picture_of(b"A")
        entity, positions, records = picture[0], picture.positions(), picture.pose_records()
        picture.apply(frames.frame(2 * SECOND_NS, 1))
        decode_everything(picture)
        self.assertEqual(picture[0].position, (2, 0, 0))
        self.assertEqual((entity.position[0], positions[0][0], records[16:24]), (0, 0, bytes(8)))

    def test_an_empty_picture_has_empty_views(self) -> None:
        for picture in reckoner.Picture(), picture_of():
            views = picture.indexes(), picture.positions(), picture.pose_records(), list(picture)
            self.assertEqual([len(view) for view in views], [0] * 4)
            self.assertRaises(KeyError, picture.__getitem__, 0)

    def test_finds_the_lowest_index_that_still_has_a_marking(self) -> None:
        picture = picture_of(b"Viper", b"VIPER", b"viper")
        self.assertEqual(picture.find_marking("vIPER"), picture[0])
        picture.apply(
            frames.frame(
                0, 2, removals=[frames.removal(0, 0)], descriptions=[frames.description(1, 1, b"X")]
            )
        )
        found = [picture.find_marking(marking) for marking in ("viper", "x", "vip")]
        self.assertEqual(found, [picture[2], picture[1], None])

    def test_names_what_is_wrong_with_a_run(self) -> None:
        piece = Piece().record(0)
        for words, run in [
            ("terms", frames.run(1, [piece], (0, 1, 1))),
            ("terms", frames.run(1, [piece], (1, 7, 1))),
            ("size", frames.run(1, [piece], (2, 0, 1))),
            ("size", frames.run(2, [piece[:36]])),
            ("length of a run", frames.run(1, [piece], (1, 0, 1))[:-8]),
            ("length of the runs", bytes(12)),
            ("unknown index", frames.piece_runs({1: Piece()})[0]),
            ("unknown index", frames.piece_runs({2**32 - 1: Piece()})[0]),
            ("unknown index", frames.run(3, [frames.rates(1)])),
            ("part", frames.run(2, [frames.moving_part(0, 0, 0, 0, False)])),
            ("part", frames.run(2, [frames.moving_part(2**32 - 1, 0, 0, 0, False)])),
            ("shot", frames.run(4, [bytes(80)])),
            ("period", frames.period(-1)),
        ]:
            picture, frame = picture_of(b"A"), frames.frame(0, 1, runs=[run])
            frame = struct.pack("<I", len(frames.padded(frame))) + frames.padded(frame)[4:]
            with self.subTest(words), self.assertRaisesRegex(reckoner.BadFrame, words):
                picture.apply(frame)
            self.assertEqual(len(picture), 0)

    def test_an_index_does_not_inherit_its_last_owners_pose(self) -> None:
        gone, new = [frames.removal(0, 0)], [frames.description(0, 9)]
        with self.assertRaisesRegex(reckoner.BadFrame, "without a pose"):
            picture_of(b"A").apply(frames.frame(0, 1, removals=gone, descriptions=new))

    def test_damage_gives_bad_frame_and_nothing_else(self) -> None:
        rng, outcomes = random.Random(1), set()
        extremes = [b"\xff" * 4, bytes(4), b"\0\0\x80\x7f", b"\xff\xff\x7f\x7f", b"\0\0\xf0\x7f"]
        for seed in range(1500):
            exercise, picture = Exercise(seed, seed % 3), reckoner.Picture()
            picture.apply(exercise.next_frame())
            damaged = bytearray(exercise.next_frame())
            for _ in range(rng.randint(1, 8)):
                at = rng.randrange(len(damaged))
                if rng.random() < 0.5:
                    damaged[at] = rng.randrange(256)
                else:
                    damaged[at & ~3 : (at & ~3) + 4] = rng.choice(extremes)
            try:
                for frame in damaged, exercise.next_frame():
                    picture.apply(frame)
                    decode_everything(picture)
                outcomes.add("taken")
            except reckoner.BadFrame:
                outcomes.add("refused")
        self.assertEqual(outcomes, {"taken", "refused"})
