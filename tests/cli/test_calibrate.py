import json
import sys

import pytest

from bot.cli.main import run
from bot.matcher.board import Board
from bot.skins.store import load_skin
from bot.vision.image_io import load_picture, save_picture
from tests.screen import wait_until
from tests.skins.games import scenery, shot


@pytest.fixture
def image(tmp_path):
    def saved(name="截图.png", **changes):
        save_picture(tmp_path / name, shot(**changes).picture)
        return str(tmp_path / name)

    return saved


@pytest.fixture
def llk(capsys):
    def result(*arguments, status=0):
        assert run([*arguments, "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return result


def test_it_writes_a_profile_a_png_a_kind_and_a_preview(llk, image, llk_home):
    result = llk("calibrate", "糖果", image())
    assert (result["kinds"], result["rows"], result["cols"], result["exact"]) == (12, 6, 8, True)
    assert len(list((llk_home / "templates" / "糖果").glob("*.png"))) == 12
    assert load_picture(llk_home / "calibration" / "糖果.png").shape[1] > 8 * 44
    assert (
        llk("read", image(seed=5))["skin"] == llk("read", image(seed=5), "--skin", "糖果")["skin"] == "糖果"
    )


def test_further_screenshots_add_kinds_and_keep_what_was_edited(llk, image, llk_home):
    llk("calibrate", "game", image())
    profile = llk_home / "calibration" / "game.toml"
    profile.write_bytes(profile.read_bytes().replace(b"walls = []", b"walls = [3]  # stones"))
    assert llk("calibrate", "game", image(kinds=18, seed=2))["kinds"] == 17
    assert b"walls = [3]  # stones" in profile.read_bytes()
    assert llk("calibrate", "game", image(kinds=8), "--fresh")["kinds"] == 8


def test_flags_give_the_grid_the_walls_and_the_rules(llk, image):
    truth = shot(walls=2, wall_look="stone").reading
    box, (row, col) = truth.grid.box, next(cell for cell, value in truth.board.items() if value < 0)
    flags = [f"--corners={box.left},{box.top},{box.right},{box.bottom}", "--rows=6", "--cols=8"]
    flags += [f"--wall={row},{col}", "--shift=down", "--no-border"]
    result = llk("calibrate", "game", image(walls=2, wall_look="stone"), *flags)
    assert (result["kinds"], result["walls"], result["sure"]) == (12, 1, True)
    assert vars(load_skin("game").rules) == {"shift": "down", "border": False}


def test_a_button_is_learnt_from_its_box(llk, image):
    result = llk("calibrate", "game", image(), "--button", "下一关:level-end:16,10,100,36")
    assert (result["buttons"], result["kinds"]) == (["下一关"], 0)


def test_solve_takes_the_skins_rules_unless_flags_say_otherwise(llk, image):
    llk("calibrate", "game", image(), "--no-border")
    around = image(board=Board.of([[1, 2, 1, 2]]))
    assert llk("solve", around, "--skin", "game", status=1)["status"] == "unsolvable"
    assert llk("solve", around, "--skin", "game", "--border")["skin"] == "game"


def test_a_picture_with_no_board_saves_nothing(llk, image, tmp_path, llk_home):
    save_picture(tmp_path / "none.png", scenery())
    assert "none.png" in llk("calibrate", "game", image(), str(tmp_path / "none.png"), status=3)["error"]
    assert not llk_home.exists()


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("../up", [], "cannot be a name"),
        ("game", ["missing.png"], "missing.png"),
        ("game", ["--window=x"], "not both"),
        ("game", ["--rows=3"], "together"),
        ("game", ["--corners=1,2", "--rows=3", "--cols=3"], "X1,Y1,X2,Y2"),
        ("game", ["--corners=0,0,900,900", "--rows=9", "--cols=9"], "outside the picture"),
        ("game", ["--corners=0,0,90,90", "--rows=9999999", "--cols=9"], "1 to 100"),
        ("game", ["--wall=9"], "a row and a column"),
        ("game", ["--wall=9,9"], "5,7"),
        ("game", ["--button=ok:soon:1,1,50,50"], "level-end"),
        ("game", ["--button=ok:dialog:400,1,500,50"], "outside the picture"),
        ("game", ["--button=../ok:dialog:16,10,100,36"], "cannot be a name"),
        ("game", ["--shift=sideways"], "no shift"),
    ],
)
def test_bad_input_names_its_cause(llk, image, llk_home, name, flags, cause):
    assert cause in llk("calibrate", name, image(), *flags, status=2)["error"]
    assert not llk_home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_the_editor_without_a_screen_points_to_the_flags(llk, image, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "--corners" in llk("calibrate", "game", image(), "--edit", status=4)["error"]


def test_a_live_window_is_calibrated_and_its_title_kept(screen, image):
    show = "import sys, tkinter as tk; r = tk.Tk(); r.title('My Game'); p = tk.PhotoImage(file=sys.argv[1]);"
    screen.start(sys.executable, "-c", show + "tk.Label(r, image=p).pack(); r.mainloop()", image())
    wait_until(lambda: "My Game" in screen.titles())
    wait_until(lambda: screen.llk("calibrate", "live", "--window", "my game").returncode == 0)
    skin = load_skin("live")
    assert (skin.window, len(skin.art.kinds)) == ("my game", 12)
