"""The look that all our windows share, at any display scaling."""

from __future__ import annotations

import os
import sys
import tkinter as tk
from tkinter import font

import cv2
import darkdetect
import ttkbootstrap as ttk

from bot.app import x11
from bot.app.icon import icon_picture
from bot.errors import Unsupported
from bot.language import Text
from bot.language.choice import wants_chinese
from bot.pixels import Picture

IS_DARK = (
    os.environ.get("LLK_THEME", "").lower() == "dark"
    if os.environ.get("LLK_THEME")
    else bool(darkdetect.isDark())
)


def _shade(light: str, dark: str) -> str:
    return dark if IS_DARK else light


PAPER, PANEL, BACKDROP = (
    _shade("#ffffff", "#1b1f26"),
    _shade("#f3f5f8", "#272c36"),
    _shade("#23272f", "#101216"),
)
INK, FAINT, RULE = _shade("#1d2530", "#e6e9ef"), _shade("#667085", "#98a2b3"), _shade("#d9dee6", "#3a414e")
ACCENT, MUTED = _shade("#2563d9", "#6ea3ff"), _shade("#a5adba", "#667085")
GOOD, GOOD_TINT = _shade("#067647", "#47cd89"), _shade("#dcfae6", "#143527")
BAD, BAD_TINT = _shade("#d92d20", "#f97066"), _shade("#fee4e2", "#44201e")
DOUBT, DOUBT_TINT = _shade("#b54708", "#fdb022"), _shade("#fef0c7", "#402e10")

BODY, STRONG, SMALL, TITLE = "TkDefaultFont", "TkHeadingFont", "TkSmallCaptionFont", "TkCaptionFont"
FONT_PIXELS = {BODY: 14, "TkTextFont": 14, "TkMenuFont": 14, STRONG: 14, SMALL: 12, TITLE: 18}
CHINESE_FAMILIES = (
    "Microsoft YaHei UI",
    "微软雅黑",
    "PingFang SC",
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
)
LATIN_FAMILIES = ("Segoe UI", "Noto Sans")
FRAME = 20, 90  # of the screen, for a window's frame and the taskbar
PLAIN_SCALING = 96 / 72  # pixels for a point, at 100%

# The library darkens these for a light window.
THEME = ttk.Theme(
    name="llk", primary="#2e7cff", success="#12a05c", info=ACCENT, warning="#e8740c", danger=BAD,
    light={"background": PAPER, "foreground": INK}, dark={"background": PAPER, "foreground": INK},
)  # fmt: skip


def open_root() -> ttk.App:
    """The process's one root window, still hidden. Raises Unsupported if there is no screen."""
    if sys.platform == "win32":
        import ctypes

        # The first to ask decides, and clicks need each monitor's true pixels.
        ctypes.windll.shcore.SetProcessDpiAwareness(2)
    THEME.register()
    scaling = None if sys.platform in ("win32", "darwin") else x11.desktop_dpi() / 72
    try:
        root = ttk.App(
            "llk-bot",
            theme=_shade("llk-light", "llk-dark"),
            iconphoto=None,
            high_dpi=False,
            scaling=scaling,
            className="llk-bot",
        )
    except tk.TclError as error:
        raise Unsupported(Text("There is no screen for a window. Run this on a desktop.")) from error
    root.withdraw()
    take_language(root)
    _lighten_controls(root)
    root.iconphoto(True, *(icon_photo(root, side) for side in (64, 32, 16)))
    return root


def take_language(root: tk.Misc) -> None:
    """Set the fonts for it. Called again when it changes."""
    installed = font.families(root)
    wanted = CHINESE_FAMILIES if wants_chinese() else LATIN_FAMILIES
    family = next((name for name in wanted if name in installed), None)
    for name, pixels in FONT_PIXELS.items():
        named = font.nametofont(name, root)
        named.configure(size=-px(root, pixels), weight="bold" if name in (STRONG, TITLE) else "normal")
        if family:
            named.configure(family=family)
    root.tk.call("msgcat::mclocale", "zh_cn" if wants_chinese() else "en")  # for Tk's own file dialog
    root.tk.call("msgcat::mcload", f"{root.tk.getvar('tk_library')}/msgs")


def px(widget: tk.Misc, size: float) -> int:
    """The screen's pixels for a size that is given at 100% scaling."""
    plain = 1.0 if sys.platform == "darwin" and tk.TkVersion < 8.7 else PLAIN_SCALING
    return round(size * float(widget.tk.call("tk", "scaling")) / plain)


def photo(owner: tk.Misc, picture: Picture, zoom: float = 1.0) -> tk.PhotoImage:
    """Tk shows it only for as long as Python holds a reference to it."""
    size = max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))
    sized = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    return tk.PhotoImage(master=owner, data=cv2.imencode(".ppm", sized)[1].tobytes())


def fit_on_screen(window: tk.Tk | tk.Toplevel, size: tuple[int, int]) -> tuple[int, int]:
    """Centre it, at this size for 100% scaling or as near as there is room for. Returns its size."""
    screen = window.winfo_screenwidth(), window.winfo_screenheight()
    room = [whole - px(window, frame) for whole, frame in zip(screen, FRAME, strict=True)]
    width, height = (min(px(window, side), most) for side, most in zip(size, room, strict=True))
    window.geometry(f"{width}x{height}+{(screen[0] - width) // 2}+{(room[1] - height) // 2}")
    return width, height


def icon_photo(owner: tk.Misc, side: int) -> tk.PhotoImage:
    return tk.PhotoImage(master=owner, data=cv2.imencode(".png", icon_picture(side))[1].tobytes())


def _lighten_controls(root: ttk.App) -> None:
    """The library's grey makes a choice that is not taken look like one that cannot be."""
    style, plain = (
        root.style,
        {"background": PANEL, "lightcolor": PANEL, "darkcolor": PANEL, "bordercolor": RULE},
    )
    for sample in (
        ttk.Button(root, bootstyle="neutral"),
        ttk.Radiobutton(root, bootstyle="primary toolbutton"),
    ):
        name = sample.cget("style")  # a style is built when it is first used
        style.configure(name, foreground=INK, **plain)
        style.map(name, foreground=[("selected", PAPER), ("disabled", MUTED)])
        # A choice stays marked during a run, when it cannot be changed.
        shades = root.tk.splitlist(root.tk.call("ttk::style", "map", name, "-background"))
        root.tk.call("ttk::style", "map", name, "-background", ("disabled selected", FAINT, *shades))
        sample.destroy()
