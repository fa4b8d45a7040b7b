"""Which window to play in the background: the one that was named, or the first that shows a board."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

import numpy as np

from bot.devices.background.device import BackgroundDevice
from bot.devices.background.messages import Messenger
from bot.devices.claim import Taken, claimed, window_name
from bot.devices.clock import Clock
from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.system import Window
from bot.devices.desktop.titles import find_window
from bot.errors import BadInput, NoBoard, Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Picture

REST = 3.0  # times as long as a search of all windows took, which leaves the processor to its owner

NOT_ON_MACOS = Problem(
    "no-background",
    Text("macOS cannot send clicks to a window."),
    Text("For a web game, use --url."),
    in_app=Text("For a web game, use Web game."),
)


@contextmanager
def open_background(
    window: str | Window | None, region: Box | None, notify: Callable[[Text], object], clock: Clock,
    is_game: Callable[[Picture], bool], patience: float,
) -> Iterator[BackgroundDevice]:  # fmt: skip
    """`region` is on the screen. With no window either, it waits `patience` seconds for a game."""
    if sys.platform == "darwin":
        raise Unsupported(NOT_ON_MACOS)
    with Snapshots() as screen, closing(Messenger()) as messenger, ExitStack() as claims:

        def claim(chosen: Window) -> Window:
            claims.enter_context(claimed(window_name(chosen.id)))
            return chosen

        if region:
            chosen, box = _holding(screen, region)
            chosen, region = claim(chosen), region.moved(-box.left, -box.top)
        elif window is None:
            chosen = _first_game(screen, is_game, claim, notify, clock, patience)
        else:
            chosen = claim(window if isinstance(window, Window) else find_window(screen.system, window))
        yield BackgroundDevice(screen, messenger, chosen, region, notify, clock)


def _holding(screen: Snapshots, region: Box) -> tuple[Window, Box]:
    for window, box in screen.windows().items():
        if box and region.within(box) == region:
            return window, box
    raise BadInput(Text("The region lies in no one window. In the background, choose one within the game's."))


def _first_game(
    screen: Snapshots, is_game: Callable[[Picture], bool], claim: Callable[[Window], Window],
    notify: Callable[[Text], object], clock: Clock, patience: float,
) -> Window:  # fmt: skip
    """One that another run is playing is passed over."""
    deadline, searched = clock.time() + patience, dict[int, Picture]()
    while True:
        began, is_first, taken = clock.time(), not searched, None
        for window, box in screen.windows().items():
            clock.poll()
            if not box or (picture := screen.picture(window, box)) is None:
                continue
            try:
                with claimed(window_name(window.id)):
                    pass
                if not np.array_equal(picture, searched.get(window.id, ())) and is_game(picture):
                    return claim(window)
            except Taken as error:
                taken = error
            searched[window.id] = picture
        if taken:
            raise taken
        if clock.time() > deadline:
            raise NoBoard(
                Problem(
                    "no-board",
                    Text("No window shows a board."),
                    Text("Start a game, and do not minimise it."),
                )
            )
        if is_first:
            notify(Text("Waiting for a board. Start a game, or close the dialog that covers it."))
        clock.wait(max(0.5, REST * (clock.time() - began)))
