"""What an owner does with a box, from an upgrade to a power cut. It runs in the guest.

Each line that starts with "board:" is for run.py, which reads the console.
"""

import itertools
import math
import socket
import statistics
import subprocess
import time
from pathlib import Path
from typing import Callable

import reckoner
from header import FAULT, HOST, PASS_THROUGH, RUNNING, SYNC, TRAFFIC, Header
from stations import OPPOSING, POSITION, Station, entity_state
from system import LIMIT_S, run, service, steady_clock, wait_for

CONFIG = Path("/etc/reckoner/reckoner.toml")
EXAMPLES = "/usr/share/reckoner/examples"
RECORDING = Path("/mnt/usb/reckoner")
# Says, to the next boot, how far this one came.
PROGRESS = Path("/opt/board/progress")
FRAME_PORT = 3100
FRAME_RATE_HZ = 10
SSH_PORT = 22

header = Header()
lan = Station("lan", "198.51.100.1", box="198.51.100.10")
host = Station("host", "192.168.77.2", box="192.168.77.1")
numbers = itertools.count(1)


def edit_config(old: str, new: str) -> None:
    text = CONFIG.read_text()
    assert text.count(old) == 1, f"the configuration does not have {old!r} once"
    CONFIG.write_text(text.replace(old, new))


def carry(sender: Station, receiver: Station) -> int:
    """Sends a new entity until it comes out of the box's other port, and returns its number."""
    number = next(numbers)

    def has_come() -> bool:
        sender.broadcast(entity_state(number, application=1 if sender is lan else 2))
        return number in receiver.heard()

    wait_for(f"entity {number} to reach {receiver.address}", has_come)
    return number


def connect_frame_host() -> reckoner.Client:
    with host.inside():
        return reckoner.Client(host.box, FRAME_PORT)


def expect_in_frames(number: int) -> None:
    end = time.monotonic() + LIMIT_S
    with connect_frame_host() as box:
        while not (entity := box.picture.find_marking(f"E{number}")):
            assert time.monotonic() < end, f"no frame has entity {number}"
            box.next(1)
    assert math.dist(entity.position, POSITION) < 0.01, entity


def wait_until_active() -> None:
    wait_for("the service to be active", lambda: service("ActiveState") == "active")


def is_recorded(data: bytes) -> bool:
    return any(data in segment.read_bytes() for segment in RECORDING.glob("*.pcap"))


def wait_until_recording() -> None:
    pdu = entity_state(carry(lan, host))
    wait_for("a datagram to be recorded", lambda: is_recorded(pdu))


def the_release_runs_with_an_edited_configuration() -> None:
    run("systemctl stop reckoner")
    run(f"cp {EXAMPLES}/two-ports.toml {CONFIG}")
    edit_config("#send_to", "send_to")
    edit_config("rate_hz = 60", f"rate_hz = {FRAME_RATE_HZ}")
    edit_config("#[panel]", "[panel]\nsync = true")
    run("systemctl start reckoner")
    carry(lan, host)


def an_upgrade_keeps_the_configuration_and_restarts_the_box() -> None:
    edited, old_process = CONFIG.read_text(), service("MainPID")
    wait_for("the release's own test of its LEDs", header.were_all_lit)
    header.wait_until_dark("that test to end", PASS_THROUGH)
    header.forget()
    # If dpkg has a question about the edited file, this gives the answer that it suggests.
    run("apt-get install -qy --reinstall -o Dpkg::Options::=--force-confdef /opt/board/new.deb")
    run("dpkg --fsys-tarfile /opt/board/new.deb | tar --compare -C / ./usr/share/reckoner/lib")
    assert CONFIG.read_text() == edited
    assert service("ActiveState") == "active"
    assert service("MainPID") != old_process
    carry(lan, host)


def all_leds_light_at_the_start() -> None:
    wait_for("all five LEDs to be lit at once", header.were_all_lit)


