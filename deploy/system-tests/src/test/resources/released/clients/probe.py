"""Obeys one command a line, so that a test can drive the Python client. probe.c takes the same."""

import resource
import struct
import sys

import reckoner


def colons(numbers):
    return ":".join(map(str, numbers))


def bits(value):
    return struct.pack(">d", value).hex()


def print_frame(picture):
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
        words += map(bits, e.position + e.velocity + e.orientation)
        words += [f"{part.type}:{part.record.hex()} {bits(part.value)}" for part in e.parts]
        print("entity" if found else "unfound", *words)


def sleeps():
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


box = None
for line in sys.stdin:
    command, _, argument = line.strip().partition(" ")
    try:
        if command == "connect":
            if box:
                box.close()
            box = reckoner.Client("127.0.0.1", int(argument))
        elif command == "next":
            if box.next(int(argument) / 1e3):
                print_frame(box.picture)
        elif command == "request":
            print(box.request(int(argument) / 1e6))
        elif command == "send":
            box.send(bytes.fromhex(argument))
        else:
            before = sleeps()
            for _ in range(int(argument)):
                box.next()
            print(sleeps() - before)
    except (OSError, ValueError) as error:
        print("error", error)
    print(".", flush=True)
if box:
    box.close()
