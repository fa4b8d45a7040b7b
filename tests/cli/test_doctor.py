import json
import sys

import pytest

from bot.cli.main import run
from bot.devices.desktop.system import NoPermission
from bot.errors import Unsupported


def statuses(stdout):
    return {check["name"]: check["status"] for check in json.loads(stdout)["checks"]}


def doctor_after(screen, sabotage):
    script = f"from bot.devices.desktop import capture, clicker, x11\n{sabotage}\n"
    script += "from bot.cli.main import main\nmain()"
    quick = "from bot.devices.desktop import checkup\ncheckup.PATIENCE_SECONDS = 1.5\n"
    return screen.run(sys.executable, "-c", quick + script, "doctor", "--json")


def refuse_with(error, monkeypatch):
    def open_system():
        raise error

    monkeypatch.setattr("bot.devices.desktop.desktop.open_system", open_system)


def test_a_sound_machine_passes_without_tkinter_and_gets_its_pointer_back(screen):
    screen.run("xdotool", "mousemove", "33", "44")
    done = doctor_after(screen, "import sys; sys.modules['tkinter'] = None")
    names = ["display", "permissions", "scaling", "grab", "click", "stop-key", "skins"]
    assert (done.returncode, done.stderr, statuses(done.stdout)) == (0, "", dict.fromkeys(names, "ok"))
    assert screen.run("xdotool", "getmouselocation").stdout.startswith("x:33 y:44")


@pytest.mark.parametrize(
    ("sabotage", "check", "advice"),
    [
        ("capture.Capture.grab = lambda _, box: capture.black(box)", "grab", "does not show"),
        ("clicker.Clicker.move = lambda *_: None", "click", "administrator"),
        ("clicker.Clicker.press = lambda *_: None", "click", "did not reach"),
        ("x11.X11.primary_button = lambda _: 'right'", "click", "LLK_BUTTON"),
        (
            "press = clicker.Clicker.press; clicker.Clicker.press = lambda c, p: press(c, (p[0] + 1, p[1]))",
            "click",
            "landed on (246, 155)",
        ),
    ],
    ids=["black capture", "stuck pointer", "dropped click", "wrong button", "a pixel off"],
)
def test_a_fault_that_stops_play_exits_4_with_advice(screen, sabotage, check, advice):
    done = doctor_after(screen, sabotage)
    assert (done.returncode, statuses(done.stdout)[check]) == (4, "failed")
    assert advice in done.stderr


def test_a_deaf_stop_key_is_a_warning(screen):
    done = doctor_after(screen, "x11.X11.keys = lambda _: x11.Keys(False, False)")
    assert (done.returncode, statuses(done.stdout)["stop-key"]) == (0, "warning")


def test_the_reading_of_text_is_tried_for_real_on_request(capsys):
    pytest.importorskip("rapidocr")
    assert run(["doctor", "--ocr", "--json"]) == 0
    assert statuses(capsys.readouterr().out) == {"ocr": "ok"}


def test_text_that_is_misread_fails_the_check(monkeypatch, capsys):
    pytest.importorskip("rapidocr")
    monkeypatch.setattr("bot.run.doctor.cv2.putText", lambda *_: None)
    assert run(["doctor", "--ocr"]) == 4
    assert "was read as ''" in capsys.readouterr().err


def test_with_no_screen_the_rest_is_skipped(monkeypatch, capsys):
    refuse_with(Unsupported("There is no screen."), monkeypatch)
    assert run(["doctor"]) == 4
    out, err = capsys.readouterr()
    assert "[FAILED] Display: There is no screen." in out and "[skipped] Click" in out and "[ok] Skins" in out
    assert err == "Play cannot work here. There is no screen.\n"


def test_a_missing_permission_and_a_bad_skins_folder_are_named(monkeypatch, capsys, llk_home):
    refuse_with(NoPermission("Grant it."), monkeypatch)
    llk_home.write_text("a file in the way", encoding="utf-8")
    assert run(["doctor", "--json"]) == 4
    found = statuses(capsys.readouterr().out)
    assert (found["display"], found["permissions"], found["skins"]) == ("ok", "failed", "warning")
