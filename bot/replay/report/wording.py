"""The words of a replay, for the page and the terminal alike."""

from __future__ import annotations

from bot.language import Text
from bot.language.numbers import cell_names, duration
from bot.language.shifts import SHIFT_NAMES
from bot.replay.story import Phase, ReplayReport, Scene

LABELS = {
    "frames": Text("Frames"),
    "previous": Text("Previous frame"),
    "next": Text("Next frame"),
    "play": Text("Play or pause"),
    "keys": Text("Arrow keys step, Home and End jump, Space plays."),
    "veil": Text("What is dimmed was last seen in an earlier frame."),
    "details": Text("Details for a bug report"),
    "grid": Text("Grid"),
    "kinds": Text("Kinds"),
    "time": Text("Where the time went"),
    "doubt": Text("Doubt"),
    "retry": Text("Retry"),
    "difference": Text("Difference"),
    "note": Text("Note"),
}

PHASES = {
    Phase.READING: Text("Finding and reading the board"),
    Phase.PLANNING: Text("Planning"),
    Phase.CLICKING: Text("Clicking"),
    Phase.GAME: Text("The game removing the pair"),
    Phase.RETRYING: Text("Retrying"),
    Phase.WAITING: Text("Watching and waiting"),
}


def verdict(story: ReplayReport) -> Text:
    frames, moves, count = len(story.scenes), story.moves, len(story.differences)
    if count:
        return Text(
            "Frames: {frames}, moves: {moves}. Differences: {count}.", frames=frames, moves=moves, count=count
        )
    if story.result and story.result.outcome.exit_status:  # "no differences" would read as "all is well"
        return Text(
            "The game was not won, and its replay goes the same way. Frames: {frames}, moves: {moves}.",
            frames=frames,
            moves=moves,
        )
    return Text("Frames: {frames}, moves: {moves}. No differences.", frames=frames, moves=moves)


def caption(scene: Scene) -> str:
    if scene.reading is None:
        return ""
    tiles = scene.reading.board.tile_count
    if scene.move is None:
        return Text("Tiles: {tiles}.", tiles=tiles)
    if scene.further_moves:
        last = scene.number + len(scene.further_moves)
        return Text(
            "Tiles: {tiles}. Moves {first} to {last} are made at one look.",
            tiles=tiles,
            first=scene.number,
            last=last,
        )
    a, b = cell_names(scene.move.a), cell_names(scene.move.b)
    if scene.name:
        return Text("Tiles: {tiles}. It would take {a} and {b}.", tiles=tiles, a=a, b=b)
    return Text(
        "Tiles: {tiles}. Move {number} takes {a} and {b}.", tiles=tiles, number=scene.number, a=a, b=b
    )


def facts(story: ReplayReport) -> list[tuple[Text, str]]:
    known: list[tuple[Text, object]] = []
    if result := story.result:
        known = [
            (Text("Levels"), result.levels),
            (Text("Pairs"), result.pairs),
            (Text("Clicks"), result.clicks),
            (Text("Tiles left"), result.tiles_left),
            (Text("Time"), duration(result.seconds)),
            (Text("Shift"), SHIFT_NAMES.get(result.shift or "")),
        ]
    known += [(Text("Window"), story.title), (Text("Skin"), story.skin)]
    return [
        (label, value if isinstance(value, str) else str(value))
        for label, value in known
        if value is not None
    ]
