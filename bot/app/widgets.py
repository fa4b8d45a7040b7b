"""Small parts that several windows use."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.theme import px
from bot.app.wording import broken, plainly, shortened
from bot.language import Text, say
from bot.language.choice import wants_chinese
from bot.pixels import Box, Picture, Point, whole

T = TypeVar("T")


def button(
    parent: tk.Misc, label: Text, command: Callable[[], object], icon: str = "", style: str = "neutral"
) -> ttk.Button:
    text = f" {say(label)}" if icon else say(label)
    return ttk.Button(parent, text=text, command=command, icon=icon, bootstyle=style)


def flowing(widget: tk.Misc, text: str, width: int, font: str = theme.BODY) -> str:
    """Translated, and if to Chinese, with its lines broken."""
    words = plainly(text)
    return broken(words, lambda line: _width(widget, line, font) <= width) if wants_chinese() else words


def fitted(widget: tk.Misc, text: str, width: int, font: str = theme.BODY) -> str:
    """As much of it as one line has room for."""
    lines = (shortened(text, length) for length in range(len(text), 1, -1))
    return next((line for line in lines if _width(widget, line, font) <= width), text[:1])


def _width(widget: tk.Misc, line: str, font: str) -> int:
    return int(widget.tk.call("font", "measure", font, "-displayof", widget, line))


def enable(widget: tk.Widget, enabled: object) -> None:
    widget.tk.call(widget, "state", "!disabled" if enabled else "disabled")


def box_of(widget: tk.Misc) -> Box:
    """Its place on the screen."""
    return Box(widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height())


def geometry(box: Box) -> str:
    return f"{box.width}x{box.height}+{box.left}+{box.top}"


class Paragraph(ttk.Label):
    """A label that wraps to the width that it is given. Pack it to fill."""

    def __init__(
        self,
        parent: tk.Misc,
        text: str = "",
        colour: str = theme.INK,
        font: str = theme.BODY,
        margin: int = 0,
    ) -> None:
        super().__init__(parent, foreground=colour, font=font, width=1, padding=px(parent, margin))
        self._text, self._font, self._margin = text, font, margin
        self.bind("<Configure>", lambda _: self._wrap())

    def show(self, text: str, colour: str = theme.INK) -> None:
        self._text = text
        self.configure(foreground=colour)
        self._wrap()

    def _wrap(self) -> None:
        if (width := self.winfo_width() - px(self, 4 + 2 * self._margin)) > 0:
            self.configure(text=flowing(self, self._text, width, self._font), wraplength=width)


class Notice(tk.Frame):
    """A warning that stays until it is closed."""

    def __init__(self, parent: tk.Misc, on_close: Callable[[], object]) -> None:
        super().__init__(parent, background=theme.DOUBT_TINT, padx=px(parent, 16), pady=px(parent, 8))
        close = ttk.Label(
            self, image=ttk.Icon("x-lg", 14, theme.FAINT), background=theme.DOUBT_TINT, cursor="hand2"
        )
        close.bind("<ButtonRelease-1>", lambda _: on_close())
        close.pack(side="right", padx=(px(self, 8), 0))
        self.words = Paragraph(self)
        self.words.configure(background=theme.DOUBT_TINT)
        self.words.pack(fill="x")


class Segments(ttk.Frame, Generic[T]):
    """One choice among a few, side by side. A click on the chosen one is reported too."""

    def __init__(
        self, parent: tk.Misc, labels: Mapping[T, Text], on_choice: Callable[[T], object],
        icons: Mapping[T, str] | None = None,
    ) -> None:  # fmt: skip
        super().__init__(parent)
        self._chosen = tk.StringVar(self)
        self.buttons: dict[T, ttk.Radiobutton] = {}
        for column, (value, label) in enumerate(labels.items()):
            self.buttons[value] = ttk.Radiobutton(
                self, text=" " * bool(icons) + say(label), value=str(value), variable=self._chosen,
                command=partial(on_choice, value),
                bootstyle="primary toolbutton", icon=icons[value] if icons else "",
                padding=(px(self, 4), px(self, 5)),
            )  # fmt: skip
            self.buttons[value].grid(row=0, column=column, sticky="nsew")
            self.columnconfigure(column, weight=1)

    def set(self, value: T) -> None:
        self._chosen.set(str(value))

    def shows(self, value: T) -> bool:
        return self._chosen.get() == str(value)

    def follow(self, on_change: Callable[[], object]) -> None:
        """Be told whenever it is pressed or set."""
        self._chosen.trace_add("write", lambda *_: on_change())


class Menu(ttk.Combobox, Generic[T]):
    """One choice from a list that drops down."""

    def __init__(
        self, parent: tk.Misc, labels: Mapping[T, str], on_choice: Callable[[T], object], width: int = 10
    ) -> None:
        super().__init__(
            parent, values=list(map(say, labels.values())), state="readonly", width=width, height=13
        )
        self._values, self._on_choice = list(labels), on_choice
        self.current(0)
        self.bind("<<ComboboxSelected>>", self._chosen)

    @property
    def value(self) -> T:
        return self._values[self.current()]

    def choose(self, value: T) -> None:
        self.current(self._values.index(value))

    def _chosen(self, _event: object) -> None:
        self.selection_clear()
        self.master.focus_set()  # or the arrow keys would go on changing it
        self._on_choice(self.value)


class Table(ttk.Treeview):
    """Rows, of which one can be chosen. It fills the room that is left. `columns` have their widths."""

    def __init__(self, parent: tk.Misc, columns: Mapping[Text, int], on_choice: Callable[[], object]) -> None:
        frame = ttk.Frame(parent)
        frame.pack(fill="both", expand=True)
        super().__init__(
            frame, columns=list(range(len(columns))), show="headings", selectmode="browse", height=1
        )
        style = ttk.Style()
        style.configure("Treeview", rowheight=px(self, 30))
        style.map("Treeview", background=[("selected", theme.ACCENT)], foreground=[("selected", theme.PAPER)])
        for column, (name, width) in enumerate(columns.items()):
            self.heading(column, text=say(name), anchor="w")
            self.column(column, width=px(self, width), anchor="w")
        scrollbar = ttk.Scrollbar(frame, command=self.yview)
        self.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        self.pack(fill="both", expand=True)
        self.bind("<<TreeviewSelect>>", lambda _: on_choice())


class PictureView(tk.Canvas):
    """A picture fitted into a dark box, or some words in its place."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, background=theme.BACKDROP, highlightthickness=0, width=1, height=1)
        self._content: Picture | str = ""
        self.on_click: Callable[[Point], object] = lambda _: None
        self._zoom, self._corner = 1.0, (0, 0)
        self.bind("<Configure>", lambda _: self.show(self._content))
        self.bind("<ButtonRelease-1>", self._clicked)

    def show(self, content: Picture | str) -> None:
        self._content, width, height = content, self.winfo_width(), self.winfo_height()
        self.delete("all")
        if isinstance(content, str):
            self.create_text(
                width // 2,
                height // 2,
                text=flowing(self, content, width * 3 // 4),
                fill="#aab3c2",
                justify="center",
                width=width * 3 // 4,
            )
            return
        self._zoom = min(width / content.shape[1], height / content.shape[0], px(self, 100) / 60)
        self._photo = theme.photo(self, content, self._zoom)
        self._corner = (width - self._photo.width()) // 2, (height - self._photo.height()) // 2
        self.create_image(self._corner, image=self._photo, anchor="nw")

    def to_view(self, point: Point) -> Point:
        return self._corner[0] + round(point[0] * self._zoom), self._corner[1] + round(point[1] * self._zoom)

    def _clicked(self, event: tk.Event[tk.Canvas]) -> None:
        point = int((event.x - self._corner[0]) // self._zoom), int((event.y - self._corner[1]) // self._zoom)
        if not isinstance(self._content, str) and whole(self._content).contains(point):
            self.on_click(point)
