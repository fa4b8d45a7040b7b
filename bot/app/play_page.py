"""The first page: the game, how to play it, and Start."""

from __future__ import annotations

import tkinter as tk
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.address_field import AddressField
from bot.app.banner import Banner
from bot.app.choices import LEVELS, MINUTES
from bot.app.countdown import Countdown
from bot.app.game_view import GameView
from bot.app.marks_window import MarksWindow
from bot.app.page import Page, Shell
from bot.app.preview import Preview
from bot.app.run import Ending, Run
from bot.app.strip import Strip
from bot.app.theme import px
from bot.app.widgets import Menu, Paragraph, Segments, box_of, button, enable
from bot.app.wording import plainly
from bot.devices.android.phones import typed_address
from bot.devices.browser.address import checked
from bot.devices.desktop.capture import Capture
from bot.errors import Unsupported
from bot.language import Text, say
from bot.pixels import Box, Picture, Point, whole
from bot.run import afterwards
from bot.vision.marks import Marks

REFRESH_MS = 100
MODES = {"play": Text("Play for me"), "hint": Text("Hint")}
MODE_NOTES = {
    "play": Text("The bot clicks the tiles."),
    "hint": Text("You click the marked tiles."),
}
SPEEDS = {"slow": Text("Slow"), "medium": Text("Medium"), "fast": Text("Fast")}
WHEN_DONE = {"nothing": Text("Do nothing"), "sleep": Text("Sleep"), "shutdown": Text("Shut down")}
MARGIN = 0.12  # of a board's width, shown round it while the picture is zoomed to it


class PlayPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        self.run: Run | None = None
        self.strip: Strip | None = None
        self.banner: Banner | None = None
        self._marks_window: MarksWindow | None = None
        self._marks: Marks | None = None
        self._drawn: tuple[Picture | None, Marks | None] = None, None
        self._corner: Point = 0, 0  # of the part of the game that the picture shows
        self.countdown: Countdown | None = None
        self._asked = False  # for the person's click
        side = ttk.Frame(self, width=px(self, 230))
        side.pack_propagate(False)
        side.pack(side="right", fill="y", padx=(px(self, 16), 0))
        self._main = ttk.Frame(self)
        self._main.pack(fill="both", expand=True)
        self.game = GameView(self._main, shell)
        self.game.pack(side="bottom", fill="both", expand=True)
        self.game.picture.on_click = self._tap
        self.address = AddressField(self.game, self._take_address, typed_address, Text("Connect"))
        self.web_address = AddressField(self.game, self._take_url, checked, Text("Use"))
        self.web_address.entry.insert(0, shell.choices.url)
        self.game.sources.follow(self._offer_address)
        self._build_buttons(side)
        self._build_options(side)
        self._show_choices()

    def enter(self) -> None:
        if not self.run:
            self.game.watch()

    def leave(self) -> None:
        self.game.rest()

    def start(self) -> None:
        shell = self.shell
        if shell.choices.source == "browser" and not self.web_address.submit():
            return
        self.game.rest()
        self.game.show_picture()
        self.game.open_log()
        self.clear_banner()
        if self.countdown:
            self.countdown.destroy()
        post = partial(shell.mailbox.post, self)
        self.run = run = Run(
            shell.choices, shell.preview, partial(post, self._mark), partial(post, self._ended)
        )
        if not run.is_apart:
            self._window_place = shell.root.geometry()
            shell.root.withdraw()
            self.strip = Strip(shell.root, run, self._monitors())
        self._show_choices()
        run.start()
        self._refresh(run)

    def key(self, name: str) -> None:
        """On the desktop the device hears Esc and F8 itself, in whatever window they are pressed."""
        if name == "F5" and not self.run and not self.tk.call("grab", "current"):
            self.start()
        elif self.run and self.run.is_apart and name in ("Escape", "F8"):
            (self.stop if name == "Escape" else self._pause)()

    def stop(self) -> None:
        if self.run:
            self.run.stop.set()

    def _pause(self) -> None:
        if self.run:
            self.run.toggle_pause()

    def _tap(self, point: Point) -> None:
        if self.run:
            self.run.controls.taps.put((point[0] + self._corner[0], point[1] + self._corner[1]))

    def _offer_address(self) -> None:
        for source, field in (("phone", self.address), ("browser", self.web_address)):
            if self.game.sources.shows(source) and not self.run:
                field.pack(after=self.game.sources, fill="x", pady=(0, px(self, 10)))
            else:
                field.pack_forget()

    def _take_url(self, url: str) -> None:
        self._choose(source="browser", url=url)

    def _take_address(self, address: str) -> None:
        """The preview connects to it, or says why it cannot."""
        self._choose(source="phone", serial=address)
        self.shell.preview = Preview()
        self.game.watch()

    def clear_banner(self) -> None:
        if self.banner:
            self.banner.destroy()
        self.banner = None

    def _build_options(self, side: ttk.Frame) -> None:
        self.mode = Segments(side, MODES, lambda mode: self._choose(mode=mode))
        self.mode.pack(fill="x")
        self._mode_note = Paragraph(side, font=theme.SMALL)
        self._mode_note.pack(fill="x", pady=(px(self, 4), px(self, 4)))
        rows = ttk.Frame(side)
        rows.pack(fill="x")
        rows.columnconfigure(1, weight=1)
        counts = {count: str(count) if count else Text("Until I stop it") for count in LEVELS}
        limits = {minutes: _limit(minutes) for minutes in MINUTES}
        self.levels = Menu(rows, counts, lambda levels: self._choose(levels=levels), 5)
        self.minutes = Menu(rows, limits, lambda minutes: self._choose(minutes=minutes), 5)
        self.when_done = Menu(rows, WHEN_DONE, lambda _: None, 5)
        labels = Text("Levels to play"), Text("Time limit"), Text("When done")
        menus: list[ttk.Combobox] = [self.levels, self.minutes, self.when_done]
        for row, menu in enumerate(menus):
            ttk.Label(rows, text=say(labels[row])).grid(row=row, column=0, sticky="w", padx=(0, px(self, 6)))
            menu.grid(row=row, column=1, sticky="ew", pady=px(self, 2))
        ttk.Label(side, text=say(Text("Speed"))).pack(anchor="w", pady=(px(self, 4), 0))
        self.speed = Segments(side, SPEEDS, lambda speed: self._choose(speed=speed))
        self.speed.pack(fill="x", pady=(px(self, 2), 0))
        self._presses = tk.BooleanVar(self)
        self._presses_switch = ttk.Checkbutton(
            side, text=say(Text("Press Next and Shuffle")), variable=self._presses,
            bootstyle="primary round toggle",
            command=lambda: self._choose(buttons=self._presses.get()),
        )  # fmt: skip
        self._presses_switch.pack(anchor="w", pady=(px(self, 10), 0))
        self._background = tk.BooleanVar(self)
        self.background_switch = ttk.Checkbutton(
            side, text=say(Text("Leave me the mouse")), variable=self._background,
            bootstyle="primary round toggle",
            command=lambda: self._choose(background=self._background.get()),
        )  # fmt: skip
        self.background_switch.pack(anchor="w", pady=(px(self, 10), 0))

    def _build_buttons(self, side: ttk.Frame) -> None:
        self._keys = Paragraph(side, font=theme.SMALL)
        self._keys.configure(anchor="center", justify="center")
        self._keys.pack(side="bottom", fill="x", pady=(px(self, 6), 0))
        bar = ttk.Frame(side)
        bar.pack(side="bottom", fill="x")
        bar.columnconfigure((0, 1), weight=1, uniform="half")
        self.start_button = ttk.Button(
            bar, text=" " + say(Text("Start")), command=self.start, icon="play-fill", icon_size=24,
            bootstyle="primary", padding=px(self, 12),
        )  # fmt: skip
        ttk.Style().configure(self.start_button.cget("style"), font=theme.TITLE)
        self.start_button.grid(row=0, column=0, columnspan=2, sticky="ew")
        self.pause_button = button(bar, Text("Pause"), self._pause, "pause-fill")
        self.stop_button = button(bar, Text("Stop"), self.stop, "stop-fill")
        self.pause_button.grid(row=1, column=0, sticky="ew", pady=(px(self, 6), 0), padx=(0, px(self, 3)))
        self.stop_button.grid(row=1, column=1, sticky="ew", pady=(px(self, 6), 0), padx=(px(self, 3), 0))

    def _choose(self, **changes: object) -> None:
        self.shell.choose(replace(self.shell.choices, **changes))  # type: ignore[arg-type]
        self._show_choices()

    def _show_choices(self) -> None:
        choices, idle = self.shell.choices, self.run is None
        self.mode.set(choices.mode)
        self._mode_note.show(MODE_NOTES[choices.mode], theme.FAINT)
        self.levels.choose(choices.levels)
        self.speed.set(choices.speed)
        self._presses.set(choices.buttons)
        self._background.set(choices.background)
        self.minutes.choose(choices.minutes)
        for control in (
            self.levels,
            self.minutes,
            self._presses_switch,
            self.background_switch,
            *self.speed.buttons.values(),
        ):
            enable(control, idle and choices.mode == "play")
        enable(self.when_done, choices.mode == "play")
        for each in (self.start_button, *self.mode.buttons.values()):
            enable(each, idle)
        for each in (self.pause_button, self.stop_button):
            enable(each, not idle)
        self.pause_button.configure(text=" " + say(Text("Pause")))
        keys = (
            Text("F5 starts, F8 pauses, Esc stops.")
            if idle
            else Text("A click on the picture goes to the game.")
        )
        self._keys.show(keys, theme.FAINT)
        self.game.set_enabled(idle)
        self._offer_address()
        self.shell.set_busy(not idle)

    def _monitors(self) -> list[Box]:
        """The one with our window first."""
        here = box_of(self.shell.root).center
        with suppress(Unsupported), closing(Capture()) as capture:  # the run will say what is wrong
            return sorted(capture.monitors, key=lambda monitor: not monitor.contains(here))
        return [Box(0, 0, self.winfo_screenwidth(), self.winfo_screenheight())]

    def _refresh(self, run: Run) -> None:
        if run is not self.run:
            return
        self.after(REFRESH_MS, self._refresh, run)
        self._show_log(run)
        if run.status.needs_person and not self._asked:
            self.bell()
            afterwards.announce_need(run.status.note)
        self._asked = run.status.needs_person
        if self.strip:
            self.strip.refresh()
            return
        state, colour = run.state
        parts = say(state), say(run.counts), plainly(run.status.note)
        ink = {"success": theme.GOOD, "warning": theme.DOUBT, "danger": theme.BAD}.get(colour, theme.INK)
        self.game.caption.show("  ·  ".join(filter(None, parts)), ink)
        self.pause_button.configure(
            text=" " + say(Text("Resume") if run.controls.pause.is_set() else Text("Pause"))
        )
        screen = run.live_picture
        if screen is not None and (screen is not self._drawn[0] or self._marks != self._drawn[1]):
            self._drawn, screen = (screen, self._marks), screen.copy()
            if self._marks:
                self._marks.draw(screen)
            shown, board = whole(screen), run.status.board
            if run.choices.mode == "hint" and board and self._marks:
                shown = board.grown(margin := round(MARGIN * board.width), margin).within(shown)
            self._corner = shown.left, shown.top
            self.game.picture.show(shown.cut(screen))

    def _show_log(self, run: Run) -> None:
        if not run.lines.empty():
            self.game.log.add([run.lines.get() for _ in range(run.lines.qsize())])

    def _mark(self, marks: Marks | None) -> None:
        self._marks = marks
        if self.strip:
            self._marks_window = self._marks_window or MarksWindow(self)
            self._marks_window.show(marks)

    def _ended(self, ending: Ending) -> None:
        by_person = self.run is not None and self.run.stop.is_set()
        if self.run:
            self._show_log(self.run)
        if self.strip:
            self.strip.close()
            self.shell.root.geometry(self._window_place)
            self.shell.root.deiconify()
            self.shell.root.lift()
        self.run = self.strip = None
        self.banner = Banner(self._main, self, ending, by_person)
        self.banner.pack(before=self.game, fill="x", pady=(0, px(self, 10)))
        self._show_choices()
        self.game.watch()
        how = self.when_done.value
        self.when_done.choose("nothing")  # it is for one run
        if not by_person:
            self.bell()
            afterwards.announce_end(ending.result, ending.reason)
            if how != "nothing" and afterwards.was_left_alone(ending.result):
                self.countdown = Countdown(self.shell.root, self.shell.mailbox, how)


def _limit(minutes: int) -> Text:
    if minutes >= 60:
        return Text("{hours} h", hours=minutes // 60)
    return Text("{minutes} min", minutes=minutes) if minutes else Text("None")
