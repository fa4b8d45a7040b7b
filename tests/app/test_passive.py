"""Floating windows on macOS, against a stand-in that does to a window what Tk's source does there."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

pytest.importorskip("tkinter")

from bot.app import marks_window, passive
from bot.pixels import Box


@pytest.fixture
def window(monkeypatch):
    """Its `native` is the state of the system's window."""
    window, handle = Mock(), Mock()
    window.native = native = {}

    def deiconify():
        window.state.return_value = "normal"
        native.update(level=0, clicks_through=False)

    def withdraw():
        window.state.return_value = "withdrawn"

    window.deiconify.side_effect, window.withdraw.side_effect = deiconify, withdraw
    window.title.side_effect = lambda title: setattr(handle.title, "return_value", title)
    handle.setLevel_ = lambda level: native.update(level=level)
    handle.setIgnoresMouseEvents_ = lambda ignores: native.update(clicks_through=ignores)
    monkeypatch.setitem(sys.modules, "AppKit", Mock(NSApp=Mock(windows=lambda: [Mock(), handle])))
    monkeypatch.setattr(passive, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(passive.tk, "Toplevel", lambda _: window)
    monkeypatch.setattr(passive.tk, "Canvas", Mock())
    return window


def test_marks_stay_on_top_and_click_through_from_hint_to_hint(window):
    marks = Mock(box=Box(0, 0, 9, 9), moved=lambda *_: Mock(layers=[]))
    shown = marks_window.MarksWindow(Mock())
    for each in (marks, None, marks, marks):
        shown.show(each)
        assert window.native == {"level": passive.STATUS_LEVEL, "clicks_through": True}
    assert window.deiconify.call_count == 1  # each would take the focus from the game


def test_a_strip_that_shows_again_is_on_top_and_takes_clicks(window):
    for _ in range(2):
        window.withdraw()
        passive.reveal(window)
        assert window.native == {"level": passive.STATUS_LEVEL, "clicks_through": False}
