"""A person gives the app a phone's address. Run it on a private screen, beside an adb server."""

from bot.practice.settings import Settings
from tests.app.person import use
from tests.phone import StandIn
from tests.screen import wait_until


def script(person):
    app, field = person.app, person.app.play.address
    phone = StandIn(Settings(rows=4, cols=4, kinds=4))
    assert not field.winfo_manager()
    person.click(app.play.game.sources.buttons["phone"])
    person.click(field.connect)
    wait_until(lambda: "with its port" in field.trouble["text"])
    person.click(field.entry)
    person.do("type", phone.port)
    person.do("key", "Return")
    wait_until(lambda: phone.serial in app.preview.name)
    assert app.choices.serial == phone.serial


if __name__ == "__main__":
    use(script)
