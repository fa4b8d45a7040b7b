"""What is left of the app while the bot plays: a strip on top of all windows, and off the board."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.passive import floating_window, refuse_focus, reveal
from bot.app.placement import free_place, overlaps
from bot.app.run import Run
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, fitted, geometry
from bot.app.wording import plainly
from bot.language import Text, say
from bot.pixels import Box

WIDTH, ONE_ROW_WIDTH, ROW, NOTE = 520, 860, 36, 42  # at 100% scaling


class Strip:
    """It has a second row for the note, unless the board leaves no room or has yet to be found."""

    def __init__(self, root: tk.Misc, run: Run, monitors: Sequence[Box]) -> None:
        self._run, self._monitors = run, monitors
        self._box: Box | None = None
        self._board: Box | None = None
        self._held = (0, 0)
        self.window = window = floating_window(root)
        window.configure(background=theme.PAPER, highlightthickness=1, highlightbackground=theme.FAINT)
        row = ttk.Frame(window, height=px(root, ROW) - 2, padding=px(root, 3))
        row.pack_propagate(False)
        row.pack(fill="x")
        self.stop = button(row, Text("Stop (Esc)"), run.stop.set, "stop-fill", "danger ghost")
        self.pause = button(row, Text("Pause (F8)"), run.toggle_pause, "pause-fill", "ghost")
        for control in (self.stop, self.pause):
            control.configure(takefocus=False, padding=(px(root, 6), 0))
            control.pack(side="right", fill="y")
        self.state = ttk.Label(row, font=theme.STRONG, anchor="center", padding=(px(root, 10), 0), width=-6)
        self.state.pack(side="left", fill="y")
        self.counts = ttk.Label(row, padding=(px(root, 8), 0), width=1)
        self.counts.pack(side="left", fill="both", expand=True)
        self.note = Paragraph(window, font=theme.SMALL)
        self.note.configure(anchor="w")
        self.note.pack(fill="both", expand=True, padx=px(root, 8))
        for handle in (self.state, self.counts, self.note):
            handle.configure(cursor="fleur")
            handle.bind("<ButtonPress-1>", self._picked_up)
            handle.bind("<B1-Motion>", self._dragged)
        refuse_focus(window)
        self._shown: object = None
        self._place()
        self.refresh()

    def refresh(self) -> None:
        run = self._run
        if run.board != self._board:
            self._place()
        has_note = self._box is not None and self._box.height > px(self.window, ROW)
        room = self.counts.winfo_width() - px(self.window, 18)
        shown = run.state, run.counts, run.status.note, run.controls.pause.is_set(), has_note, room
        if shown == self._shown:
            return
        (state, colour), counts, note, paused, _, _ = self._shown = shown
        self.state.configure(text=say(state), bootstyle=f"@{colour}")
        in_row = plainly(note) if not has_note and not paused and colour != "success" else ""
        font = theme.SMALL if in_row else theme.BODY
        self.counts.configure(text=fitted(self.window, in_row or say(counts), room, font), font=font)
        self.note.show(plainly(note or self._advice), theme.INK if note else theme.FAINT)
        self.pause.configure(text=" " + say(Text("Resume (F8)") if paused else Text("Pause (F8)")))
        ttk.apply_icon(self.pause, "play-fill" if paused else "pause-fill")

    def close(self) -> None:
        self.window.destroy()

    @property
    def _advice(self) -> Text:
        if self._run.choices.mode == "hint":
            return Text("Click the two tiles that are marked, or any others. Esc stops.")
        return Text("Move the mouse at any time, and the bot lets go of it.")

    def _place(self) -> None:
        self._board = board = self._run.board
        width, row, note = (px(self.window, size) for size in (WIDTH, ROW, NOTE))
        if board and self._box and self._box.height > row and not overlaps(self._box, board):
            return
        wide = min(px(self.window, ONE_ROW_WIDTH), *(monitor.width for monitor in self._monitors))
        sizes = [(width, row + note)] * bool(board) + [(wide, row), (width, row)]
        places = (free_place(size, self._monitors, board, self._run.game_area) for size in sizes)
        self._move(next(filter(None, places), None))

    def _move(self, box: Box | None) -> None:
        self._box, self._run.controls.own_windows = box, (box,) if box else ()
        if box is None:
            self.window.withdraw()
        else:
            self.window.geometry(geometry(box))
            reveal(self.window)

    def _picked_up(self, event: tk.Event[ttk.Label]) -> None:
        self._held = event.x_root - self.window.winfo_rootx(), event.y_root - self.window.winfo_rooty()

    def _dragged(self, event: tk.Event[ttk.Label]) -> None:
        if self._box:
            box = self._box._replace(left=event.x_root - self._held[0], top=event.y_root - self._held[1])
            if not (self._board and overlaps(box, self._board)):
                self._move(box)
