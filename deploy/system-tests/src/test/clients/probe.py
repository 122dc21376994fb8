"""Obeys one command a line, so that a test can drive the Python client. Probe.java lists them."""

from __future__ import annotations

import resource
import struct
import sys
from typing import Any, Iterable

from reckoner import Client, Entity, Picture

VECTORS = "orientation", "velocity", "acceleration", "angular_velocity"
REALS = "threshold_m", "threshold_deg", "heartbeat_s", "range_m"
TEXTS = "type", "alternative_type", "marking"


def colons(numbers: Iterable[int]) -> str:
    return ":".join(map(str, numbers))


def bits(*values: float | None) -> str:
    return " ".join("none" if v is None else struct.pack(">d", v).hex() for v in values)


def read_id(text: str) -> list[int]:
    return [int(number) for number in text.split(":")]


def read_vector(text: str) -> list[float]:
    return [float(number) for number in text.split(",")]


def read_value(key: str, text: str) -> Any:
    if key in VECTORS:
        return read_vector(text)
    if key == "munition":
        return read_id(text)
    if key == "parts":
        return {int(k): float(v) for k, v in (part.split(":") for part in text.split(",") if part)}
    return text if key in TEXTS else float(text) if key in REALS else int(text)


def read_keywords(words: list[str]) -> dict[str, Any]:
    return {key: read_value(key, text) for key, text in (word.split("=", 1) for word in words)}


def print_frame(picture: Picture) -> None:
    print("frame", picture.request, picture.time_ns, len(picture))
    for removal in picture.removals:
        print("removed", removal.exercise, colons(removal.id), removal.reason.value)
    for pdu in picture.pdus:
        print("pdu", pdu.hex())
    for e in sorted(picture):
        # By their text, because a damaged frame may hold NaN.
        assert repr(picture[e.index]) == repr(e)
        found = picture.find(e.exercise, e.id)
        assert found is None or found.id == e.id
        words = [e.exercise, colons(e.id), e.marking, e.force, e.appearance, e.capabilities]
        words += [int(e.held), colons(e.type), colons(e.alternative_type)]
        words += [bits(*e.position, *e.velocity, *e.orientation)]
        words += [f"{part.type}:{part.record.hex()} {bits(part.value)}" for part in e.parts]
        print("entity" if found else "unfound", *words)


def print_news(picture: Picture) -> None:
    print("sequence", picture.sequence)
    for index in picture.described:
        print("described", picture[index].exercise, colons(picture[index].id))
    for s in picture.shots:
        words = [s.kind.value, s.exercise, *map(colons, (s.firer, s.target, s.munition))]
        words += [s.event, s.result, colons(s.type), s.warhead, s.fuse, s.quantity, s.rate]
        print("shot", *words, bits(*s.position, *s.velocity, s.range_m))


def print_entity(picture: Picture, command: str, entity: Entity | None, words: list[str]) -> None:
    if entity is None:
        return
    if command == "named":
        print(
            command, entity.damage.name.lower(), bits(entity.turret_azimuth, entity.gun_elevation)
        )
    elif command == "rates":
        rates = picture.rates(entity)
        assert rates
        print(command, bits(rates.age_s, *rates.angular_velocity, *rates.acceleration))
    elif command == "contact":
        print(command, bits(*picture.contact(entity, *map(read_vector, words))))
    else:
        print("found", entity.exercise, colons(entity.id))


def connect(port: str, *options: str) -> Client:
    return Client(
        "127.0.0.1",
        int(port),
        compact="whole" not in options,
        rates="rates" in options,
        reconnect="reconnect" in options,
        name=next((word[5:] for word in options if word.startswith("name=")), None),
    )


def write(box: Client, command: str, words: list[str]) -> int:
    if command == "send":
        return box.send(bytes.fromhex(words[0]))
    own = read_id(words[0])
    if command == "publish":
        return box.publish(own, read_vector(words[1]), **read_keywords(words[2:]))
    if command == "end":
        return box.end(own, **read_keywords(words[1:]))
    shot = own, read_id(words[1]), read_vector(words[2])
    if command == "detonate":
        return box.detonate(*shot, **read_keywords(words[3:]))
    event = box.fire(*shot, **read_keywords(words[3:]))
    if event:
        print(event)
    return event


def sleeps() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def obey(box: Client, command: str, words: list[str]) -> None:
    picture = box.picture
    if command == "next":
        if box.next(int(words[0]) / 1e3):
            print_frame(picture)
    elif command == "request":
        print(box.request(int(words[0]) / 1e6))
    elif command == "sleeps":
        before = sleeps()
        for _ in range(int(words[0])):
            box.next()
        print(sleeps() - before)
    elif command == "connected":
        print(int(box.connected))
    elif command == "news":
        print_news(picture)
    elif command == "marked":
        print_entity(picture, command, picture.find_marking(" ".join(words)), [])
    elif command in ("find", "named", "rates", "contact"):
        print_entity(picture, command, picture.find(int(words[0]), read_id(words[1])), words[2:])
    elif not write(box, command, words):
        print("unsent")


def main() -> None:
    box = None
    for line in sys.stdin:
        command, *words = line.rstrip("\n").split(" ")
        try:
            if command == "connect":
                if box:
                    box.close()
                box = connect(*words)
            else:
                assert box
                obey(box, command, words)
        except (OSError, ValueError) as error:
            print("error", error)
        print(".", flush=True)
    if box:
        box.close()


if __name__ == "__main__":
    main()
