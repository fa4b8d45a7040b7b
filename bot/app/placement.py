"""Where on the screen the strip can stand without covering the board."""

from __future__ import annotations

from collections.abc import Sequence

from bot.pixels import Box

RING = 0.1  # of the board's size: room for paths that leave it


def free_place(
    size: tuple[int, int], monitors: Sequence[Box], board: Box | None, game: Box | None
) -> Box | None:
    """At a monitor's edge, and off the game's whole window if it can be. None if the board leaves no room."""
    width, height = size
    if board is None:  # a title bar is the likeliest thing there
        return _places(monitors[0], width, height)[0]
    own_first = sorted(monitors, key=lambda monitor: not monitor.contains(board.center))
    places = [place for monitor in own_first for place in _places(monitor, width, height)]
    ring = board.grown(round(RING * board.width), round(RING * board.height))
    return min(
        (place for place in places if not overlaps(place, board)),
        key=lambda place: (overlaps(place, ring), overlaps(place, game or board)),
        default=None,
    )


def overlaps(one: Box, other: Box) -> bool:
    shared = one.within(other)
    return bool(shared.width and shared.height)


def _places(monitor: Box, width: int, height: int) -> list[Box]:
    """The top comes first, as the taskbar is at the bottom."""
    lefts = monitor.center[0] - width // 2, monitor.right - width, monitor.left
    return [Box(left, top, width, height) for top in (monitor.top, monitor.bottom - height) for left in lefts]
