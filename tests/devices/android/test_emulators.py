"""Finding an emulator's own adb, and its ports."""

from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from bot.devices.android import emulators, server
from tests.adb import free_port


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The program that is run to start a server, given an emulator's files and the user who runs it."""

    def start(program, adb, user=None):
        for file in (tmp_path / program, tmp_path / adb):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        user = user or psutil.Process().username()
        processes = [{"exe": None, "username": None}, {"exe": str(tmp_path / program), "username": user}]
        monkeypatch.setattr(psutil, "process_iter", lambda _: [SimpleNamespace(info=p) for p in processes])
        monkeypatch.setattr(server.shutil, "which", lambda *_, **__: "the adb on PATH")
        monkeypatch.setattr(server.subprocess, "run", run := Mock())
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
        with pytest.raises(server.NoServer):
            server.AdbServer().start()
        return run.call_args.args[0][0]

    return start


@pytest.mark.parametrize(
    ("program", "adb"),
    [
        ("雷电/dnplayer.exe", "雷电/adb.exe"),
        ("BlueStacks/HD-Player.exe", "BlueStacks/HD-Adb.exe"),
        ("Nox/bin/Nox.exe", "Nox/bin/nox_adb.exe"),
        ("MuMu/nx_device/12.0/shell/MuMuNxDevice.exe", "MuMu/nx_main/adb.exe"),
    ],
)
def test_the_running_emulators_adb_comes_before_that_on_path(started, tmp_path, program, adb):
    assert started(program, adb) == str((tmp_path / adb).resolve())


@pytest.mark.parametrize(("program", "user"), [("editor.exe", None), ("dnplayer.exe", "someone else")])
def test_an_adb_beside_another_program_or_another_users_is_not_run(started, program, user):
    assert started(program, "adb.exe", user) == "the adb on PATH"


def test_the_port_that_bluestacks_took_under_hyper_v_is_tried(tmp_path, monkeypatch):
    (tmp_path / "bluestacks.conf").write_text(
        'bst.instance.Pie64.adb_port="4444"\nbst.instance.Pie64.status.adb_port="51234"\n'
        'bst.instance.Rvc64.status.adb_port="5555"\nbst.instance.Old.status.adb_port="99999"\n'
    )
    monkeypatch.setattr(emulators, "_bluestacks_folders", lambda: [tmp_path / "gone", tmp_path])
    assert emulators.emulator_ports() == [*emulators.USUAL_PORTS, (51234,)]
