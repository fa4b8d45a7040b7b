"""What the player says when it learns something, and when it gives up: the likely cause and the next step."""

from __future__ import annotations

from bot.language import Text
from bot.matcher.board import UNKNOWN, Board
from bot.matcher.rules import Move
from bot.player.knowledge import Knowledge

COVERED = Text("Part of the board stayed covered by a dialog or a window. Uncover it and start again.")
OUT_OF_SIGHT = Text("The board is out of sight: the game was closed, covered or lost. Start a new game.")
NO_NEXT_LEVEL = Text("The next level did not appear. Answer the game's dialog, or calibrate its button.")
UNREADABLE = Text("The tiles keep changing in ways that make no sense. Try llk calibrate for this game.")


def refused(answered: bool) -> Text:
    if answered:
        return Text("The game refuses pair after pair, so the board may be misread. Try llk calibrate.")
    return Text(
        "The game ignores the clicks. It may be paused, only a picture, or running as administrator. "
        "Try llk doctor."
    )


def dead_end(board: Board, knowledge: Knowledge, answered: bool) -> Text:
    if any(kind == UNKNOWN for _, kind in board.items()):
        return COVERED
    all_refused = knowledge.playable(board).tile_count == 0
    if all_refused and not answered:
        return refused(answered)
    if all_refused:
        return Text(
            "The game refuses the last {count} tiles. If they are walls, say so in llk calibrate --edit.",
            count=board.tile_count,
        )
    return Text(
        "Dead end: no pair among the last {count} tiles can be linked. Shuffle, or start a new game.",
        count=board.tile_count,
    )


def lesson(before: Knowledge, after: Knowledge, move: Move) -> Text:
    """What a refused pair has taught."""
    if after.closed_sides != before.closed_sides:
        return Text("A path outside the board was refused. Keeping inside it.")
    if after.unlike != before.unlike:
        return Text("The unlike tiles at {a} and {b} do not match.", a=list(move.a), b=list(move.b))
    if (after.stones, after.walls) != (before.stones, before.walls):
        return Text("Tiles like the one at {a} never match. Taking them for walls.", a=list(move.a))
    return Text("The pair at {a} and {b} was refused. Leaving it for now.", a=list(move.a), b=list(move.b))
