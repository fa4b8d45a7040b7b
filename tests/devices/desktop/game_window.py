"""A stand-in for a game, in a process of its own: red on the left, blue on the right. It notes its clicks."""

import queue
import subprocess
import sys
import threading

from bot.pixels import Box
from tests.screen import wait_until

RED, BLUE, GREEN = [0, 0, 255], [255, 0, 0], [0, 255, 0]
TITLE = "连连看 Stand-in"


class GameWindow:
    """The test's end. It steers the window with lines of Tcl."""

    def __init__(self, left):
        command = [sys.executable, "-X", "utf8", "-m", __name__]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(command, encoding="utf-8", **pipes)
        self.left = left
        self.tcl("wm withdraw .; set events {}")
        self.open(".game", TITLE, Box(0, 100, 400, 300), "#ff0000")
        self.tcl("place [frame .game.half -background #0000ff] -x 200 -y 0 -width 900 -height 900")
        self.tcl("bind .game <ButtonPress> {lappend events press %b %X %Y}")
        self.tcl("bind .game <ButtonRelease> {lappend events release %b %X %Y}")

    def tcl(self, line):
        print(line, file=self._process.stdin, flush=True)
        return self._process.stdout.readline().strip()

    def open(self, name, title, box, colour="#00ff00"):
        self.tcl(f"toplevel {name} -background {colour}; wm title {name} {{{title}}}")
        self.tcl(f"wm geometry {name} {box.width}x{box.height}+{self.left + box.left}+{box.top}")
        wait_until(lambda: self.tcl(f"winfo viewable {name}") == "1")

    def put(self, box):
        before = self.box()
        self.tcl(f"wm geometry .game {box.width}x{box.height}+{self.left + box.left}+{box.top}")
        wait_until(lambda: self.box() != before)

    def box(self, name=".game"):
        answer = self.tcl(f"lmap side {{rootx rooty width height}} {{winfo $side {name}}}")
        return Box(*map(int, answer.split()))

    def events(self):
        """Each is: press or release, the button, and the place in the window as it stands now."""
        words, box = self.tcl("set events").split(), self.box()
        return [
            (kind, int(button), (int(x) - box.left, int(y) - box.top))
            for kind, button, x, y in zip(*[iter(words)] * 4, strict=True)
        ]

    def presses(self):
        return [point for kind, button, point in self.events() if (kind, button) == ("press", 1)]

    def close(self):
        self._process.communicate()


def main():
    import tkinter

    root, lines = tkinter.Tk(), queue.Queue()

    def read():
        for line in sys.stdin:
            lines.put(line)
        lines.put(None)

    def obey():
        if not lines.empty():
            if (line := lines.get()) is None:
                return root.destroy()
            root.update()
            try:
                answer = root.eval(line)
                root.update()
            except tkinter.TclError as error:
                answer = error
            print(answer, flush=True)
        return root.after(3, obey)

    threading.Thread(target=read, daemon=True).start()
    obey()
    root.mainloop()


if __name__ == "__main__":
    main()
