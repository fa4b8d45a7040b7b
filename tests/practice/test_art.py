import json
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest

from bot.practice.art.tiles import tile
from bot.practice.samples import SAMPLES
from bot.practice.screenshot import screenshot
from bot.practice.settings import MAX_KINDS, SKINS, Settings
from bot.vision.image_io import load_picture

FOLDER = Path(__file__).parents[2] / "fixtures" / "screens"


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("pitch", [(18, 18), (47.3, 61.8), (160, 160)])
def test_all_kinds_look_different(skin, pitch):
    tiles = [tile(skin, kind, pitch) for kind in range(1, MAX_KINDS + 1)]
    assert min(cv2.absdiff(a, b).max() for a, b in combinations(tiles, 2)) > 40


def test_the_label_says_where_equal_tiles_are():
    picture, label = screenshot(Settings(4, 6, 5, pitch=(40, 50), background="plain", walls=2, cleared=0.3))
    (x, y), (dx, dy) = label["first_center"], label["pitch"]
    seen = {
        (kind, cv2.getRectSubPix(picture, (24, 30), (x + c * dx, y + r * dy)).tobytes())
        for (r, c), kind in np.ndenumerate(label["board"])
    }
    assert len(seen) == len({kind for kind, _ in seen}) == len({pixels for _, pixels in seen}) == 7


@pytest.mark.parametrize("name", SAMPLES)
def test_the_fixtures_are_up_to_date(name):
    picture, label = screenshot(SAMPLES[name], f"{name}.png")
    assert json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")) == label
    # Versions of OpenCV smooth edges a little differently.
    assert cv2.absdiff(picture, load_picture(FOLDER / f"{name}.png")).mean() < 2
