"""`python -m tests.app.pictures` remakes the manual's pictures of the app, on a private screen."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PIL import ImageGrab

import bot.app.window
from bot.app.editing import edit_skin
from bot.app.widgets import box_of
from bot.pixels import Box
from bot.practice.screenshot import screenshot
from bot.practice.settings import Level, Settings
from bot.skins.index import SkinIndex
from bot.vision import ocr
from tests.adb import NO_DISCOVERY, Adb
from tests.app.person import use
from tests.phone import StandIn
from tests.screen import Screen, wait_until

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
GAME = Settings(rows=6, cols=10, kinds=15, levels=(Level(),) * 2)
PATIENCE = 60


def save(name, box):
    time.sleep(1)
    picture = ImageGrab.grab((box.left, box.top, box.right, box.bottom))
    picture.save(IMAGES / f"{name}-{os.environ['LLK_LANG']}.webp", quality=80, method=6)


def script(person):
    app, page = person.app, person.app.play

    def game_and_strip():
        both = app.practice.region, box_of(page.strip.window)
        left = min(box.left for box in both)
        return Box(left, 0, max(box.right for box in both) - left, both[0].bottom)

    def choose(**changes):
        app.mailbox.post(page, lambda: page._choose(**changes))

    person.click(app.practice_button)
    wait_until(lambda: app.preview.reading, PATIENCE)
    person.do("search", "--name", "^llk-bot practice", "windowmove", "x", 80, "mousemove", 1, 300)
    save("app", box_of(app.root))
    deal = app.preview.picture

    choose(mode="hint")
    person.click(page.start_button)
    wait_until(lambda: page._marks, PATIENCE)
    save("hint", game_and_strip())
    person.click(page.strip.stop)

    choose(mode="play", levels=2)
    person.click(page.start_button)
    wait_until(lambda: page.run and page.run.status.needs_person, PATIENCE)
    save("button", game_and_strip())
    person.click(page.strip.stop)

    choose(levels=1, speed="slow")
    before = app.practice
    person.click(app.practice_button)
    wait_until(lambda: app.practice is not before and app.preview.reading, PATIENCE)
    person.click(page.start_button)
    wait_until(lambda: app.practice.verdict().pairs > 1, PATIENCE)
    subprocess.run(["wmctrl", "-c", "llk-bot practice"], check=True)
    wait_until(lambda: page.banner, PATIENCE)
    time.sleep(1)
    save("failure", box_of(page.banner))

    phone = StandIn(Settings(rows=8, cols=6, kinds=12, skin="critters"))
    subprocess.run(["adb", "connect", phone.serial], check=True, capture_output=True)
    person.click(page.game.sources.buttons["phone"])
    person.click(wait_until(lambda: page.game.cards.cards)[0])
    person.click(page.start_button)
    wait_until(lambda: phone.mouse.verdict.pairs > 3, PATIENCE)
    save("phone", box_of(app.root))
    person.click(page.stop_button)

    wait_until(lambda: page.banner, PATIENCE)
    person.click(app.tabs["history"])
    wait_until(lambda: app.history.chosen, PATIENCE)
    app.mailbox.post(page, app.history.list.selection_set, "1")
    save("history", box_of(app.root))

    person.click(app.tabs["steps"])
    app.mailbox.post(page, app.steps.load, lambda: deal)
    wait_until(lambda: app.steps.solution, PATIENCE)
    moves = app.steps.solution.plan.moves
    app.mailbox.post(page, app.steps.go, max(range(12), key=lambda number: len(moves[number].path)))
    save("steps", box_of(app.root))

    stones, _ = screenshot(replace(GAME, rows=7, cols=9, walls=3, wall_look="stone"))
    app.mailbox.post(page, edit_skin, page, app.mailbox, "my-game", lambda: stones, lambda _: None)
    editor = person.modal()
    save("editor", box_of(editor))
    app.mailbox.post(page, editor.destroy)


def main():
    for language in ("en", "zh"):
        with (
            tempfile.TemporaryDirectory() as home,
            closing(Screen(Path(home), "1366x768")) as screen,
            closing(Adb(home)) as adb,
        ):
            own = {"LLK_HOME": home, "LLK_LANG": language, "ANDROID_ADB_SERVER_PORT": str(adb.port)}
            env = screen.env | NO_DISCOVERY | own
            subprocess.run([sys.executable, "-m", __spec__.name, "inside"], env=env, check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        bot.app.window.GAME, bot.app.window.SEEDS = GAME, 1
        SkinIndex.stored = lambda notify=None: SkinIndex()  # a shipped skin knows the button
        ocr.is_installed = lambda: False  # or it would read the button, and not ask
        use(script)
    else:
        main()
