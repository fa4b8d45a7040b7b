from types import SimpleNamespace

import pytest

from bot.devices.desktop import terminal
from bot.devices.desktop.system import Place, Window
from bot.devices.desktop.titles import find_window
from bot.errors import BadInput, NoBoard
from bot.pixels import Box


def system_with(*titles):
    return SimpleNamespace(
        windows=lambda: [Window(*numbered) for numbered in enumerate(titles)],
        place=lambda window: Place(Box(window.id, 2, 30, 40), shown=True),
        is_our_terminal=lambda window: window.title == "~/onet",
    )


@pytest.mark.parametrize(
    ("wanted", "titles", "found"),
    [
        ("shisen", ["Notes", "Shisen-Sho"], 1),
        ("onet", ["Onet tips", "ONET", "Onet 2"], 1),
        ("连连看", ["QQ连连看 {角色版}", ""], 0),
        ("microsoft edge", ["Onet - Microsoft\u200b\u00a0Edge"], 0),
        ("onet", ["~/onet", "Onet Classic"], 1),
        ("onet", ["Command Prompt - llk  play --window onet", "Onet Classic"], 1),
        ("play", ["python -m bot play", '"C:\\llk.exe" play', "Play Onet"], 2),
        ("llk", ["llk practice game"], 0),
    ],
)
def test_the_one_window_is_found(wanted, titles, found):
    assert find_window(system_with(*titles), wanted).id == found


def test_several_matches_are_listed_with_their_regions():
    with pytest.raises(BadInput) as error:
        find_window(system_with("Onet", "Notes", "Onet"), "onet")
    assert error.value.message.splitlines()[1:] == ["  'Onet'  0,2,30,40", "  'Onet'  2,2,30,40"]


def test_no_match_lists_the_others_without_control_codes_or_our_terminal():
    with pytest.raises(NoBoard) as error:
        find_window(system_with("Notes\x1b[2J", "~/onet", ""), "onet")
    assert error.value.message.splitlines()[1:] == ["  'Notes\\x1b[2J'  0,2,30,40"]


def test_a_blank_title_is_refused():
    with pytest.raises(BadInput, match="empty"):
        find_window(system_with("Onet"), " ")


@pytest.mark.parametrize(("shell", "processes"), [(30, {20, 1}), (None, set())])
def test_the_terminal_is_what_started_the_shell(monkeypatch, shell, processes):
    monkeypatch.setattr(terminal, "_shell", lambda: shell)
    parents = {50: 40, 40: 30, 30: 20, 20: 1, 1: 0}
    assert terminal.terminal_processes(lambda process: parents[process]) == processes
