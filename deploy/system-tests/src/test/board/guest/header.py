"""The simulated header, wired as the manual's defaults say."""

import os
import re
import time
from pathlib import Path
from typing import Callable, NamedTuple

from system import steady_clock, wait_for

RUNNING, TRAFFIC, HOST, FAULT, PASS_THROUGH = LEDS = 17, 27, 22, 23, 24
SYNC = 18
BUTTON = 25


class Moment(NamedTuple):
    """One pin's change, and all the pins that were high after it."""

    time_s: float
    pin: int
    high: frozenset[int]


class Header:
    def __init__(self) -> None:
        (self._chip,) = Path("/sys/devices/platform/gpio-sim.0").glob("gpiochip*")
        (numbering,) = (self._chip.parent / "gpio").glob("gpiochip*/base")
        self._first_number = int(numbering.read_text())
        self._trace = os.open("/sys/kernel/tracing/trace_pipe", os.O_RDONLY | os.O_NONBLOCK)
        self._high: frozenset[int] = frozenset()
        self._moments: list[Moment] = []

    def moments(self) -> list[Moment]:
        """Every change since the last call of `forget`."""
        while True:
            try:
                text = os.read(self._trace, 1 << 16).decode()
            except BlockingIOError:
                return self._moments
            for at, number, level in re.findall(r"([\d.]+): gpio_value: (\d+) set (\d)", text):
                pin = int(number) - self._first_number
                high = self._high | {pin} if level == "1" else self._high - {pin}
                if high != self._high:
                    self._moments.append(Moment(float(at), pin, high))
                self._high = high

    def forget(self) -> None:
        self.moments().clear()

    def is_high(self, pin: int) -> bool:
        return int((self._chip / f"sim_gpio{pin}/value").read_text()) == 1

    def rises_s(self, pin: int) -> list[float]:
        return [m.time_s for m in self.moments() if m.pin == pin and pin in m.high]

    def were_all_lit(self) -> bool:
        return any(moment.high.issuperset(LEDS) for moment in self.moments())

    def wait_until_dark(self, what: str, *pins: int) -> None:
        wait_for(what, lambda: not any(map(self.is_high, pins)))

    def press_briefly(self) -> None:
        self._pull("down")
        time.sleep(1)
        self._pull("up")

    def hold_until(self, what: str, condition: Callable[[], bool]) -> float:
        """Returns how many seconds the button was down."""
        start = time.monotonic()
        self._pull("down")
        wait_for(what, condition)
        held_s = time.monotonic() - start
        with steady_clock():
            self._pull("up")
            time.sleep(1)
        return held_s

    def _pull(self, way: str) -> None:
        (self._chip / f"sim_gpio{BUTTON}/pull").write_text(f"pull-{way}")
