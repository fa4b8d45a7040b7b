"""A game's address, as people type or paste it."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from urllib.parse import urldefrag, urlsplit

from bot.errors import BadInput
from bot.files import user_home
from bot.language import Text

_BARE_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]|$)")


def checked(typed: str) -> str:
    """A site without its https:// gets that, and a file's path becomes its address. Raises BadInput."""
    text = typed.strip().strip('"')
    try:
        if text and "://" not in text and Path(text).is_file():
            return Path(text).resolve().as_uri()
        if _BARE_HOST.match(text):
            text = ("http://" if re.match(r"localhost|[\d.]+([:/]|$)", text) else "https://") + text
        parts = urlsplit(text)
        is_sound = (
            parts.path if parts.scheme == "file" else parts.scheme in ("http", "https") and site_of(text)[1]
        )
    except (ValueError, OSError):
        is_sound = None
    if not is_sound or not text.isprintable():
        raise BadInput(
            Text("{text!r} is no web address. Give one that starts with http, https or file.", text=typed)
        )
    return text


def site_of(address: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(address)
    return parts.scheme, parts.hostname, parts.port


def profile_of(address: str) -> Path:
    """Each game has a profile of its own, as only one browser at a time can use one."""
    name = hashlib.sha256(urldefrag(address).url.encode()).hexdigest()[:16]
    return user_home().absolute() / "browser" / name
