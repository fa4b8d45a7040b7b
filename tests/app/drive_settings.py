"""A person opens the app on a damaged app.json, and then a save fails. Run it on a private screen."""

from bot.app.choices_file import main_path
from tests.app.person import use
from tests.screen import wait_until


def script(person):
    notice, page = person.app.notice, person.app.play
    wait_until(lambda: notice.winfo_viewable() and "is damaged" in notice.words["text"])
    main_path().unlink()
    main_path().mkdir()
    person.click(page.mode.buttons["play"])
    wait_until(lambda: "were not saved" in notice.words["text"])
    main_path().rmdir()
    person.click(page.speed.buttons["slow"])  # which saves the mode too
    wait_until(lambda: not notice.winfo_viewable())


if __name__ == "__main__":
    use(script)
