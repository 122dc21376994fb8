"""A small cockpit: flies an ownship in a circle, lists the nearest contacts and says who fires.

    python3 cockpit.py 127.0.0.1 3100 [FRAMES]
"""

from __future__ import annotations

import heapq
import math
import sys
from itertools import islice

import reckoner
from reckoner import Axes, Picture, Vector

OWNSHIP = (1, 99, 1)
LATITUDE, LONGITUDE, HEIGHT_M, RADIUS_M, SPEED_M_S = 36, -117, 1000, 2000, 100
DEGREE_EAST_M, DEGREE_NORTH_M = 90_178, 110_976  # At that place and height.


def fly(axes: Axes, seconds: float) -> tuple[Vector, Vector, Vector]:
    """Ownship's position, orientation and velocity in the port's axes."""
    heading = math.remainder(seconds * SPEED_M_S / RADIUS_M, math.tau)
    east, north = -RADIUS_M * math.cos(heading), RADIUS_M * math.sin(heading)
    velocity = SPEED_M_S * math.sin(heading), SPEED_M_S * math.cos(heading), 0.0
    if axes == Axes.LOCAL:
        return (east, north, HEIGHT_M), (heading, 0, 0), velocity
    place = LATITUDE + north / DEGREE_NORTH_M, LONGITUDE + east / DEGREE_EAST_M, HEIGHT_M
    if axes == Axes.GEODETIC:
        return place, (heading, 0, 0), velocity
    position, (vx, vy, vz) = reckoner.to_ecef(place, velocity)
    _, wing = reckoner.to_ecef(place, (math.cos(heading), -math.sin(heading), 0))
    _, down = reckoner.to_ecef(place, (0, 0, -1))
    euler = math.atan2(vy, vx), -math.asin(vz / SPEED_M_S), math.atan2(wing[2], down[2])
    return position, euler, (vx, vy, vz)


def print_nearest(picture: Picture, position: Vector, velocity: Vector) -> None:
    print(len(picture), "contacts")
    contacts = ((picture.contact(e, position, velocity), e.marking) for e in picture)
    for contact, marking in heapq.nsmallest(5, contacts):
        print(
            f"  {marking:11} range {contact.range_m:7.0f} m"
            f"  bearing {math.degrees(contact.bearing_rad):03.0f}"
            f"  closure {contact.closure_m_s:5.0f} m/s"
        )


def main(host: str, port: str, frames: str | None = None) -> None:
    next_print_ns = 0
    with reckoner.Client(host, int(port)) as box:
        for picture in islice(box, int(frames) if frames else None):
            position, orientation, velocity = fly(picture.axes, picture.time_ns / 1e9)
            box.publish(
                OWNSHIP, position, orientation, velocity, time_ns=picture.time_ns,
                type="1:2:225:1:3:0:0", marking="OWNSHIP", force=1,
            )  # fmt: skip
            for shot in picture.shots:
                if shot.kind == reckoner.ShotKind.FIRE and shot.target == OWNSHIP:
                    firer = picture.find(shot.exercise, shot.firer)
                    print("fired at by", firer and firer.marking or "%d:%d:%d" % shot.firer)
            if picture.time_ns >= next_print_ns:
                print_nearest(picture, position, velocity)
                next_print_ns = picture.time_ns + 1_000_000_000
            sys.stdout.flush()


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(f"usage: {sys.argv[0]} HOST PORT [FRAMES]")
    try:
        main(*sys.argv[1:])
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}:{sys.argv[2]}: {error}")
