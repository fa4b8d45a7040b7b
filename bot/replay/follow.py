"""Following a recording's own clicks, and checking that today's vision sees what the recorded loop believed.

No choice is made here, so a recording stays a test however the search changes.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Literal

from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Picture
from bot.player.core.causes import MISCOUNT, as_shown
from bot.player.deal import read, see_through
from bot.player.events import BoardChanged, Finished, MoveChosen
from bot.player.result import Outcome
from bot.replay.canvas import Canvas
from bot.replay.compare import Mismatch, difference, mismatch
from bot.replay.format.reader import Recording
from bot.replay.steps import Cleared, Dealt, Grab, Standing, Step
from bot.replay.story import Difference, Scene
from bot.skins.skin import Skin
from bot.vision.evidence import cells_of
from bot.vision.reading import Detection, Reading
from bot.vision.sight import Sight
from bot.vision.templates import TemplateSet


def follow_clicks(
    recording: Recording, scenes: Mapping[int, Scene], skin: Skin | None
) -> Iterator[Difference]:
    follower, positions, misread = _Follower(skin), list(scenes), False
    for position, step in enumerate(recording.steps):
        if check := follower.check(step):
            kind, found = check
            if found and not (misread and kind == "reading"):  # one misreading lasts for many moves
                frame = min(bisect_left(positions, position) + isinstance(step, Dealt), len(positions))
                yield difference(kind, follower.standing.pairs + 1, max(1, frame), found)
            misread = found is not None


class _Follower:
    def __init__(self, skin: Skin | None) -> None:
        self.standing = Standing()
        self._skin, self._canvas = skin, Canvas()
        self._sight: Sight | None = None
        self._reread = True  # the recorded loop may have new templates, or new numbers for its kinds
        self._levels_cleared = 0

    def check(self, step: Step) -> tuple[Literal["reading", "outcome"], Mismatch | None] | None:
        """None for a step at which the recorded loop claimed nothing."""
        self.standing = self.standing.after(step)
        picture, believed = self._canvas.picture, self.standing.reading
        match step:
            case Grab():
                self._canvas.paint(step)
            case Standing(level):
                self._levels_cleared = level - 1
            case Dealt(level, reading):
                self._sight, self._reread, self._levels_cleared = None, True, level - 1
                return "reading", mismatch(reading, self._read(picture))
            case BoardChanged():
                self._reread = True
            case MoveChosen() if believed and believed.board.tile_count and picture.size:
                return "reading", self._check_board(picture.copy(), believed)
            case Cleared() if believed:
                self._levels_cleared += 1
                return "outcome", self._check_clear(picture.copy(), believed)
            case Finished(result):
                claimed = max(result.levels, result.outcome is Outcome.CLEARED)
                if claimed != self._levels_cleared:
                    return "outcome", Mismatch(_levels(claimed), _levels(self._levels_cleared))
        return None

    def _read(self, picture: Picture) -> Reading | None:
        try:
            return see_through(picture, read(picture, self._skin)) if picture.size else None
        except NoBoard:
            return None

    def _check_board(self, picture: Picture, believed: Reading) -> Mismatch | None:
        """Every pair that was said to go must have gone, and the chosen one must be there."""
        board, sight = believed.board, self._sight
        if sight is None or sight.grid != believed.grid or self._reread:
            sight = self._sight = Sight(believed.grid, TemplateSet.cut(Detection(picture, believed)))
        self._reread = False
        seen, move = sight.see(picture, (0, 0), 0.0), self.standing.move
        missing = move is not None and {move.a, move.b} <= set(cells_of(seen.missing(board)))
        if missing or seen.contradictions(board).any():
            return mismatch(believed, Reading(believed.grid, as_shown(board, seen)))
        return None

    def _check_clear(self, picture: Picture, believed: Reading) -> Mismatch | None:
        """A few tiles in sight are left over. Many are the next level's."""
        if self._sight is None or self._sight.grid != believed.grid or self._reread:
            return None
        left = [
            cell for cell in self._sight.see(picture, (0, 0), 0.0).cells.tiles if not believed.board[cell]
        ]
        if not 2 <= len(left) <= MISCOUNT:
            return None
        return Mismatch(Text("a clear board"), Text("{count} tiles left", count=len(left)), tuple(left))


def _levels(count: int) -> Text:
    return Text("{count} levels cleared", count=count)
