"""What the player says when it learns something, and when it gives up: the likely cause and the next step."""

from __future__ import annotations

from bot.language import Text
from bot.matcher.board import UNKNOWN, Board
from bot.matcher.rules import Move
from bot.player.rules import LearnedRules

COVERED = Text("Part of the board stayed covered by a dialog or a window. Uncover it and start again.")
OTHER_WINDOW = Text("Another window is in front of the game. Play goes on once the game is in front again.")
OUT_OF_SIGHT = Text("The board is out of sight: the game was closed, covered or lost. Start a new game.")
NOT_SEEN_TO_GO = Text(
    "The board went out of sight before its last tiles were seen to go, so it is not known who won. "
    "Look at the game."
)
NO_BOARD_IN_SIGHT = Text(
    "No board was found. If another window hides the game, uncover it or name it with --window. "
    "All of its tiles must show."
)
NO_NEXT_LEVEL = Text("The next level did not appear. Start again, and press the game's button when asked.")
UNCOUNTED = Text("The level has ended, but its last tiles were not seen to go, so it is not counted.")
UNREADABLE = Text("The tiles keep changing in ways that make no sense. Try llk calibrate for this game.")
REFUSING = Text("The game refuses pair after pair, so the board may be misread. Try llk calibrate.")
IGNORING = Text(
    "The game ignores the clicks. It may be paused, only a picture, or running as administrator. "
    "Try llk doctor."
)
NO_WIN = Text("No order of play can win from here. Taking as many pairs as can be.")
NO_ANSWER = Text("The game does not answer. Waiting for it.")
NO_PAIR = Text("No pair can be linked. Waiting for a reshuffle.")
COVERED_FOR_NOW = Text("Something covers the board. Close it or move it away, and play goes on.")


def no_game(seen: Text) -> Text:
    return Text(
        "{seen} This does not act like a link game, so play has stopped. "
        "If it is one, name it with --window.",
        seen=seen,
    )


def no_pair_went(clicks: int, answered: bool) -> Text:
    if answered:
        return Text("The pictures answer clicks, but no pair has gone after {count}.", count=clicks)
    return Text(
        "Nothing has answered {count} clicks. It may be only a picture, paused, or running as administrator.",
        count=clicks,
    )


def parted(move: Move) -> Text:
    return Text(
        "The tiles at {a} and {b} only look alike. Taking them for two kinds.", a=list(move.a), b=list(move.b)
    )


def has_unknown(board: Board) -> bool:
    return any(kind == UNKNOWN for _, kind in board.items())


def dead_end(board: Board, rules: LearnedRules, ignored: bool) -> Text:
    if has_unknown(board):
        return COVERED
    if ignored:
        return IGNORING
    if rules.playable(board).tile_count == 0:
        return Text(
            "The game refuses the last {count} tiles. If they are walls, say so in llk calibrate --edit.",
            count=board.tile_count,
        )
    return _no_pair(board.tile_count)


def is_dead_end(reason: str) -> bool:
    return isinstance(reason, Text) and reason.template == _no_pair(0).template


def _no_pair(tiles: int) -> Text:
    return Text(
        "Dead end: no pair among the last {count} tiles can be linked. Shuffle, or start a new game.",
        count=tiles,
    )


def defeat(message: str) -> Text:
    return Text("The level is lost: the game says {message!r}.", message=message)


def lost_too_often(times: int) -> Text:
    return Text("The level was lost {times} times running, so it is not tried again.", times=times)


def lesson(before: LearnedRules, after: LearnedRules, move: Move) -> Text:
    """What a pair that stayed has taught."""
    if (after.refused_sides, after.closed_sides) != (before.refused_sides, before.closed_sides):
        return Text("A path outside the board was refused. Keeping inside it.")
    if after.unlike != before.unlike:
        return Text("The unlike tiles at {a} and {b} do not match.", a=list(move.a), b=list(move.b))
    if any(after.status(kind) is not before.status(kind) for kind in after.taken_for_walls):
        return Text("Tiles like the one at {a} never match. Taking them for walls.", a=list(move.a))
    return Text("The pair at {a} and {b} was refused. Leaving it for now.", a=list(move.a), b=list(move.b))
