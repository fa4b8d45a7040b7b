"""The games that have been played before. Each is kept as a few of its tiles, under a hash of its name."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path

from bot.errors import BadInput
from bot.files import user_home
from bot.pixels import Picture
from bot.privacy import game_name
from bot.skins.samples import SAME_GAME, known_share, sampled
from bot.vision.image_io import load_picture, save_picture
from bot.vision.reading import Detection

VERSION = 1


def was_played(title: str | None, deal: Detection) -> bool:
    return known_share(_samples(title), deal) >= SAME_GAME


def note_played(title: str | None, deal: Detection) -> None:
    """If that fails, the person is only asked again."""
    known = _samples(title)
    if (samples := sampled(known, [deal])) is not known and samples is not None:
        with suppress(BadInput, OSError):
            _path(title).parent.mkdir(parents=True, exist_ok=True)
            save_picture(_path(title), samples)


def _samples(title: str | None) -> Picture | None:
    with suppress(BadInput):
        return load_picture(_path(title))
    return None


def _path(title: str | None) -> Path:
    name = hashlib.sha256(game_name(title or "").encode(errors="replace")).hexdigest()[:16]
    return user_home() / "played" / f"v{VERSION}-{name}.png"
