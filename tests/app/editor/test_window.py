import json
import sys
from pathlib import Path

import pytest

from bot.practice.game import Game
from bot.skins.reader import read_with_skin
from bot.skins.store import load_skin
from tests.skins.games import button_at, same_board, shot

pytest.importorskip("tkinter")


def test_a_skin_is_corrected_with_the_mouse(screen, tmp_path):
    from tests.app.editor.drive import SETTINGS

    screen.env["PYTHONPATH"] = str(Path(__file__).resolve().parents[3])
    done = screen.run(sys.executable, "-m", "tests.app.editor.drive", str(tmp_path))
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["exact"]
    skin, other = load_skin("my-game"), shot(**vars(SETTINGS) | {"seed": 9})
    assert same_board(read_with_skin(other.picture, skin), other.reading)
    button = Game(SETTINGS).layout.shuffle_button
    assert button_at(other.picture, skin, "dead-end") == pytest.approx(button.center, abs=4)
