"""A stand-in for an Android phone that shows the practice game."""

import contextlib
import re
import socket
import struct
import time
import uuid

import cv2

from bot.practice.game import Game
from bot.practice.mouse import Mouse
from bot.practice.painter import Painter
from tests.adb import Listener

VERSION, MOST_PAYLOAD = 0x01000001, 2**20


class StandIn:
    """It speaks the phone's side of adb's protocol. A test changes its attributes to make it misbehave."""

    def __init__(self, settings):
        self.game = Game(settings)
        self.mouse, self._painter = Mouse(self.game), Painter(self.game)
        self.commands = []  # all that reached its shell
        self.header, self.layout, self.warning = 16, 1, b""
        self.seconds = {"screencap": 0.0, "screencap -p": 0.0}
        self.scale = 1  # of the size that apps see, to the panel's
        self.authorized, self.black, self.locked = True, False, False
        self.app, self.tap_error = "org.example.onet", b""
        self.identity, self.properties = str(uuid.uuid4()), {"ro.build.version.sdk": "33"}
        self.panels = {}  # a foldable's pictures by display ID; screencap takes the first unless told
        self.before_command = lambda command: None
        self._start, self._links = time.monotonic(), []
        self._listener = Listener(self._serve)
        self.port = self._listener.port
        self.serial = f"127.0.0.1:{self.port}"

    def unplug(self):
        self._listener.close()
        self.drop()

    def plug_in(self):
        self._listener = Listener(self._serve, self.port)

    def drop(self):
        """The link breaks, but the phone takes a new one."""
        for link in self._links:
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def picture(self):
        picture = self._painter.picture((-1, -1))
        return picture * 0 if self.black else picture

    def _serve(self, link):
        self._links.append(link)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        unsent = {}  # for each open stream; the next part goes once the server has taken the last

        def send(name, first, second, payload=b""):
            magic = int.from_bytes(name, "little") ^ 0xFFFFFFFF
            link.sendall(name + struct.pack("<5I", first, second, len(payload), 0, magic) + payload)

        def go_on(stream):
            part, unsent[stream] = unsent[stream][:MOST_PAYLOAD], unsent[stream][MOST_PAYLOAD:]
            send(b"WRTE" if part else b"CLSE", stream, stream, part)
            if not part:
                del unsent[stream]

        with link.makefile("rb") as incoming:
            while len(head := incoming.read(24)) == 24:
                name, (stream, _, length) = head[:4], struct.unpack_from("<3I", head, 4)
                payload = incoming.read(length)
                if name == b"CNXN" and self.authorized:
                    send(b"CNXN", VERSION, MOST_PAYLOAD, b"device::ro.product.model=Practice;features=cmd")
                elif name == b"CNXN" or (name == b"AUTH" and stream == 2):
                    send(b"AUTH", 1, 0, bytes(20))  # a new challenge, until the server offers its key
                elif name == b"OPEN":
                    send(b"OKAY", stream, stream)
                    unsent[stream] = self._execute(payload.rstrip(b"\0").decode().removeprefix("exec:"))
                    go_on(stream)
                elif name == b"OKAY" and stream in unsent:
                    go_on(stream)

    def _execute(self, command):
        self.commands.append(command)
        self.before_command(command)
        self.game.advance(max(self.game.time, time.monotonic() - self._start))
        command = command.removesuffix(" 2>/dev/null")
        _, _, width, height = self.game.layout.area
        if command == "dumpsys SurfaceFlinger --display-id":
            return "".join(f"Display {each} (HWC display 0): port=0\n" for each in self.panels).encode()
        if command.startswith("screencap"):
            command, _, display = command.partition(" -d ")
            panel = self.panels.get(int(display) if display else next(iter(self.panels), None))
            shot = self.screenshot(command.endswith("-p"), panel)
            time.sleep(self.seconds[command])  # so a frame shows the past
            return self.warning + shot
        if touch := re.fullmatch(r"input (?:tap|swipe) (-?\d+) (-?\d+)(?: \1 \2 (\d+))?", command):
            return self.tap_error or self._touch(*(int(number or 0) for number in touch.groups()))
        if command == "cat /proc/sys/kernel/random/boot_id":
            return f"{self.identity}\n".encode()
        if command.startswith("getprop "):
            return f"{self.properties.get(command.split()[1], '')}\n".encode()
        if command == "wm size":
            override = f"Override size: {height * self.scale}x{width * self.scale}\n" * (self.scale != 1)
            return f"Physical size: {height}x{width}\n{override}".encode()  # the phone is on its side
        if command == "dumpsys window":
            return (
                "WINDOW MANAGER POLICY STATE (dumpsys window policy)\n"
                f"    KeyguardStateMonitor\n        mIsShowing={str(self.locked).lower()}\n"
                f"  mCurrentFocus=Window{{5f2c1 u0 {self.app}/{self.app}.Main}}\n"
            ).encode()
        return b"/system/bin/sh: inaccessible or not found\n"

    def screenshot(self, png, panel=None):
        picture = self.picture() if panel is None else panel
        if png:
            return cv2.imencode(".png", picture)[1].tobytes()
        header = struct.pack("<4I", picture.shape[1], picture.shape[0], self.layout, 1)[: self.header]
        order = cv2.COLOR_BGR2RGBA if self.layout == 1 else cv2.COLOR_BGR2BGRA
        return header + cv2.cvtColor(picture, order).tobytes()

    def _touch(self, x, y, milliseconds):
        point = x // self.scale, y // self.scale
        if self.game.layout.area.contains(point):
            self.mouse.press(point)
            time.sleep(milliseconds / 1000)
            self.game.advance(self.game.time + milliseconds / 1000)
            self.mouse.release()
        return b""
