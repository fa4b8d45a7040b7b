"""The part of the first page where the game is chosen, and shown as the bot sees it."""

from __future__ import annotations

import tkinter as tk
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.choosers import Card, Cards, RegionPicker, screen_picture, window_pictures
from bot.app.log_view import LogView
from bot.app.page import Shell
from bot.app.preview import NOTHING_YET, Preview, Previewer
from bot.app.run import STEP_ASIDE
from bot.app.theme import px
from bot.app.widgets import Paragraph, PictureView, Segments, box_of, enable
from bot.app.wording import plainly, shortened
from bot.devices.android.phones import Phone, connect_emulators, list_phones
from bot.devices.android.server import AdbServer
from bot.devices.controls import Controls
from bot.devices.desktop.system import Window
from bot.language import Text, say
from bot.pixels import Box, Picture, whole
from bot.privacy import game_name
from bot.vision.overlay import draw_grid

SOURCES = {
    "auto": Text("Automatic"),
    "window": Text("Pick a window"),
    "region": Text("Drag a region"),
    "phone": Text("Phone"),
    "browser": Text("Web game"),
}
ICONS = {"auto": "magic", "window": "window", "region": "bounding-box", "phone": "phone", "browser": "globe"}
SURROUNDINGS = 2  # cells that the preview shows around a board

OPENS_A_BROWSER = Text(
    "Give the game's address, and press Start. A browser opens, in which you can log in and choose a level. "
    "Then you may cover it or minimise it."
)