def the_firewall_closes_the_lan_side_and_nothing_else() -> None:
    with host.inside():
        hosts_service = socket.create_server(("", SSH_PORT))
    with hosts_service, socket.create_server(("", SSH_PORT)):
        behind_the_firewall = [lan.box, host.box, host.address]
        # The package turns forwarding off, which would hide a firewall that let it through.
        forwarding = Path("/proc/sys/net/ipv4/ip_forward")
        assert forwarding.read_text() == "0\n"
        forwarding.write_text("1")
        for address in behind_the_firewall:
            wait_for(f"{address} with no firewall", lambda: lan.connects_to(address, SSH_PORT))
        run(f"cp {EXAMPLES}/nftables.conf /etc/nftables.conf")
        run("systemctl enable --now --no-reload nftables")
        for address in behind_the_firewall:
            assert not lan.connects_to(address, SSH_PORT), f"the LAN reaches {address}"
        assert not lan.connects_to(host.box, FRAME_PORT), "the LAN reaches the frame port"
        wait_for("a login from the host side", lambda: host.connects_to(host.box, SSH_PORT))
        forwarding.write_text("0")


def running_blinks_and_sync_pulses_with_each_frame() -> None:
    with steady_clock():
        header.forget()
        wait_for("Running to blink six times", lambda: len(header.rises_s(RUNNING)) >= 6)
    for pin, period_s in (RUNNING, 1), (SYNC, 1 / FRAME_RATE_HZ):
        gaps_s = [b - a for a, b in itertools.pairwise(header.rises_s(pin))]
        assert math.isclose(statistics.median(gaps_s), period_s, rel_tol=0.2), (pin, gaps_s)


def dis_from_the_lan_reaches_both_kinds_of_host_and_lights_traffic() -> None:
    header.wait_until_dark("Traffic to be dark on a silent LAN", TRAFFIC)
    header.forget()
    expect_in_frames(carry(lan, host))
    wait_for("Traffic to light", lambda: header.rises_s(TRAFFIC))
    header.wait_until_dark("Traffic to go dark again", TRAFFIC)


def each_kind_of_host_lights_host_and_a_hosts_dis_reaches_the_lan() -> None:
    header.wait_until_dark("Host to be dark with no host", HOST)
    with connect_frame_host():
        wait_for("Host to light for a frame host", lambda: header.is_high(HOST))
    header.wait_until_dark("Host to go dark again", HOST)
    header.forget()
    carry(host, lan)
    wait_for("Host to light for a DIS host", lambda: header.rises_s(HOST))


def a_port_that_is_down_lights_fault_until_it_is_back() -> None:
    with steady_clock():
        header.wait_until_dark("Fault to be dark on a sound box", FAULT)
        # NetworkManager does this when the cable is pulled.
        run("ip address flush dev eth1")
        wait_for("Fault to light", lambda: header.is_high(FAULT))
        run(f"ip address add {host.box}/24 broadcast + dev eth1")
        header.wait_until_dark("Fault to go dark again", FAULT)
    carry(lan, host)


def send_an_opponent() -> int:
    """Returns once the box has dealt with it, as two entities that were sent later show."""
    opponent = next(numbers)
    for _ in range(2):
        lan.broadcast(entity_state(opponent, OPPOSING))
        carry(lan, host)
    return opponent


def a_reload_adds_a_filter_and_a_recording_and_keeps_the_entities() -> None:
    process, earlier = service("MainPID"), carry(lan, host)
    assert send_an_opponent() in host.heard()
    run(f"cp {EXAMPLES}/mnt-usb.mount /etc/systemd/system/")
    run("systemctl enable --now --no-reload mnt-usb.mount")
    run(f"install -d -o reckoner -g reckoner {RECORDING}")
    edit_config("#range_m = 80000", f'forces = [1]\n\n[record]\nfolder = "{RECORDING}"')
    run("systemctl reload reckoner")
    wait_until_recording()
    assert send_an_opponent() not in host.heard()
    expect_in_frames(earlier)
    assert service("MainPID") == process


def a_reload_of_a_bad_file_fails_and_changes_nothing() -> None:
    process = service("MainPID")
    edit_config("forces = [1]", "farces = [1]")
    assert subprocess.call(["systemctl", "reload", "reckoner"]) != 0
    edit_config("farces = [1]", "forces = [1]")
    assert send_an_opponent() not in host.heard()
    assert service("MainPID") == process


