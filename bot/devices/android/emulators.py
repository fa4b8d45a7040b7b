"""What is known of the emulators on this machine: where each keeps its adb, and on which ports it listens."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

# By the start of a process's name, in lower case: where its adb may be, from the folder of its program.
ADB_PLACES = {
    "mumu": ("adb.exe", "../../../nx_main/adb.exe", "tools/adb"),
    "nemuplayer": ("adb.exe", "vmonitor/bin/adb_server.exe", "../vmonitor/bin/adb_server.exe"),  # MuMu 6
    "dnplayer": ("adb.exe",),  # LDPlayer
    "hd-player": ("HD-Adb.exe",),  # BlueStacks on Windows
    "bluestacks": ("hd-adb",),  # and on macOS
    "nox": ("nox_adb.exe", "adb"),
    "memu": ("adb.exe",),
    "qemu-system": ("../../../platform-tools/adb.exe", "../../../platform-tools/adb"),  # Android Studio's
}
# The first four instances of each. An inner tuple has the ports of one instance, of which one is enough.
USUAL_PORTS: tuple[tuple[int, ...], ...] = (
    (16384, 16385, 7555), (16416, 16417), (16448, 16449), (16480, 16481),  # MuMu: the next if one is taken
    (5555,), (5557,), (5559,), (5561,),  # LDPlayer, and BlueStacks' first
    (5565,), (5575,), (5585,),  # BlueStacks
    (62001,), (59865,), (62025,), (62026,), (62027,),  # Nox
    (21503,), (21513,), (21523,), (21533,),  # MEmu
)  # fmt: skip
BLUESTACKS_KEYS = (r"SOFTWARE\BlueStacks_nxt", r"SOFTWARE\BlueStacks_nxt_cn")


def running_emulators_adb() -> Path | None:
    """Only this user's processes count, as the program that is found will be run."""
    user = psutil.Process().as_dict(["username"])["username"]
    for process in psutil.process_iter(["exe", "username"]):
        if not process.info["exe"] or process.info["username"] != user:
            continue
        program = Path(process.info["exe"])
        for name, places in ADB_PLACES.items():
            if program.name.lower().startswith(name):
                for place in places:
                    if (adb := (program.parent / place).resolve()).is_file():
                        return adb
    return None


def emulator_ports() -> list[tuple[int, ...]]:
    """For each instance that there may be, the ports that may lead to it."""
    return list(dict.fromkeys([*USUAL_PORTS, *((port,) for port in _bluestacks_ports())]))


def _bluestacks_ports() -> Iterator[int]:
    """Under Hyper-V it takes a new port at every start, and notes it in its configuration."""
    for folder in _bluestacks_folders():
        with suppress(OSError):
            ports = re.findall(rb'\.status\.adb_port="(\d{1,5})"', (folder / "bluestacks.conf").read_bytes())
            yield from (port for port in map(int, ports) if 0 < port < 2**16)


def _bluestacks_folders() -> list[Path]:
    folders: list[Path] = []
    if sys.platform == "win32":
        import winreg

        for name in BLUESTACKS_KEYS:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
                folders.append(Path(winreg.QueryValueEx(key, "UserDefinedDir")[0]))
    return folders