class GameView(ttk.Frame):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent)
        self._shell, self._controls = shell, Controls()
        self._window: Window | None = None
        self._previewer: Previewer | None = None
        self._turn = 0  # grows whenever an answer from a thread is no longer wanted
        self.sources = Segments(self, SOURCES, self._pressed, ICONS)
        self.sources.pack(fill="x", pady=(0, px(self, 10)))
        self._seen = ttk.Frame(self)
        self.caption = Paragraph(self._seen)
        self.caption.pack(side="bottom", fill="x", pady=(px(self, 6), 0))
        self.log = LogView(self._seen, width=200)
        self.picture = PictureView(self._seen)
        self.picture.pack(fill="both", expand=True)
        self.cards = Cards(self)

    def watch(self) -> None:
        """Show the preview of the game that is chosen."""
        self.rest()
        self.show_picture()
        self.picture.show(Text("Looking for the game..."))
        self.caption.show("")
        if self._shell.choices.source == "browser":
            self.picture.show(OPENS_A_BROWSER)
            return
        show = partial(self._shell.mailbox.post, self, self._show, self._turn)
        self._previewer = Previewer(self._shell.choices, self._window, self._controls, show)
        self._follow_own_window(self._turn)

    def rest(self) -> None:
        self._turn += 1
        if self._previewer:
            self._previewer.stop()

    def show_picture(self) -> None:
        self.sources.set(self._shell.choices.source)
        self.cards.pack_forget()
        self._seen.pack(fill="both", expand=True)

    def open_log(self) -> None:
        """It then stays beside the picture, so that a run can be read afterwards."""
        self.log.add([], afresh=True)
        self.log.pack(before=self.picture, side="right", fill="y", padx=(px(self, 8), 0))

    def set_enabled(self, enabled: bool) -> None:
        for source in self.sources.buttons.values():
            enable(source, enabled)

    def take_any(self) -> None:
        self._take(source="auto")

    def take_window(self, window: Window) -> None:
        self._window = window
        self._take(source="window", title=game_name(window.title))

    def _take(self, **changes: object) -> None:
        self._shell.choose(replace(self._shell.choices, **changes))  # type: ignore[arg-type]
        self._shell.preview = Preview(window=self._window if changes["source"] == "window" else None)
        self.watch()

    def _follow_own_window(self, turn: int) -> None:
        if turn == self._turn:
            root = self._shell.root
            self._controls.own_windows = (box_of(root),) if root.winfo_viewable() else ()
            self.after(200, self._follow_own_window, turn)

    def _show(self, turn: int, preview: Preview) -> None:
        if turn != self._turn:
            return
        self._shell.preview, picture, reading = preview, preview.picture, preview.reading
        if picture is None:
            self.picture.show(preview.trouble if preview is NOTHING_YET else plainly(preview.trouble))
            self.caption.show("")
        elif reading is None:
            self.picture.show(picture)
            self.caption.show(plainly(preview.trouble), theme.FAINT)
        else:
            shown = reading.grid.grown(SURROUNDINGS, SURROUNDINGS).box.within(whole(picture))
            self.picture.show(shown.cut(draw_grid(picture, reading)))
            doubt = preview.trouble or next((doubt.reason for doubt in reading.doubts), "")
            facts = Text(
                "{cols} x {rows}, {tiles} tiles of {kinds} kinds.", cols=reading.board.cols,
                rows=reading.board.rows, tiles=reading.board.tile_count, kinds=len(reading.board.kinds()),
            )  # fmt: skip
            named = (
                Text("{name}: {facts}", name=shortened(preview.name, 28), facts=facts)
                if preview.name
                else facts
            )
            self.caption.show(f"{say(named)} {plainly(doubt)}", theme.DOUBT if doubt else theme.GOOD)

    def _pressed(self, source: str) -> None:
        if source == "auto":
            self.take_any()
        elif source == "window":
            self._list_windows()
        elif source == "browser":
            self._take(source=source)
        elif source == "phone":
            self._list_phones(emulators=False)
        else:
            self._drag_region()

    def _open_cards(self, message: Text) -> int:
        self.rest()
        self._seen.pack_forget()
        self.cards.pack(fill="both", expand=True)
        self.cards.show(message)
        return self._turn

    def _list_windows(self) -> None:
        turn = self._open_cards(Text("Looking for windows..."))

        def show(message: str, pictures: dict[Window, Picture | None]) -> None:
            cards = [
                Card(
                    window.title, "window" if picture is None else picture, partial(self.take_window, window)
                )
                for window, picture in pictures.items()
            ]
            if turn == self._turn:
                self.cards.show(
                    message, cards, [(Text("Refresh"), self._list_windows), (Text("Cancel"), self.watch)]
                )

        def listed(pictures: dict[Window, Picture | None]) -> None:
            found, none = (
                Text("Click the game's window."),
                Text("No other window is open. Open the game first."),
            )
            show(found if pictures else none, pictures)

        work = partial(window_pictures, self._controls)
        self._shell.mailbox.run(self, work, listed, lambda message: show(plainly(message), {}))

    def _list_phones(self, emulators: bool) -> None:
        turn = self._open_cards(Text("Looking for phones..."))

        def work() -> list[Phone]:
            if emulators:
                connect_emulators(AdbServer())
            return list_phones(AdbServer())

        def show(message: str, phones: list[Phone]) -> None:
            cards = [
                Card(p.model, "phone", partial(self._take, source="phone", serial=p.serial), p.serial)
                for p in phones
            ]
            actions = [
                (Text("Refresh"), partial(self._list_phones, False)),
                (Text("Find emulators"), partial(self._list_phones, True)),
                (Text("Cancel"), partial(self.watch)),
            ]
            if turn == self._turn:
                self.cards.show(message, cards, actions)

        def listed(phones: list[Phone]) -> None:
            none = Text(
                "No phone is connected. Plug it in and turn on USB debugging in its developer options. "
                "For an emulator, press Find emulators."
            )
            trouble = next((phone.trouble for phone in phones if phone.trouble), None)
            show((trouble or Text("Click the phone to play on.")) if phones else none, phones)

        self._shell.mailbox.run(self, work, listed, lambda message: show(say(message), []))

    def _drag_region(self) -> None:
        root = self._shell.root

        def done(region: Box | None) -> None:
            root.deiconify()
            if region:
                self._take(source="region", region=region)
            else:
                self.watch()

        def capture() -> None:
            self._shell.mailbox.run(
                self,
                screen_picture,
                lambda shot: RegionPicker(root, shot[0], shot[1], done),
                lambda _: done(None),
            )

        self.rest()
        root.withdraw()
        self.after(round(1000 * STEP_ASIDE), capture)
