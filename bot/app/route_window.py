"""A game's steps: each screen's picture with the point that is pressed, and a way to forget one."""

from __future__ import annotations

import tkinter as tk

import cv2
import ttkbootstrap as ttk

from bot.app import theme
from bot.app.dialogs import run_modal
from bot.app.editor.buttons_view import MOMENT_NAMES
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, enable
from bot.app.wording import plainly
from bot.errors import BadInput
from bot.language import Text, say
from bot.pixels import Picture
from bot.skins.manage import forget_step
from bot.skins.skin import Skin, Step

THUMBNAIL = 220, 120  # at most, at 100% scaling
ROWS_SHOWN = 3
RING = (40, 40, 230)  # blue, green, red


class RouteWindow(tk.Toplevel):
    def __init__(self, parent: tk.Misc, skin: Skin) -> None:
        super().__init__(parent, background=theme.PAPER, padx=px(parent, 16), pady=px(parent, 12))
        self.withdraw()
        self.title(say(Text("Steps of {skin}", skin=skin.name)))
        self.transient(parent.winfo_toplevel())
        self.bind("<Escape>", lambda _: self.destroy())
        self._skin = skin
        self._message = Paragraph(
            self, Text("On each of these screens, the bot presses where you once did."), theme.FAINT
        )
        self._message.pack(fill="x", pady=(0, px(self, 8)))
        bar = ttk.Frame(self)
        bar.pack(side="bottom", fill="x", pady=(px(self, 10), 0))
        self.forget_button = button(bar, Text("Forget this step"), self._forget, "trash")
        self.forget_button.pack(side="left")
        self.close_button = button(bar, Text("Close"), self.destroy)
        self.close_button.pack(side="right")
        ttk.Style().configure("Steps.Treeview", rowheight=px(self, THUMBNAIL[1] + 12))
        self.list = ttk.Treeview(
            self,
            columns=["when"],
            show="tree",
            selectmode="browse",
            height=ROWS_SHOWN,
            style="Steps.Treeview",
        )
        self.list.column("#0", width=px(self, THUMBNAIL[0] + 40), stretch=False)
        self.list.column("when", width=px(self, 260))
        scrollbar = ttk.Scrollbar(self, command=self.list.yview)
        self.list.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        self.list.pack(fill="both", expand=True)
        self._show()

    def run(self) -> None:
        run_modal(self, self.list)

    def _show(self) -> None:
        self.list.delete(*self.list.get_children())
        self._photos = []
        for number, step in sorted(self._skin.steps.items()):
            screen = self._skin.art.screens[number]
            zoom = min(
                px(self, most) / side for most, side in zip(THUMBNAIL, screen.shape[1::-1], strict=True)
            )
            self._photos.append(theme.photo(self, _ringed(screen, step, zoom), zoom))
            self.list.insert("", "end", iid=str(number), image=self._photos[-1], values=[say(_caption(step))])
        self.list.selection_set(self.list.get_children()[:1])
        enable(self.forget_button, self._skin.steps)

    def _forget(self) -> None:
        try:
            for number in self.list.selection():
                self._skin = forget_step(self._skin.name, self._skin.steps[int(number)])
        except BadInput as error:
            self._message.show(plainly(error.message), theme.BAD)
        self._show()


def _ringed(screen: Picture, step: Step, zoom: float) -> Picture:
    return cv2.circle(screen.copy(), step.point, round(11 / zoom), RING, max(1, round(2 / zoom)), cv2.LINE_AA)


def _caption(step: Step) -> Text:
    if step.costs:
        return Text("never pressed: a purse went down")
    return MOMENT_NAMES.get(step.moment) or Text("after a defeat")
