"""The page in a real browser, and the GIF."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from bot.cli.main import run
from bot.practice.behaviour import Faults
from bot.replay.report import gif, page
from bot.vision.reading import Doubt
from tests.replay.editing import replayed, with_another_tile
from tests.replay.samples import SMALL, record
from tests.screen import wait_until

HOSTILE = '</script><img src=x onerror="document.title=1"><!-- $title & 连连看'


@pytest.fixture
def tab(browser, tmp_path):
    yield Tab(browser, tmp_path / "report.html")
    assert browser.get_log("browser") == []  # no error, and no try at the network


class Tab:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, recording):
        status = run(["replay", str(recording), "--report", str(self.path)])
        self.browser.get(self.path.as_uri())
        return status

    def show(self, story):
        self.path.write_text(page.report_page(story, "Done."), encoding="utf-8")
        self.browser.get(self.path.as_uri())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.all(selector)[0].text

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()


def test_a_win_leads_with_its_outcome_and_can_be_stepped_through(tab, won):
    assert tab.open(won) == 0
    assert (tab.text("h1"), tab.text("#reason")) == ("Cleared.", "The board is clear.")
    assert tab.all("h1")[0].rect["y"] < tab.all("#stage")[0].rect["y"] < tab.all("#bars")[0].rect["y"]
    assert tab.text("#heading") == "Frame 1 of 13"
    tab.press(Keys.LEFT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    assert tab.text("#heading") == "Frame 3 of 13" and "Move 3 " in tab.text("#caption")
    tab.all("#slider")[0].click()
    assert tab.text("#heading") == "Frame 7 of 13"
    tab.press(Keys.RIGHT)  # with the slider in focus, it is still one step
    assert tab.text("#heading") == "Frame 8 of 13"
    tab.press(Keys.END, Keys.LEFT, Keys.SPACE)
    wait_until(lambda: tab.text("#heading") == "Frame 13 of 13")
    tab.all("#bars div")[4].click()
    assert tab.text("#heading") == "Frame 5 of 13"
    assert "Clicking" in tab.text("#legend")


def test_each_frame_is_drawn_with_its_grid_and_its_pair(tab, won, monkeypatch):
    monkeypatch.setattr(page, "KEY_FRAME_INTERVAL", 4)
    story = replayed(won)
    scene, pictures = story.scenes[6], list(story.pictures())
    tab.show(story)
    tab.press(Keys.END, *[Keys.LEFT] * 6)
    drawn = tab.browser.execute_script("return document.querySelector('.move').getBBox()")
    for cell in scene.move.path:
        x, y = scene.reading.grid.center(cell)
        assert -1 <= x - drawn["x"] <= drawn["width"] + 1 and -1 <= y - drawn["y"] <= drawn["height"] + 1
    tab.all("#show-kinds")[0].click()
    assert (len(tab.all("#overlay text")), len(tab.all("#overlay .lines"))) == (12, 1)
    height, width = pictures[0].shape[:2]
    tab.browser.execute_script(
        "document.getElementById('overlay').remove();"
        f"document.getElementById('stage').style.width = '{width}px'"
    )
    shown = cv2.imdecode(np.frombuffer(tab.all("#stage")[0].screenshot_as_png, np.uint8), cv2.IMREAD_COLOR)
    errors = [cv2.absdiff(cv2.resize(shown, (width, height)), picture).mean() for picture in pictures]
    assert np.argmin(errors) == 6


def test_a_failure_opens_at_its_end_with_its_retries_marked(tab, tmp_path):
    result = record(replace(SMALL, faults=Faults(mishaps=((3, "deaf"),))), tmp_path / "deaf")
    tab.open(tmp_path / "deaf")
    assert (tab.text("h1"), tab.text("#reason")) == ("Stuck.", result.reason)
    assert tab.all("#slider")[0].get_property("value") == tab.all("#slider")[0].get_property("max")
    tab.all("#marks .retry")[0].click()
    assert "clicked again" in tab.text("#notes .retry") and tab.all("#overlay .retry")


def test_a_difference_leads_to_its_frame(tab, won, tmp_path):
    assert tab.open(with_another_tile(won, 5, tmp_path / "changed")) == 1
    tab.press(Keys.HOME)
    tab.all("#differences button")[0].click()
    assert tab.text("#heading") == "Frame 5 of 13" and "Move 5" in tab.text("#notes .difference")


def test_doubts_are_marked_and_names_stay_text(tab, won):
    story = replayed(won)
    reading = replace(story.scenes[0].reading, doubts=(Doubt(HOSTILE, ((0, 0), (1, 2))),))
    scenes = (replace(story.scenes[0], reading=reading, name=HOSTILE), *story.scenes[1:])
    result = replace(story.result, reason=HOSTILE)
    tab.show(replace(story, name=HOSTILE, title=HOSTILE, skin=HOSTILE, scenes=scenes, result=result))
    for selector in ("#name", "#reason", "#facts", "#heading", "#notes .doubt"):
        assert HOSTILE in tab.text(selector)
    assert HOSTILE in tab.browser.title and not tab.all("img")
    assert len(tab.all("#overlay .doubt")) == 2


def test_a_long_game_shows_its_end(tab, won, monkeypatch):
    monkeypatch.setattr(page, "MAX_FRAMES", 5)
    tab.show(replayed(won))
    assert tab.text("#heading") == "Frame 9 of 13" and "last 5 frames" in tab.text("#caveats")


def test_the_gif_has_a_frame_for_each_scene_with_the_pair_marked(won):
    story = replayed(won)
    with Image.open(io.BytesIO(gif.animation(story))) as image:
        assert image.n_frames == 13
        first = np.asarray(image.convert("RGB"))[..., ::-1]
    scene = story.scenes[0]
    tile = scene.reading.grid.part(*scene.move.a, 1, 1).box
    assert np.abs(first[tile.top, tile.center[0]].astype(int) - gif.INK).max() < 30
