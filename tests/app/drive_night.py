"""A person leaves a game to the app, cancels the shutdown, and reads the history. It needs a screen."""

from dataclasses import replace

import bot.app.window
from bot.app.choices_file import main_path
from bot.devices import power
from bot.run import afterwards
from tests.app.person import use
from tests.screen import wait_until


def script(person):
    app, page, asked = person.app, person.app.play, []
    power.power_off = asked.append

    def play(how):
        before = app.practice
        person.click(app.practice_button)
        wait_until(lambda: app.practice is not before and app.preview.reading, 60)
        app.mailbox.post(page, page.when_done.choose, how)
        app.mailbox.post(page, app.root.focus_force)
        wait_until(lambda: page.when_done.value == how)
        person.do("sleep", 0.3, "key", "F5")
        wait_until(lambda: page.banner, 90)
        assert app.practice.verdict().won

    person.click(page.background_switch)
    play("shutdown")
    person.click(wait_until(lambda: page.countdown).cancel)
    wait_until(lambda: not page.countdown.winfo_exists())
    assert "Win 1" in page.game.log.words.get("1.0", "end")
    assert page.when_done.value == "nothing" and "shutdown" not in main_path().read_text()
    afterwards.SECONDS_TO_CANCEL = 1
    play("sleep")
    assert wait_until(lambda: asked) == ["sleep"]
    person.click(app.tabs["history"])
    wait_until(lambda: "Levels won: 2 of 2" in app.history.totals["text"])
    wait_until(lambda: "Win 1" in app.history.log.words.get("1.0", "end"))


if __name__ == "__main__":
    bot.app.window.GAME = replace(bot.app.window.GAME, rows=4, cols=6, kinds=6)
    use(script)
