import json

import numpy as np
import pytest

from bot.cli.main import run
from bot.vision.image_io import load_picture, save_picture
from tests.vision.boards import area, shot


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "连连看.png"
    save_picture(path, shot(rows=4, cols=6, kinds=6)[0])
    return path


def test_prints_the_board_as_text(image, capsys):
    assert run(["read", str(image)]) == 0
    assert [len(line.split()) for line in capsys.readouterr().out.splitlines()] == [6] * 4


def test_json_and_an_overlay(image, tmp_path, capsys):
    overlay = tmp_path / "seen.png"
    assert run(["read", str(image), "--json", "--overlay", str(overlay)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert {"board", "first_center", "pitch", "sure", "doubts", "seconds"} <= set(result)
    assert result["pitch"] == pytest.approx([60, 60], abs=0.2)
    assert (result["sure"], result["doubts"]) == (True, [])
    assert not np.array_equal(load_picture(overlay), load_picture(image))


def test_doubts_name_their_cells_on_standard_error(image, capsys):
    picture, grid, _ = shot()
    picture[area(grid, 2, 3)] = 200
    save_picture(image, picture[:, :, ::-1].copy())  # in colours that no shipped skin knows
    assert run(["read", str(image)]) == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines()[2].split()[3] == "?"
    assert "(3, 4)" in printed.err


@pytest.mark.parametrize(("region", "status"), [("0,0,30,30", 3), ("9000,0,30,30", 2), ("1,2,3", 2)])
def test_regions_without_a_board(image, capsys, region, status):
    assert run(["read", str(image), "--region", region, "--json"]) == status
    assert "error" in json.loads(capsys.readouterr().out)


def test_the_overlay_never_replaces_the_screenshot(image):
    before = image.read_bytes()
    assert run(["read", str(image), "--overlay", str(image)]) == 2
    assert image.read_bytes() == before
