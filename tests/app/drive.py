"""From opening the app to won games, with the real pointer. Run it on a private screen.

Its argument is "desktop" or "phone".
"""

import gc
import json
import subprocess
import sys
import threading
import time

import bot.app.window
import bot.vision.ocr
from bot.app import theme
from bot.app.choices import PACES
from bot.app.placement import overlaps
from bot.app.widgets import box_of
from bot.practice.settings import Level, Settings
from bot.screens import navigator
from bot.skins.index import SkinIndex
from tests.app.person import use
from tests.phone import StandIn
from tests.screen import wait_until

PAIRS = 12


def report(verdict):
    """Not through sys.stdout, which the preview's thread takes away while it connects to the screen."""
    print(json.dumps(vars(verdict)), file=sys.__stdout__)


def on_the_desktop(person):
    app, page = person.app, person.app.play
    person.click(app.practice_button)
    wait_until(lambda: app.preview.reading)  # though the app covers the game
    game, board = app.practice, app.preview.board
    assert app.preview.reading.board.tile_count == 2 * PAIRS
    assert overlaps(box_of(app.root), board)

    person.click(page.speed.buttons["slow"])
    person.click(page.start_button)
    wait_until(lambda: game.verdict().pairs)
    run, strip = page.run, page.strip
    assert not app.root.winfo_viewable() and not overlaps(box_of(strip.window), board)

    person.click(strip.pause)
    wait_until(lambda: strip.state["text"] == "Paused")
    clicks = game.verdict().clicks
    time.sleep(1.2)  # longer than the slow pace's rest
    assert game.verdict().clicks == clicks
    person.click(strip.pause)
    wait_until(lambda: game.verdict().clicks > clicks and not game.verdict().clicks % 2)
    assert "mouse" not in run.status.note

    person.click(strip.stop)
    wait_until(lambda: page.banner)
    assert page.banner.ending.result.outcome == "stopped"
    assert 0 < game.verdict().pairs < PAIRS

    person.click(page.speed.buttons["fast"])
    person.click(page.start_button)
    wait_until(lambda: game.verdict().won)
    wait_until(lambda: page.banner)
    assert page.banner.ending.result.outcome == "cleared"
    person.click(page.mode.buttons["hint"])
    gc.disable()
    person.click(app.language_button)
    wait_until(lambda: "连连看" in app.root.title())
    report(game.verdict())
    # Any thread may be the one that frees the old widgets, and may do so as the window closes.
    app.mailbox.post(app.root, lambda: (threading.Thread(target=gc.collect).start(), app.close()))


def on_a_phone(person):
    app, page = person.app, person.app.play
    phone = StandIn(Settings(rows=4, cols=4, kinds=4, levels=(Level(),) * 2))
    subprocess.run(["adb", "connect", phone.serial], check=True, capture_output=True)
    assert theme.px(app.root, 100) == 125

    person.click(page.game.sources.buttons["phone"])
    person.click(wait_until(lambda: page.game.cards.cards)[0])
    person.click(page.start_button)
    wait_until(lambda: page.banner or (page.run and page.run.status.needs_person))
    assert page.run, page.banner.ending.reason
    x, y = page.game.picture.to_view(phone.game.layout.dialog_button.center)
    person.do("mousemove", *box_of(page.game.picture).moved(x, y)[:2], "click", 1)
    wait_until(lambda: page.banner)
    report(phone.mouse.verdict)


if __name__ == "__main__":
    bot.app.window.GAME = Settings(rows=4, cols=6, kinds=6)
    bot.app.window.SEEDS = 1
    SkinIndex.stored = lambda notify=None: SkinIndex()  # a shipped skin knows the button
    navigator.ASK_AFTER, PACES["slow"] = 1.0, 1.0
    bot.vision.ocr.is_installed = lambda: False  # the practice game's buttons have no words
    use({"desktop": on_the_desktop, "phone": on_a_phone}[sys.argv[1]])
