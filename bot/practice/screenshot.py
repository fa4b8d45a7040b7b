"""Screenshots of the practice game with their true labels."""

from __future__ import annotations

from typing import Any

from bot.pixels import Picture
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.settings import Settings


def screenshot(settings: Settings, name: str = "practice.png") -> tuple[Picture, dict[str, Any]]:
    """The game as it starts, and the label for a file of this name."""
    game = Game(settings)
    return Painter(game).picture().copy(), label(game, name)


def label(game: Game, name: str = "practice.png") -> dict[str, Any]:
    """The truth about a game as it stands."""
    return {
        "image": name,
        "first_center": [round(value, 2) for value in game.layout.center(0, 0)],
        "pitch": list(game.layout.pitch),
        "board": game.table.board.to_lists(),
    }
