"""What the person has chosen in the app, which is remembered in app.json beside their skins."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.app import choices_file
from bot.devices.desktop.system import Window
from bot.errors import BadInput
from bot.language import Text
from bot.pixels import Box
from bot.player.options import Options
from bot.run.source import Source

SOURCES = ("auto", "window", "region", "phone", "browser")
LEVELS = (1, 2, 3, 5, 10, 20, 50, 100, 0)
MINUTES = (0, 15, 30, 60, 120, 240, 480)  # time limits; 0 is none
PACES = {"slow": 1.5, "medium": 0.5, "fast": 0.0}  # seconds before each pair
_ALLOWED: dict[str, tuple[object, ...]] = {
    "source": SOURCES,
    "mode": ("play", "hint"),
    "levels": LEVELS,
    "minutes": MINUTES,
    "speed": tuple(PACES),
    "language": ("", "en", "zh"),
}


@dataclass(frozen=True)
class Choices:
    source: str = "auto"
    title: str = ""  # of the game's window
    region: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - a tuple
    serial: str = ""
    url: str = ""
    background: bool = False  # for a game on this screen
    mode: str = "play"
    levels: int = 1
    minutes: int = 0
    speed: str = "fast"
    buttons: bool = True
    language: str = ""  # as the system has it

    @classmethod
    def load(cls, tell: Callable[[Text], object] = lambda _: None) -> Choices:
        """What cannot be read comes from the last good copy, or else is cautious. `tell` is told so."""
        last_good = _last_good()
        try:
            stored = choices_file.read(path := choices_file.main_path())
        except choices_file.Unusable as error:
            return _stand_in(error.message, last_good, {}, tell)
        if stored is None:
            return (
                _stand_in(Text("{path} is missing.", path=path), last_good, {}, tell) if last_good else cls()
            )
        sound = _sound(stored)
        if unsound := [name for name in vars(cls()) if name in stored and name not in sound]:
            fault = Text("{path} has no valid value for: {names}.", path=path, names=", ".join(unsound))
            return _stand_in(fault, last_good, sound, tell)
        choices = replace(last_good or cls(), **sound)
        if choices != last_good:
            with suppress(BadInput):  # nothing of the person's is lost yet, and a save would report it
                choices_file.write(choices_file.copy_path(), vars(choices))
        return choices

    def save(self, since: Choices | None = None) -> None:
        """With `since`, only what differs from that is changed on disk, where another app may have saved.

        Raises BadInput if it cannot be saved.
        """
        changed = {
            name: value for name, value in vars(self).items() if not since or value != vars(since)[name]
        }
        with choices_file.locked():
            try:
                stored = choices_file.read(choices_file.main_path())
            except choices_file.TooNew:
                raise
            except choices_file.Unusable:
                stored = None
            values = vars(_last_good() or self) | _sound(stored or {}) | changed
            for path in (choices_file.main_path(), choices_file.copy_path()):
                choices_file.write(path, values)

    def game(self, seen: Window | None = None) -> Source:
        """Start is the person's word for the window that the preview has `seen`, and for no other."""
        if self.source in ("phone", "browser"):
            return Source(serial=self.serial) if self.source == "phone" else Source(url=self.url)
        window = {"window": seen or self.title, "auto": seen}.get(self.source)
        region = self.region if self.source == "region" else None
        return Source(window, region, background=self.background and self.mode == "play")

    @property
    def options(self) -> Options:
        timeout = 60.0 * self.minutes if self.minutes and self.mode == "play" else None
        return Options(levels=self.levels, pace=PACES[self.speed], timeout=timeout, buttons=self.buttons)


CAUTIOUS = Choices(mode="hint", buttons=False)  # with these the bot clicks nothing


def _sound(stored: Mapping[str, object]) -> dict[str, Any]:
    """Those of the values that make sense."""
    sound = {}
    for name, default in vars(Choices()).items():
        value = stored.get(name)
        if name == "region" and isinstance(value, list) and list(map(type, value)) == [int] * 4:
            value = Box(*value)
        if type(value) is type(default) and value in _ALLOWED.get(name, (value,)):
            sound[name] = value
    return sound


def _last_good() -> Choices | None:
    with suppress(choices_file.Unusable):
        sound = _sound(choices_file.read(choices_file.copy_path()) or {})
        if sound:
            return replace(CAUTIOUS, **sound)
    return None


def _stand_in(
    fault: str, last_good: Choices | None, sound: Mapping[str, Any], tell: Callable[[Text], object]
) -> Choices:
    if last_good:
        tell(Text("{fault} The last good settings stand in for what is lost.", fault=fault))
    else:
        tell(
            Text(
                "{fault} Cautious settings stand in for what is lost. Check them before you start.",
                fault=fault,
            )
        )
    return replace(last_good or CAUTIOUS, **sound)
