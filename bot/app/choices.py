"""What the person has chosen in the app, which is remembered in app.json beside their skins."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from bot.errors import BadInput
from bot.files import read_bytes, user_home, write_bytes
from bot.pixels import Box
from bot.player.options import Options

SOURCES = ("auto", "window", "region", "phone")
LEVELS = (1, 2, 3, 5, 10, 20, 50, 100, 0)
PACES = {"slow": 1.5, "medium": 0.5, "fast": 0.0}  # seconds before each pair
MAX_FILE_BYTES = 64 * 1024
_ALLOWED: dict[str, tuple[object, ...]] = {
    "source": SOURCES,
    "mode": ("play", "hint"),
    "levels": LEVELS,
    "speed": tuple(PACES),
    "language": ("", "en", "zh"),
}


@dataclass(frozen=True)
class Choices:
    source: str = "auto"
    title: str = ""  # of the game's window
    region: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - a tuple
    serial: str = ""
    mode: str = "play"
    levels: int = 1
    speed: str = "fast"
    buttons: bool = True
    language: str = ""  # as the system has it

    @classmethod
    def load(cls) -> Choices:
        """Whatever is missing or makes no sense has its default."""
        choices = cls()
        with suppress(BadInput, ValueError, AttributeError, RecursionError):
            stored = json.loads(read_bytes(user_home() / "app.json", MAX_FILE_BYTES))
            for name, default in vars(cls()).items():
                value = stored.get(name)
                if name == "region" and isinstance(value, list) and list(map(type, value)) == [int] * 4:
                    value = Box(*value)
                if type(value) is type(default) and value in _ALLOWED.get(name, (value,)):
                    choices = replace(choices, **{name: value})
        return choices

    def save(self) -> None:
        with suppress(BadInput):  # the doctor tells of a folder that cannot be written
            write_bytes(user_home() / "app.json", json.dumps(asdict(self), indent=2).encode())

    @property
    def options(self) -> Options:
        return Options(levels=self.levels, pace=PACES[self.speed], buttons=self.buttons)
