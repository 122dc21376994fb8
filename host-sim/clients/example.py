"""Prints each removal and PDU as it comes, and a few entities once a second.

    python3 example.py 127.0.0.1 3100 [FRAMES]
"""

from __future__ import annotations

import sys
from itertools import islice

import reckoner


def main(host: str, port: str, frames: str | None = None) -> None:
    next_print_ns = 0
    with reckoner.Client(host, int(port)) as box:
        for picture in islice(box, int(frames) if frames else None):
            for removal in picture.removals:
                print("removed %d:%d:%d" % removal.id)
            for pdu in picture.pdus:
                print("PDU of type", pdu[2])
            if picture.time_ns >= next_print_ns:
                print(len(picture), "entities")
                for entity in islice(picture, 5):
                    print("  %-11s %.6f %.6f %.6f" % (entity.marking, *entity.position))
                next_print_ns = picture.time_ns + 1_000_000_000


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(f"usage: {sys.argv[0]} HOST PORT [FRAMES]")
    try:
        main(*sys.argv[1:])
    except OSError as error:
        sys.exit(f"{sys.argv[1]}:{sys.argv[2]}: {error}")
