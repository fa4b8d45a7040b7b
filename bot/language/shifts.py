"""The shifts in words."""

from bot.language import Text

SHIFT_NAMES = {
    "none": Text("Tiles stay in place"),
    "down": Text("Tiles fall down"),
    "up": Text("Tiles rise"),
    "left": Text("Tiles slide left"),
    "right": Text("Tiles slide right"),
    "split-x": Text("Apart, to left and right"),
    "split-y": Text("Apart, up and down"),
    "gather-x": Text("Together, from left and right"),
    "gather-y": Text("Together, from top and bottom"),
    "shear-x": Text("Top half left, bottom half right"),
    "shear-y": Text("Left half down, right half up"),
    "split-xy": Text("Apart, to the corners"),
    "gather-xy": Text("Together, to the middle"),
}
