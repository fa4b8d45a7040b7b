"""Linux with X11, with or without a window manager, through either python3-xlib or python-xlib."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from Xlib import XK, X, error
from Xlib.protocol.event import ClientMessage

from bot.devices.desktop.system import Button, Keys, Place, Pointer, Window
from bot.devices.desktop.terminal import terminal_processes
from bot.devices.desktop.x11_connection import connect
from bot.devices.desktop.x11_presses import PressLog
from bot.language import Text
from bot.pixels import Box, Point

GONE = (error.BadWindow, error.BadDrawable)
ANY_BUTTON = X.Button1Mask | X.Button2Mask | X.Button3Mask
# Caps Lock and Num Lock. A grab for any modifier fails, as window managers hold Alt+Esc or Alt+F8.
LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
BUTTONS: tuple[Button, ...] = ("left", "middle", "right")
FROM_A_PAGER = 2  # window managers obey a pager, where they would take a program for a thief of focus
PROPERTY_WORDS = 4096  # read in one piece, as Xlib may decode each piece of a title by itself


class X11:
    name = "X11"
    knows_scaling = True
    double_click_step = 0  # programs get every press as a press

    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._input = connect()  # a connection serves one thread at a time
        self._keycodes = [self._input.keysym_to_keycode(key) for key in (XK.XK_Escape, XK.XK_F8)]
        self._presses: PressLog | None = None
        self._has_keys = False
        self._over: tuple[int, list[tuple[Window, Box]]] | None = None

    def permissions(self) -> Text:
        return Text("X11 asks for none.")

    def windows(self) -> list[Window]:
        ids = self._property(self._root.id, "_NET_CLIENT_LIST_STACKING")
        ids = ids or self._property(self._root.id, "_NET_CLIENT_LIST")
        if ids is None:  # no window manager, or one that keeps no list
            ids = [client for top in self._root.query_tree().children for client in self._clients(top)]
        return [self._named(id_) for id_ in reversed(ids)]

    def place(self, window: Window) -> Place | None:
        handle = self._handle(window.id)
        try:
            size = handle.get_geometry()
            corner = self._root.translate_coords(handle, 0, 0)
            shown = handle.get_attributes().map_state == X.IsViewable
        except GONE:
            return None
        return Place(Box(corner.x, corner.y, size.width, size.height), shown)

    def window_at(self, point: Point) -> Window | None:
        nest = list(self._nest_at(point))
        clients = [id_ for id_ in nest if self._is_client(id_)] or nest
        return self._named(clients[0]) if clients else None

    def is_on_top(self, window: Window, point: Point) -> bool:
        return window.id in self._nest_at(point)

    def is_dialog_of(self, window: Window, owner: Window) -> bool:
        return owner.id in (self._property(window.id, "WM_TRANSIENT_FOR") or ())

    def is_same_program(self, window: Window, other: Window) -> bool:
        """Old programs give no process id, but the server gives each a range of ids for its windows."""
        if (process := self._property(window.id, "_NET_WM_PID")) and (
            others := self._property(other.id, "_NET_WM_PID")
        ):
            return bool(process[0] == others[0])
        return bool((window.id ^ other.id) & ~self._display.display.info.resource_id_mask == 0)

    def windows_over(self, window: Window) -> list[tuple[Window, Box]]:
        """They are listed anew only if the server has told of a change, as this is asked for every frame."""
        if self._over is None:
            self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        if events or self._over is None or self._over[0] != window.id:
            self._over = window.id, list(self._frames_over(window))
        return self._over[1]

    def retitled(self, window: Window) -> Window:
        return self._named(window.id)

    def is_left_out_of_captures(self, window: Window) -> bool:
        return False

    def program(self, window: Window) -> str:
        names = self._property(window.id, "WM_CLASS") or ""
        return (
            (names.decode("latin-1") if isinstance(names, bytes) else str(names))
            .strip("\0")
            .rpartition("\0")[2]
        )

    def has_focus(self, window: Window) -> bool:
        return window.id in (self._property(self._root.id, "_NET_ACTIVE_WINDOW") or ())

    def bring_to_front(self, window: Window) -> None:
        handle = self._handle(window.id)
        activate = ClientMessage(
            window=handle,
            client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [FROM_A_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(activate, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        handle.configure(stack_mode=X.Above)  # with no window manager, nobody hears the message
        self._display.sync()

    def is_our_terminal(self, window: Window) -> bool:
        if os.environ.get("WINDOWID") == str(window.id):
            return True
        process = self._property(window.id, "_NET_WM_PID")
        return bool(process) and process[0] in terminal_processes(_parent_process)

    def outranks_us(self, window: Window) -> bool:
        return False

    def primary_button(self) -> Button:
        meanings = dict(zip(self._display.get_pointer_mapping(), BUTTONS, strict=False))
        return meanings.get(1, "left")

    def keys(self) -> Keys:
        if not self._has_keys:  # not from the start, as a run in the background leaves them to other programs
            self._has_keys = True
            # A grabbed key is queued for us, so that no tap is too short to be seen.
            for keycode, locks in itertools.product(self._keycodes, LOCKS):
                self._input.screen().root.grab_key(keycode, locks, False, X.GrabModeAsync, X.GrabModeAsync)
        typed = self._listen().take_keys() - set(self._keycodes)
        held = self._input.query_keymap()  # this works even while another program has grabbed the key
        events = [self._input.next_event() for _ in range(self._input.pending_events())]
        tapped = {event.detail for event in events if event.type == X.KeyPress}
        stop, pause = (code in tapped or bool(held[code // 8] >> code % 8 & 1) for code in self._keycodes)
        return Keys(stop, pause, bool(typed))

    def pointer(self) -> Pointer:
        state = self._input.screen().root.query_pointer()
        return Pointer((state.root_x, state.root_y), bool(state.mask & ANY_BUTTON))

    def take_press(self) -> Point | None:
        return self._listen().take()

    def is_locked(self) -> bool:
        return False  # a lock is a window like any other, and covers the game

    def stay_awake(self) -> None:
        self._input.force_screen_saver(X.ScreenSaverReset)

    def is_disconnection(self, failure: BaseException) -> bool:
        # python3-xlib has a TypeError of its own while it reports a broken socket. Only its text tells,
        # since an error that is raised again in another thread loses its context.
        fumbled = isinstance(failure, TypeError) and "Error' object is not subscriptable" in str(failure)
        return fumbled or isinstance(failure, error.ConnectionClosedError)

    def close(self) -> None:
        for connection in (self._display, self._input):
            with contextlib.suppress(error.ConnectionClosedError, TypeError):
                connection.close()

    def _listen(self) -> PressLog:
        self._presses = self._presses or PressLog(self._input)
        return self._presses

    def _frames_over(self, window: Window) -> Iterator[tuple[Window, Box]]:
        tops = self._root.query_tree().children  # from the back to the front
        ids, own = [top.id for top in tops], self._handle(window.id)
        with contextlib.suppress(*GONE):
            while own and own.id not in ids:
                own = own.query_tree().parent
        for top in tops[ids.index(own.id) + 1 :] if own and own.id in ids else ():
            with contextlib.suppress(*GONE):
                state = top.get_attributes()
                if state.map_state == X.IsViewable and state.win_class == X.InputOutput:
                    size, clients = top.get_geometry(), self._clients(top) or [top.id]
                    rim = 2 * size.border_width
                    yield self._named(clients[0]), Box(size.x, size.y, size.width + rim, size.height + rim)

    def _nest_at(self, point: Point) -> Iterator[int]:
        """The windows under the point from the outside in: the manager's frame, the client, its parts."""
        window = self._root
        with contextlib.suppress(*GONE):
            while window := window.translate_coords(self._root, *point).child:
                yield window.id

    def _clients(self, top: Any) -> list[int]:
        """The programs' windows in a frame, or `top` itself if it is a bare window on the screen."""
        with contextlib.suppress(*GONE):
            framed = [child.id for child in top.query_tree().children if self._is_client(child.id)]
            if framed or top.get_attributes().map_state == X.IsViewable:
                return framed or [top.id]
        return []

    def _is_client(self, id_: int) -> bool:
        return self._property(id_, "WM_STATE") is not None

    def _named(self, id_: int) -> Window:
        title = self._property(id_, "_NET_WM_NAME") or self._property(id_, "WM_NAME")
        if isinstance(title, bytes):  # python3-xlib decodes it, and python-xlib does not
            title = title.decode("utf-8", "replace")
        return Window(id_, title if isinstance(title, str) else "")

    def _property(self, id_: int, name: str) -> Any:
        atom = self._display.get_atom(name)
        try:
            found = self._handle(id_).get_property(atom, X.AnyPropertyType, 0, PROPERTY_WORDS)
        except GONE:
            return None
        return found.value if found else None

    def _handle(self, id_: int) -> Any:
        return self._display.create_resource_object("window", id_)


def _parent_process(process: int) -> int:
    try:
        status = Path(f"/proc/{process}/stat").read_bytes()
    except OSError:
        return 0
    return int(status.rpartition(b")")[2].split()[1])
