"""A stored skin must not make a reading worse."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bot.cli.main import run
from bot.skins.calibration import corrected, learnt_from
from bot.skins.check import merged_cells
from bot.skins.profile import parse_profile
from bot.skins.profile_writer import profile_text
from bot.skins.skin import Skin
from bot.skins.store import save_skin
from bot.vision.image_io import load_picture
from tests.skins.games import shot

SHOT = Path(__file__).resolve().parents[2] / "fixtures/screens/critters-full.png"


def kinds_of(board):
    cells = [kind for row in board for kind in row]
    return {frozenset(i for i, each in enumerate(cells) if each == kind) for kind in cells}


@pytest.fixture(scope="module")
def sound():
    return learnt_from(Skin("mine"), load_picture(SHOT))[0]


def read(capsys, *flags):
    assert run(["read", str(SHOT), "--json", *flags]) == 0
    out, err = capsys.readouterr()
    reading = json.loads(out)
    assert kinds_of(reading["board"]) == kinds_of(json.loads(SHOT.with_suffix(".json").read_text())["board"])
    return reading, err


def test_a_skin_that_merges_kinds_is_named_overruled_and_mended(sound, capsys):
    kinds = dict(sound.art.kinds)
    kinds[1] += kinds.pop(2) + kinds.pop(3)
    save_skin(replace(sound, art=replace(sound.art, kinds=kinds)))
    reading, err = read(capsys)
    assert reading["sure"] and reading["skin"] != "mine" and "'mine' takes different tiles" in err
    reading, _ = read(capsys, "--skin", "mine")
    assert not reading["sure"] and "'mine' takes different tiles" in reading["doubts"][0]
    assert run(["calibrate", "mine", str(SHOT)]) == 0
    capsys.readouterr()
    reading, err = read(capsys, "--skin", "mine")
    assert reading["sure"] and not err


def test_a_skin_that_cannot_be_loaded_is_named(sound, capsys):
    template = save_skin(sound).templates / "1.png"
    template.write_bytes(template.read_bytes()[:200])
    assert "'mine' is not used" in read(capsys)[1]


def test_a_new_profile_has_its_comments_in_the_users_language(sound, monkeypatch):
    monkeypatch.setenv("LLK_LANG", "zh")
    text = profile_text(sound)
    assert parse_profile(text, "mine") == sound
    assert not any(line.isascii() for line in text.splitlines() if line.startswith("#"))


@pytest.mark.parametrize(("recoloured", "is_parted"), [("icon", True), ("face", False)])
def test_look_alikes_on_one_face_are_parted_but_one_icon_on_two_faces_is_not(recoloured, is_parted):
    seen = shot(skin="ivory")
    picture, reading = seen.picture.copy(), seen.reading
    cells = reading.board.kinds()[2][:2]
    for cell in cells:
        tile = reading.grid.part(*cell, 1, 1).box.cut(picture)
        if recoloured == "icon":
            tile[20:23, 12:32] = 0  # one more stroke
        else:
            tile[:] = np.where(tile.min(axis=2, keepdims=True) > 170, tile // (2, 1, 1), tile)
    skin = corrected(Skin("mine"), picture, reading)
    parted = merged_cells(picture, reading, skin)
    assert len(skin.art.kinds[2]) == 2 and len(parted) == 2 * is_parted
