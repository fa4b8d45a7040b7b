"""What the user asks of a game."""

from __future__ import annotations

from dataclasses import dataclass

from bot.skins.skin import Skin


@dataclass(frozen=True)
class Options:
    skin: Skin | None = None
    shift: str | None = None  # None: as the skin says, or else work it out
    border: bool | None = None  # likewise
    levels: int = 1  # 0: until stopped
    pace: float = 0.0  # seconds to wait before each pair
    timeout: float | None = None
    dry_run: bool = False
