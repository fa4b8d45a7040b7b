"""Works the editor with the X server's own pointer, as a person would.

Run as `python -m tests.app.editor.drive FOLDER` on a private screen.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from bot.app.editor.window import Editor
from bot.cli.main import run
from bot.matcher.board import EMPTY, WALL
from bot.practice.behaviour import Behaviour
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.settings import Settings
from bot.vision.image_io import save_picture

SETTINGS = Settings(
    6, 10, 13, seed=3, walls=3, wall_look="stone", cleared=0.12, background="felt",
    behaviour=Behaviour(dead_end="button"),
)  # fmt: skip


class UserInputMonitor:
    def __init__(self, editor):
        self.editor = editor

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.status
            self.editor.root.update()
            time.sleep(0.01)

    @property
    def status(self):
        return self.editor.status.cget("text")

    def do(self, *words):
        """Send input, and wait until the window has dealt with it: F12 comes after it in the queue."""
        seen = []
        self.editor.root.bind("<F12>", seen.append)
        subprocess.run(["xdotool", *map(str, words)], check=True)
        subprocess.run(["xdotool", "key", "F12"], check=True)
        self.wait_for(lambda: seen or self.editor.saved)
        if not self.editor.saved:
            self.editor.root.update()

    def click(self, place):
        self.do("mousemove", *place, "click", "--delay", 0, 1)

    def drag(self, start, end):
        self.do("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def press(self, name):
        control = self.editor.controls[name]
        self.click(on_screen(control, (control.winfo_width() // 2, control.winfo_height() // 2)))

    def enter(self, name, text):
        self.click(on_screen(self.editor.controls[name], (10, 10)))
        self.do("key", "End", "BackSpace", "BackSpace", *str(text), "Return")

    def in_picture(self, point):
        return on_screen(self.editor.board, self.editor.board.to_view(*point))

    def in_list(self, box):
        piles = self.editor.piles
        return on_screen(piles, (box.left + 20, box.top + 20 - round(piles.canvasy(0))))


def on_screen(widget, point):
    return widget.winfo_rootx() + point[0], widget.winfo_rooty() + point[1]


def draw_the_grid(person, game):
    editor, layout = person.editor, game.layout
    person.press("no-grid")
    assert editor.draft.grid is None
    person.press("no-grid")
    person.enter("rows", 6)
    person.enter("cols", 10)
    person.drag(person.in_picture(layout.center(-0.5, -0.5)), person.in_picture(layout.center(5.1, 9.1)))
    box = editor.draft.grid.box
    person.drag(person.in_picture((box.right, box.bottom)), person.in_picture(layout.center(5.5, 9.5)))
    assert np.allclose(editor.draft.grid.first_center, layout.center(0, 0), atol=2)
    assert np.allclose(editor.draft.grid.pitch, layout.pitch, atol=0.2)


def correct_the_tiles(person, game):
    editor, truth = person.editor, game.table.board

    def pick(*cells):
        for cell in cells:
            person.click(person.in_picture(game.layout.center(*cell)))

    stone = next(cell for cell, value in truth.items() if value == WALL)
    first, second, *_ = max(truth.kinds().values(), key=len)
    pick(first)
    person.press("split")
    assert "odd count" in person.status
    pick(first)
    pick(second)
    person.press("merge")
    assert editor.draft.board[first] == editor.draft.board[second]
    person.press("undo")
    person.do(
        "mousemove", *person.in_list(editor.piles.tiles[second]), "click", "--repeat", 9, "--delay", 0, 4
    )
    person.drag(person.in_list(editor.piles.tiles[first]), person.in_list(editor.piles.tiles[second]))
    assert editor.draft.board[first] == editor.draft.board[second]
    pick(first)
    person.press("empty")
    assert editor.draft.board[first] == EMPTY
    person.do("key", "ctrl+z")
    pick(stone)
    person.press("wall")
    assert "The counts pair up" in person.status


def box_the_button(person, game):
    editor, button = person.editor, game.layout.shuffle_button
    person.press("no-grid")  # as in a picture of a dialog, where any drag boxes a button
    person.drag(person.in_picture(button[:2]), person.in_picture((button.right, button.bottom)))
    assert editor.draft.skin.buttons == {"next": ("level-end",)}
    assert "Buttons boxed" in person.status and len(editor.board.find_withtag("mark")) == 2
    moment = editor.buttons.moments["next"]
    subprocess.run(["xdotool", "mousemove", *map(str, on_screen(moment, (20, 10))), "click", "1"], check=True)
    person.wait_for(lambda: "popdown" in str(moment.tk.call("focus")))
    subprocess.run(["xdotool", "key", "Up", "Return"], check=True)
    person.wait_for(lambda: editor.draft.skin.buttons == {"shuffle": ("dead-end",)})
    for _ in range(3):
        person.press("undo")
    person.press("box")
    person.drag(person.in_picture(button[:2]), person.in_picture((button.right, button.bottom)))


def main(folder):
    game = Game(SETTINGS)

    def work(editor):
        person = UserInputMonitor(editor)
        editor.root.deiconify()
        person.wait_for(editor.root.focus_displayof)
        draw_the_grid(person, game)
        correct_the_tiles(person, game)
        box_the_button(person, game)
        person.press("save")
        return editor.saved

    save_picture(folder / "game.png", Painter(game).picture())
    Editor.run = work
    return run(["calibrate", "my-game", str(folder / "game.png"), "--edit", "--json"])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
