"""A screen-reading auto-player for LianLianKan. The names in `__all__` are public, and nothing else is."""

from importlib import import_module
from typing import TYPE_CHECKING

from bot.errors import BadInput, BotError, NoBoard, Unsupported

__version__ = "0.3.0"

__all__ = [
    "BadInput", "Board", "BotError", "Move", "NoBoard", "Outcome", "Plan", "Reading", "Result", "Unsupported",
    "play", "read", "solve",
]  # fmt: skip

if TYPE_CHECKING:
    from bot.api import play, read, solve
    from bot.matcher.board import Board
    from bot.matcher.rules import Move
    from bot.matcher.search import Plan
    from bot.player.result import Outcome, Result
    from bot.vision.reading import Reading
else:

    def __getattr__(name):
        """Loaded on first use, so that `llk --help` need not wait for OpenCV."""
        if name not in __all__:
            raise AttributeError(f"module 'bot' has no attribute {name!r}")
        home = {"Move": "bot.matcher.rules", "Outcome": "bot.player.result"}.get(name, "bot.api")
        return getattr(import_module(home), name)
