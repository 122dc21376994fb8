"""Runs the guest's programs, and waits. All times are the guest's own."""

import subprocess
import time
from contextlib import contextmanager
from typing import Callable, Iterator

LIMIT_S = 120


def run(command: str) -> str:
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
    assert done.returncode == 0, f"`{command}` ended with {done.returncode}:\n{done.stdout}"
    return done.stdout.strip()


def service(name: str) -> str:
    """A property of the box's service."""
    return run(f"systemctl show --value --property={name} reckoner")


def wait_for(what: str, condition: Callable[[], object]) -> None:
    end = time.monotonic() + LIMIT_S
    while not condition():
        assert time.monotonic() < end, f"waited {LIMIT_S} s for {what}"
        time.sleep(0.2)


@contextmanager
def steady_clock() -> Iterator[None]:
    """Keeps the processor busy, behind every other program.

    A busy guest's clock counts instructions. An idle guest's follows the real one, so a busy
    machine would wake the box late, and the box would rightly light its Fault LED.
    """
    with subprocess.Popen(["chrt", "--idle", "0", "md5sum", "/dev/zero"]) as filler:
        try:
            yield
        finally:
            filler.kill()
