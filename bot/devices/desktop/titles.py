"""Finding the game's window by its title."""

from __future__ import annotations

from collections.abc import Sequence

from bot.devices.desktop.system import System, Window
from bot.devices.desktop.terminal import shows_our_command
from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.language.problem import Problem

MOST_LISTED = 30  # about a terminal's height


def is_our_terminal(system: System, window: Window) -> bool:
    return shows_our_command(window.title) or system.is_our_terminal(window)


def find_window(system: System, title: str) -> Window:
    """The one window with that title, or else with that in its title, in any letter case."""
    wanted = _plain(title)
    if not wanted:
        raise BadInput(
            Problem(
                "no-window",
                Text("The window's title is empty."),
                Text("Give a part of it, such as --window Shisen."),
                in_app=Text("Use Pick a window."),
            )
        )
    windows = [window for window in system.windows() if window.title and not is_our_terminal(system, window)]
    matches = [window for window in windows if wanted in _plain(window.title)]
    exact = [window for window in matches if wanted == _plain(window.title)]
    if len(best := exact or matches) == 1:
        return best[0]
    if matches:
        raise BadInput(
            Problem(
                "no-window",
                Text("Several windows have {title!r} in their title.", title=title),
                Text("Give more of it, or a --region:\n{windows}", windows=_listing(system, matches)),
                in_app=Text("Use Pick a window."),
            )
        )
    if not windows:
        raise NoBoard(
            Problem(
                "no-window",
                Text("No window has {title!r} in its title.", title=title),
                Text("Open the game first."),
            )
        )
    raise NoBoard(
        Problem(
            "no-window",
            Text("No window has {title!r} in its title.", title=title),
            Text("Open the game, or choose one of these:\n{windows}", windows=_listing(system, windows)),
            in_app=Text("Open the game, or use Pick a window."),
        )
    )


def _plain(title: str) -> str:
    """Browsers put no-break and zero-width spaces in titles, where a person types a plain one or none."""
    return " ".join(title.replace("\u200b", "").casefold().split())


def _listing(system: System, windows: Sequence[Window]) -> str:
    lines = []
    for window in windows[:MOST_LISTED]:
        place = system.place(window)
        region = f"  {','.join(map(str, place.box))}" if place and place.shown else ""
        lines.append(f"  {window.title!r}{region}")  # any web page may choose a title: no control codes
    return "\n".join(lines + ["  ..."] * (len(windows) > MOST_LISTED))
