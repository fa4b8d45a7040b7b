"""The checks of `llk doctor --background`. Each does for real what play would do."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import closing

from bot.devices.background.choice import open_background
from bot.devices.checks import Check, in_turn
from bot.devices.clock import Clock
from bot.devices.desktop.checkup import PATIENCE_SECONDS
from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.target import MARK, open_target
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem

NAMES = ("display", "grab", "click")


def check_background() -> list[Check]:
    return in_turn(NAMES, _checks())


def _checks() -> Iterator[Check]:
    title, clock = f"llk doctor {os.getpid()}", Clock()
    with Snapshots() as screen:
        yield Check("display", "ok", Text("There is a screen."))
        try:
            target = open_target(title)
        except ImportError:
            yield Check("grab", "warning", Text("The test window needs tkinter. Install Python with Tk."))
            return

        def comes(condition: Callable[[], object]) -> bool:
            deadline = clock.time() + PATIENCE_SECONDS
            while clock.wait(0.05) < deadline:
                target.clicks()  # which lets it draw itself
                if condition():
                    return True
            return False

        with closing(target):
            comes(lambda: any(box and each.title == title for each, box in screen.windows().items()))
            with open_background(title, None, lambda _: None, clock, lambda _: True, 0) as device:
                if not comes(lambda: MARK.cut(device.grab().picture).mean() > 128):
                    raise Unsupported(
                        Problem(
                            "no-background",
                            Text("A window's own picture cannot be had here."),
                            Text("Play without --background."),
                            in_app=Text("Turn off Leave me the mouse."),
                        )
                    )
                yield Check("grab", "ok", Text("A test window was captured as it was drawn."))
                point = MARK.left // 2, MARK.top // 2  # the mark is a window, with pixels of its own
                device.click(point)
                if comes(lambda: any(click.point == point for click in target.clicks())):
                    yield Check("click", "ok", Text("A click landed on the intended pixel."))
                else:
                    advice = Text("The test window ignored a sent click. A game may take one all the same.")
                    yield Check("click", "warning", advice)
