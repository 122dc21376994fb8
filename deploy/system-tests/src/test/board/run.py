#!/usr/bin/python3
"""Tries the built package on an emulated arm64 board, which is not a Raspberry Pi.

It needs root on arm64 Debian 12, the packages qemu-system-arm, mmdebstrap and device-tree-compiler,
the checkout's history and the output of `mvn package`. The board has no network card: its cables
end inside it.
"""

import argparse
import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[4]

# The guest gives up on a step by its own clock. This is for a guest that has stopped altogether.
STEP_LIMIT_S = 1500
# As guest/checks.py sends them.
DATAGRAMS_PER_SECOND = 50
CUT_AFTER_DATAGRAMS = 8 * DATAGRAMS_PER_SECOND
COUNTED_APPLICATION = 99

# With icount, the guest's clock counts 2 ns for each instruction, however slowly they are emulated.
# So the service's own timeouts and both watchdogs are tried as they are shipped.
QEMU = """qemu-system-aarch64 -nodefaults -nic none -display none
    -machine virt -cpu cortex-a72 -m 1024 -accel tcg -icount shift=1 -rtc clock=vm""".split()


class Failure(Exception):
    pass


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode != 0:
        raise Failure(f"{command[0]} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def make_card(root: Path, card: Path) -> None:
    packages = list(CHECKOUT.glob("deploy/target/reckoner_*_all.deb"))
    if not packages:
        raise Failure("there is no package in deploy/target; run `mvn package` first")
    files = root / "opt/board"
    shutil.rmtree(files, ignore_errors=True)
    shutil.copytree(HERE / "guest", files)
    shutil.copy(max(packages, key=lambda package: package.stat().st_mtime), files / "new.deb")
    shutil.copy(CHECKOUT / "host-sim/clients/reckoner.py", files)
    units = [f"/opt/board/{unit.name}" for unit in files.glob("*.service")]
    run("chroot", root, "systemctl", "enable", *units)
    drop_in = root / "etc/systemd/system/reckoner.service.d/emulated.conf"
    drop_in.parent.mkdir(exist_ok=True)
    # The second compiler would take most of the test's time. All else is as it is shipped.
    drop_in.write_text("[Service]\nEnvironment=JAVA_OPTS=-XX:TieredStopAtLevel=1\n")
    run("mkfs.ext4", "-q", "-d", root, card, "2G")


def board_command(root: Path, card: Path, disk: Path, console: Path) -> list[str]:
    # Pi4J knows a board by the model in its device tree.
    tree = card.with_name("board.dtb")
    run(*QEMU, "-machine", f"dumpdtb={tree}")
    run("fdtput", "--type=s", tree, "/", "model", "Raspberry Pi 4 Model B Rev 1.4")
    (kernel,) = root.glob("boot/vmlinuz-*")
    (initrd,) = root.glob("boot/initrd.img-*")
    boot = "root=/dev/vda rw console=ttyAMA0 quiet systemd.journald.forward_to_console=1"
    # Otherwise each system call changes the page tables, which is very slow to emulate.
    boot += " nokaslr mitigations=off"
    # What a disk has taken outlives QEMU, in this machine's cache. What the guest holds is lost.
    drive = "if=none,format=raw,cache=unsafe"
    return [
        *QEMU,
        *("-dtb", str(tree), "-kernel", str(kernel), "-initrd", str(initrd), "-append", boot),
        *("-drive", f"{drive},id=card,file={card}", "-device", "virtio-blk-pci,drive=card"),
        *("-drive", f"{drive},id=disk,file={disk}", "-device", "qemu-xhci"),
        *("-device", "usb-storage,drive=disk", "-device", "i6300esb"),
        *("-serial", f"file:{console}"),
    ]


def reports(console: Path) -> list[str]:
    text = console.read_text(errors="replace")
    return re.findall(r"\b(?:board: |(?=Kernel panic))(.*)\n", text)


def datagrams_sent(console: Path) -> int:
    return sum(report.startswith("sent ") for report in reports(console))


def follow_until_the_cut(board: "subprocess.Popen[bytes]", console: Path) -> None:
    start = last_report = time.monotonic()
    seen = 0
    while True:
        for report in reports(console)[seen:]:
            seen += 1
            last_report = time.monotonic()
            if report.startswith(("stopped", "Kernel panic")):
                raise Failure("the guest has stopped; the end of the console above says why")
            if not report.startswith("sent "):
                print(f"{last_report - start:4.0f} s  {report}", flush=True)
        if datagrams_sent(console) >= CUT_AFTER_DATAGRAMS:
            return
        if board.poll() is not None:
            raise Failure(f"QEMU ended with {board.returncode}")
        if time.monotonic() - last_report > STEP_LIMIT_S:
            raise Failure(f"the guest has reported nothing for {STEP_LIMIT_S} s")
        time.sleep(0.3)


def counted_numbers(segment: bytes) -> list[int]:
    """Reads the pcap records that are whole, with no help from the product."""
    numbers = []
    at = 24
    while at + 16 <= len(segment):
        (length,) = struct.unpack_from(">I", segment, at + 8)
        pdu = segment[at + 58 : at + 16 + length]
        if len(pdu) == 144 and pdu[:3] == b"\7\1\1":
            application, number = struct.unpack_from(">HH", pdu, 14)
            if application == COUNTED_APPLICATION:
                numbers.append(number)
        at += 16 + length
    return numbers


def check_the_recording(disk: Path, console: Path, folder: Path) -> None:
    sent = datagrams_sent(console)
    # As a mount would, this replays the journal and mends nothing else.
    run("e2fsck", "-p", "-E", "journal_only", disk)
    run("debugfs", "-R", f"rdump reckoner {folder}", disk)
    recording = folder / "reckoner"
    kept = [n for s in sorted(recording.glob("*.pcap")) for n in counted_numbers(s.read_bytes())]
    if kept != list(range(len(kept))):
        raise Failure(f"the recording has gaps or repeats: {kept}")
    if sent - len(kept) > DATAGRAMS_PER_SECOND:
        raise Failure(f"the power cut lost over a second: {len(kept)} of {sent} datagrams are kept")
    inspect = CHECKOUT / "bin/reckoner", "inspect", recording, "--json"
    duration_s = json.loads(run(*inspect))["duration_s"]
    picture = json.loads(run(*inspect, f"--at={duration_s + 1}"))
    shown = [e for e in picture["entities"] if e["id"].startswith(f"1:{COUNTED_APPLICATION}:")]
    if len(shown) != len(kept):
        raise Failure(f"inspect shows {len(shown)} of the {len(kept)} entities on the disk")
    lost_s = max(0, sent - len(kept)) / DATAGRAMS_PER_SECOND
    print(f"        ok: a power cut loses at most the last second of a recording ({lost_s} s)")


def try_the_board(kept: Path, scratch: Path, memory: Path) -> None:
    root, card, console = kept / "root", scratch / "card", scratch / "console"
    # In memory, so that a slow disk on this machine is not taken for a slow box.
    disk = memory / "disk"
    console.touch()
    try:
        if not root.exists():
            print("Making the board's system, which takes a few minutes.", flush=True)
            kept.mkdir(parents=True, exist_ok=True)
            run(HERE / "make-root", kept)
        make_card(root, card)
        run("mkfs.ext4", "-q", "-b", 4096, "-L", "RECKONER", disk, "128M")
        with subprocess.Popen(board_command(root, card, disk, console)) as board:
            try:
                follow_until_the_cut(board, console)
            finally:
                board.kill()
        check_the_recording(disk, console, scratch)
    except Failure as failure:
        print(console.read_text(errors="replace"), flush=True)
        sys.exit(f"The board test has FAILED: {failure}")
    print("The board test has passed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the board's system here for the next run"
    )
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory(prefix="reckoner-board-") as scratch:
        with tempfile.TemporaryDirectory(prefix="reckoner-board-", dir="/dev/shm") as memory:
            try_the_board((kept or Path(scratch)).resolve(), Path(scratch), Path(memory))


if __name__ == "__main__":
    main()
