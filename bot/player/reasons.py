"""What the player says when it learns something, and when it gives up: the likely cause and the next step."""

from __future__ import annotations

from bot.language import Text
from bot.language.numbers import cell_names
from bot.language.problem import Problem
from bot.matcher.board import UNKNOWN, Board
from bot.matcher.rules import Move
from bot.player.rules import LearnedRules

COVERED = Problem(
    "covered",
    Text("Part of the board stayed covered by a dialog or a window."),
    Text("Uncover it and start again."),
)
OTHER_WINDOW = Text("Another window is in front of the game. Play goes on once the game is in front again.")
OUT_OF_SIGHT = Problem(
    "out-of-sight",
    Text("The board is out of sight: the game was closed, covered or lost."),
    Text("Start a new game."),
)
NOT_SEEN_TO_GO = Problem(
    "unknown-end",
    Text("The board went out of sight before its last tiles were seen to go, so it is not known who won."),
    Text("Look at the game."),
)
NO_BOARD_IN_SIGHT = Problem(
    "no-board",
    Text("No board was found."),
    Text(
        "If another window hides the game, uncover it or name it with --window. All of its tiles must show."
    ),
    in_app=Text("Start a level, or use Pick a window. All of its tiles must show."),
)
NO_NEXT_LEVEL = Problem(
    "no-next-level",
    Text("The next level did not appear."),
    Text("Start again, and press the game's button when asked."),
)
UNCOUNTED = Problem(
    "unknown-end", Text("The level has ended, but its last tiles were not seen to go, so it is not counted.")
)
UNREADABLE = Problem(
    "misread",
    Text("The bot cannot follow the tiles: they may be too small, too alike, or hidden by effects."),
    Text("Make the game larger, turn its effects off, or try llk calibrate."),
    in_app=Text("Make the game larger, turn its effects off, or press Fix the reading."),
)
FAULT = Problem(
    "fault", Text("llk-bot has met a fault of its own."), Text("Please save a bug report and pass it on.")
)
REFUSING = Problem(
    "misread",
    Text("The game refuses pair after pair, so the board may be misread."),
    Text("Try llk calibrate."),
    in_app=Text("Make the game larger, or press Fix the reading."),
)
IGNORING = Problem(
    "clicks-ignored",
    Text("The game ignores the clicks. It may be paused, only a picture, or running as administrator."),
    Text("Try llk doctor."),
    in_app=Text("Resume it, or go to Check-up."),
)
NO_WIN = Text("No order of play can win from here. Taking as many pairs as can be.")
NO_ANSWER = Text("The game does not answer. Waiting for it.")
NO_PAIR = Text("No pair can be linked. Waiting for a reshuffle.")
COVERED_FOR_NOW = Text("Something covers the board. Close it or move it away, and play goes on.")


def no_game(seen: Text) -> Text:
    return Problem(
        "not-a-game",
        Text("{seen} This does not act like a link game, so play has stopped.", seen=seen),
        Text("If it is the game, name it with --window."),
        in_app=Text("If it is the game, use Pick a window."),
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
        "The tiles at {a} and {b} only look alike. Taking them for two kinds.",
        a=cell_names(move.a),
        b=cell_names(move.b),
    )


def has_unknown(board: Board) -> bool:
    return any(kind == UNKNOWN for _, kind in board.items())


def dead_end(board: Board, rules: LearnedRules, ignored: bool) -> Text:
    if has_unknown(board):
        return COVERED
    if ignored:
        return IGNORING
    if rules.playable(board).tile_count == 0:
        return Problem(
            "walls-left",
            Text("The game refuses the last {count} tiles.", count=board.tile_count),
            Text("If they are walls, say so in llk calibrate --edit."),
            in_app=Text("If they are walls, press Fix the reading and mark them."),
        )
    tiles = board.tile_count
    return Problem(
        "dead-end",
        Text("Dead end: no pair among the last {count} tiles can be linked.", count=tiles),
        Text("Shuffle, or start a new game."),
    )


def defeat(message: str) -> Text:
    return Problem(
        "defeat",
        Text("The level is lost: the game says {message!r}.", message=message),
        Text("Start a new game."),
    )


def lost_too_often(times: int) -> Text:
    return Problem(
        "defeat",
        Text("The level was lost {times} times running, so it is not tried again.", times=times),
        Text("Play this level yourself, and start again."),
    )


def lesson(before: LearnedRules, after: LearnedRules, move: Move) -> Text:
    """What a pair that stayed has taught."""
    if (after.refused_sides, after.closed_sides) != (before.refused_sides, before.closed_sides):
        return Text("A path outside the board was refused. Keeping inside it.")
    if after.unlike != before.unlike:
        return Text(
            "The unlike tiles at {a} and {b} do not match.", a=cell_names(move.a), b=cell_names(move.b)
        )
    if any(after.status(kind) is not before.status(kind) for kind in after.taken_for_walls):
        return Text("Tiles like the one at {a} never match. Taking them for walls.", a=cell_names(move.a))
    return Text(
        "The pair at {a} and {b} was refused. Leaving it for now.", a=cell_names(move.a), b=cell_names(move.b)
    )
