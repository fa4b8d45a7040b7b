"""The editor's colours, and pictures in the form that Tk shows."""

from __future__ import annotations

import colorsys
import tkinter as tk
from tkinter import ttk

import cv2

from bot.matcher.board import UNKNOWN, WALL
from bot.pixels import Picture

PAPER, PANEL, BACKDROP, INK, FAINT = "#ffffff", "#f1f3f6", "#2b2f36", "#1d2530", "#667085"
CHOSEN, GRID = "#1570ef", "#00e0ff"
GOOD, GOOD_TINT = "#067647", "#dcfae6"
BAD, BAD_TINT = "#d92d20", "#fee4e2"
DOUBT, DOUBT_TINT = "#b54708", "#fef0c7"


def kind_colour(kind: int) -> str:
    if kind < 0:
        return "#d0d5dd"
    return "#{:02x}{:02x}{:02x}".format(*map(round, colorsys.hsv_to_rgb(kind * 0.618 % 1, 0.45, 255)))


def kind_label(kind: int) -> str:
    return {WALL: "#", UNKNOWN: "?"}.get(kind, str(kind))


def photo(owner: tk.Misc, picture: Picture, zoom: float = 1.0) -> tk.PhotoImage:
    """Tk shows it only for as long as Python holds a reference to it."""
    size = max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))
    sized = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    return tk.PhotoImage(master=owner, data=cv2.imencode(".ppm", sized)[1].tobytes())


def set_style(root: tk.Tk) -> None:
    style = ttk.Style(root)
    style.theme_use("clam")  # the one theme that takes colours on every system
    style.configure(".", background=PANEL, foreground=INK, bordercolor="#c8cdd6")
    style.configure("TButton", background=PAPER, padding=(10, 4), width=0, relief="solid")
    style.map("TButton", background=[("disabled", PANEL), ("active", "#e4ecfb")])
    style.map("TCombobox", fieldbackground=[("readonly", PAPER)], foreground=[("readonly", INK)])
    style.configure("TScrollbar", background="#d0d5dd", troughcolor=PANEL)
    style.configure(
        "Save.TButton", background=CHOSEN, foreground=PAPER, padding=(28, 6), font="TkHeadingFont"
    )
    style.map("Save.TButton", background=[("active", "#175cd3")])
