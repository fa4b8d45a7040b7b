"""A person at the app, who works the X server's own pointer from a thread while the app runs as usual."""

import os
import subprocess
import sys
import threading
import time
import traceback

from bot.app.widgets import box_of
from tests.screen import wait_until


class Person:
    def __init__(self, app):
        self.app = app

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)

    def click(self, widget):
        """Once it shows, has stopped moving and is enabled."""

        def is_ready():
            box = box_of(widget)
            time.sleep(0.1)
            enabled = not hasattr(widget, "instate") or widget.instate(["!disabled"])
            return widget.winfo_viewable() and box == box_of(widget) and enabled

        wait_until(is_ready)
        self.do("mousemove", *box_of(widget).center, "sleep", 0.05, "click", "--delay", 0, 1)

    def drag(self, start, end):
        self.do("mousemove", *start, "mousedown", 1, "mousemove", *end, "sleep", 0.1, "mouseup", 1)

    def modal(self, besides=None):
        """The window that has taken all input."""

        def holder():
            name = "".join(map(str, self.app.root.tk.splitlist(self.app.root.tk.call("grab", "current"))))
            return name and name != str(besides) and name

        return self.app.root.nametowidget(wait_until(holder))

    def answer_file_dialog(self, path):
        wait_until(lambda: "filedialog" in str(self.app.root.tk.call("focus")))
        self.do("key", "ctrl+slash", "type", "--delay", 2, path)
        self.do("key", "Return")
        wait_until(lambda: not self.app.root.tk.call("grab", "current"))


def use(script):
    """Open the app, follow the script, and close the window. A failure of either ends the process."""
    from bot.app.window import App

    app = App()

    def fail(*error):
        traceback.print_exception(*error)
        sys.stderr.flush()
        os._exit(1)

    def act():
        try:
            script(Person(app))
        except BaseException as error:
            fail(error)
        app.mailbox.post(app.root, app.close)

    app.root.report_callback_exception = fail
    app.root.after(0, threading.Thread(target=act).start)
    app.run(threading.Event())
