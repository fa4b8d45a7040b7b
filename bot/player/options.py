"""What the user asks of a game."""

from __future__ import annotations

from dataclasses import dataclass

from bot.errors import BadInput, check_seconds
from bot.language import Text
from bot.matcher.rules import Rules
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
    trusted: bool = False  # the user has pointed out the game, so it need not prove that it is one
    buttons: bool = True  # False: click nothing but tiles
    patient: bool = False  # wait for the first board until stopped
    ocr: bool = False  # read the text of dialogs and buttons, which takes the extra of that name

    def __post_init__(self) -> None:
        if self.shift is not None:
            Rules(self.shift)
        if self.levels < 0:
            raise BadInput(Text("--levels takes a whole number, 0 or more."))
        check_seconds("--pace", self.pace)
        check_seconds("--timeout", self.timeout)