def a_long_press_turns_pass_through_on_and_another_off() -> None:
    assert not header.is_high(PASS_THROUGH)
    held_s = header.hold_until("Pass-through to light", lambda: header.is_high(PASS_THROUGH))
    assert held_s >= 3, held_s
    assert send_an_opponent() in host.heard()
    header.hold_until("Pass-through to go dark", lambda: not header.is_high(PASS_THROUGH))
    assert send_an_opponent() not in host.heard()


def a_short_press_saves_the_recorder_leaves_a_bookmark_and_lights_all_leds() -> None:
    folder = Path("/var/lib/reckoner")
    assert not list(folder.glob("*.pcap")), "a long press has saved the recorder"
    number = carry(lan, host)
    header.forget()
    with steady_clock():
        header.press_briefly()
        wait_for("all five LEDs to be lit at once", header.were_all_lit)
    (saved,) = folder.glob("recorder-000001-*.pcap")
    assert entity_state(number) in saved.read_bytes()
    wait_for("the bookmark", lambda: is_recorded(b"bookmark: button "))
    header.wait_until_dark("Pass-through to be off still", PASS_THROUGH)


def systemd_restarts_a_hung_service() -> None:
    assert service("NRestarts") == "0", "the service has failed by itself"
    run("systemctl kill --signal=STOP reckoner")
    expect_in_frames(carry(lan, host))
    wait_until_active()
    assert service("NRestarts") == "1"
    assert "Failed with result 'watchdog'" in run("journalctl --unit=reckoner")


def hang_the_system() -> None:
    PROGRESS.write_text("hung on purpose")
    run("sync")
    print("board: hanging systemd")
    frozen = Path("/sys/fs/cgroup/init.scope/cgroup.freeze")
    frozen.write_text("1")
    # The manual gives the watchdog 14 s.
    time.sleep(30)
    frozen.write_text("0")
    raise AssertionError("the board's watchdog has not reset it")


def the_boards_watchdog_resets_a_hung_system_and_all_comes_back() -> None:
    assert PROGRESS.read_text() == "hung on purpose", "the board was reset while it was sound"
    expect_in_frames(carry(lan, host))
    wait_until_active()
    with socket.create_server(("", SSH_PORT)):
        assert not lan.connects_to(lan.box, SSH_PORT), "the firewall is off"
    wait_until_recording()
    assert service("NRestarts") == "0", "the service has failed by itself"


def send_until_the_power_is_cut() -> None:
    """Sends 50 datagrams a second, and never a burst to catch up."""
    with steady_clock():
        due = time.monotonic()
        for number in range(50 * LIMIT_S):
            lan.broadcast(entity_state(number, application=99))
            print(f"board: sent {number}")
            due = max(due + 0.02, time.monotonic())
            time.sleep(max(0, due - time.monotonic()))


def check(*checks: Callable[[], None]) -> None:
    for each in checks:
        each()
        print("board: ok:", each.__name__.replace("_", " "))


if not PROGRESS.exists():
    PROGRESS.write_text("started")
    run("sync")
    check(
        the_release_runs_with_an_edited_configuration,
        an_upgrade_keeps_the_configuration_and_restarts_the_box,
        all_leds_light_at_the_start,
        the_firewall_closes_the_lan_side_and_nothing_else,
        running_blinks_and_sync_pulses_with_each_frame,
        dis_from_the_lan_reaches_both_kinds_of_host_and_lights_traffic,
        each_kind_of_host_lights_host_and_a_hosts_dis_reaches_the_lan,
        a_port_that_is_down_lights_fault_until_it_is_back,
        a_reload_adds_a_filter_and_a_recording_and_keeps_the_entities,
        a_reload_of_a_bad_file_fails_and_changes_nothing,
        a_long_press_turns_pass_through_on_and_another_off,
        a_short_press_saves_the_recorder_leaves_a_bookmark_and_lights_all_leds,
        systemd_restarts_a_hung_service,
    )
    hang_the_system()
else:
    # The recording already has the numbers of the first boot.
    numbers = itertools.count(1000)
    check(the_boards_watchdog_resets_a_hung_system_and_all_comes_back)
    send_until_the_power_is_cut()
