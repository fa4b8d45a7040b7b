"""Looking at the chosen game again and again, in a thread, to show what the bot would see."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bot.app.choices import Choices
from bot.app.wording import APP_TITLE
from bot.devices.android.device import AndroidDevice
from bot.devices.controls import Controls
from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.system import Window
from bot.devices.protocol import BLANK
from bot.errors import BotError, NoBoard
from bot.language import Text, say
from bot.pixels import Box, Picture, whole
from bot.player.deal import objection
from bot.privacy import game_name
from bot.skins.index import SkinIndex
from bot.vision.reading import Detection, Reading

INTERVAL = 0.5
REST = 2.0  # times as long as a look took, which leaves the processor to the game
FRONT_WINDOWS = 4  # that an automatic search reads


@dataclass(frozen=True, eq=False)
class Preview:
    picture: Picture | None = None
    reading: Reading | None = None
    trouble: str = ""  # why there is no picture or no reading, or why play would not start on it
    name: str = ""  # of the window or the phone
    window: Window | None = None
    box: Box | None = None  # where the picture is on the screen
    skin: str | None = None

    @property
    def board(self) -> Box | None:
        """On the screen."""
        return self.reading.grid.box.moved(*self.box[:2]) if self.reading and self.box else None


NOTHING_YET = Preview(
    trouble=Text("Open your game and start a level, and it shows here. For a first try, press Practice game.")
)


def other_windows(screen: Snapshots) -> dict[Window, Box | None]:
    return {window: box for window, box in screen.windows().items() if window.title != say(APP_TITLE)}


def picture_of(screen: Snapshots, window: Window | None, box: Box, controls: Controls) -> Picture:
    """A window's content, or else that part of the screen without our own window."""
    picture = screen.picture(window, box) if window else None
    if picture is None:
        picture = screen.capture.grab(box)
        for own in controls.own_windows:
            own.moved(-box.left, -box.top).within(whole(picture)).cut(picture)[:] = (
                BLANK  # its preview would pass for the game
            )
    return picture


class Previewer:
    """`window` is the chosen one, if it was chosen since the app opened. `show` is called in the thread."""

    def __init__(
        self, choices: Choices, window: Window | None, controls: Controls, show: Callable[[Preview], object]
    ) -> None:
        self._choices, self._window, self._controls, self._show = choices, window, controls, show
        self._stopped = threading.Event()
        self._known: dict[
            int | None, Preview
        ] = {}  # by window, as a picture that is unchanged needs no reading
        threading.Thread(target=self._run, name="llk-preview").start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        self._skins = SkinIndex.stored()
        while not self._stopped.is_set():
            try:
                if self._choices.source == "phone":
                    self._watch_phone()
                else:
                    with Snapshots() as screen:
                        self._repeat(lambda: self._look(screen))
            except BotError as error:
                self._show(Preview(trouble=error.message))
                self._stopped.wait(4 * INTERVAL)

    def _repeat(self, look: Callable[[], Preview]) -> None:
        shown = None
        while not self._stopped.is_set():
            started = time.monotonic()
            if (preview := look()) is not shown:
                self._show(shown := preview)
            self._stopped.wait(max(INTERVAL, REST * (time.monotonic() - started)))

    def _watch_phone(self) -> None:
        phone = AndroidDevice(self._choices.serial or None, stop=self._stopped)
        self._repeat(lambda: self._read(Preview(phone.screenshot(), name=phone.phone.name)))

    def _look(self, screen: Snapshots) -> Preview:
        windows, choices = other_windows(screen), self._choices
        shown = {window: box for window, box in windows.items() if box}
        if choices.source == "window":
            return self._look_at_window(screen, windows)
        if choices.source == "region":
            return self._look_at_region(screen, shown)
        for window, box in list(shown.items())[:FRONT_WINDOWS]:
            preview = self._read(self._snap(screen, window, box))
            if (preview.reading and not preview.trouble) or self._stopped.is_set():
                return preview
        doubtful = (self._known[window.id] for window in list(shown)[:FRONT_WINDOWS])
        return next((each for each in doubtful if each.reading), NOTHING_YET)

    def _look_at_window(self, screen: Snapshots, windows: dict[Window, Box | None]) -> Preview:
        same = [window for window in windows if self._window and window.id == self._window.id]
        self._window = next(
            iter(same or [w for w in windows if game_name(w.title) == game_name(self._choices.title)]), None
        )
        if self._window is None:
            return Preview(trouble=Text("That window is not open. Open it, or pick another."))
        if box := windows[self._window]:
            return self._read(self._snap(screen, self._window, box))
        trouble = Text("The game is minimised. Start brings it back.")
        return Preview(trouble=trouble, name=self._window.title, window=self._window)

    def _look_at_region(self, screen: Snapshots, windows: dict[Window, Box]) -> Preview:
        region = self._choices.region
        if not region.width > 0 < region.height or region.within(screen.capture.screen) != region:
            return Preview(trouble=Text("The region is not on the screen. Drag it again."))
        window, box = next(((w, b) for w, b in windows.items() if region.within(b) == region), (None, region))
        picture = region.moved(-box.left, -box.top).cut(picture_of(screen, window, box, self._controls))
        return self._read(Preview(np.ascontiguousarray(picture), box=region))

    def _snap(self, screen: Snapshots, window: Window, box: Box) -> Preview:
        picture = picture_of(screen, window, box, self._controls)
        return Preview(picture, name=window.title, window=window, box=box)

    def _read(self, seen: Preview) -> Preview:
        picture, key = seen.picture, seen.window.id if seen.window else None
        assert picture is not None
        known = self._known.get(key)
        if known and known.box == seen.box and np.array_equal(known.picture, seen.picture):  # type: ignore[arg-type]
            return known
        if not self._known and self._choices.source != "auto":
            self._show(replace(seen, trouble=Text("Reading...")))
        try:
            reading, skin = self._skins.recognise(picture)
        except NoBoard:
            seen = replace(seen, trouble=Text("No board is in sight. Open a game, and start a level."))
        else:
            trouble = objection(Detection(picture, reading), self._choices.source in ("window", "region"))
            seen = replace(seen, reading=reading, trouble=trouble or "", skin=skin.name if skin else None)
        self._known = {
            other: each for other, each in list(self._known.items())[-FRONT_WINDOWS - 1 :] if other != key
        }
        self._known[key] = seen
        return seen
