"""A measured frame host that takes every position of every frame as one array.

    position_host.py HOST PORT positions|pose_records

Like the benchmarks' Receiver, it prints 0, answers each line of its input with its
counts, and ends when that closes.
"""

import select
import sys

import numpy

import reckoner


def main(host: str, port: str, call: str) -> None:
    record = numpy.dtype(reckoner.POSE_DTYPE)
    with reckoner.Client(host, int(port)) as box:
        print(0, flush=True)
        for frames, picture in enumerate(box, 1):
            if call == "positions":
                positions = picture.positions()
            else:
                positions = numpy.frombuffer(picture.pose_records(), record)["position"]
            if select.select([sys.stdin], [], [], 0)[0]:
                if not sys.stdin.readline():
                    return
                print(0, frames, 0, len(positions), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
