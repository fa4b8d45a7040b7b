"""From opening the app to a won practice game, with the real pointer. Run it on a private screen."""

import json
import sys
import time

import bot.app.window
from bot.app.placement import overlaps
from bot.app.widgets import box_of
from bot.practice.settings import Settings
from tests.app.person import use
from tests.screen import wait_until

PAIRS = 12


def script(person):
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
    time.sleep(1.7)  # longer than the slow pace's rest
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
    person.click(app.language_button)
    wait_until(lambda: "连连看" in app.root.title())
    print(json.dumps(vars(game.verdict())))


if __name__ == "__main__":
    bot.app.window.GAME = Settings(rows=4, cols=6, kinds=6)
    bot.app.window.SEEDS = 1
    sys.exit(use(script))
