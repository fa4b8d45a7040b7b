from dataclasses import replace

import numpy as np
import pytest

from bot.devices.protocol import GameClosed
from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.pixels import Box
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.deal import deal
from bot.practice.device import PracticeDevice
from bot.practice.painter import Painter
from bot.practice.presets import PRESETS, random_settings
from bot.practice.settings import Level, Settings

ROWS = Board.of([[1, 1, 2, 2], [3, 3, 4, 4]])
ONES, TWOS = [(0, 0), (0, 1)], [(0, 2), (0, 3)]
CROSSED = {"board": Board.of([[1, 2], [2, 1]]), "rules": Rules(border=Border.NONE)}


def start(clicks=None, matches=None, **settings):
    behaviour = Behaviour(Clicks(**clicks or {}), Matches(**matches or {}))
    return PracticeDevice(Settings(**{"board": ROWS, "behaviour": behaviour} | settings))


def click(device, *cells, hold=0):
    for cell in cells:
        device.click(device.game.layout.point(cell), hold)


def selected(device):
    return device.game.table.cell_of(device.game.selected)


def cells(device):
    return device.game.table.board.to_lists()


@pytest.mark.parametrize(
    ("clicks", "second", "left_selected"),
    [
        ({"again": "deselect"}, (0, 0), None),
        ({"again": "keep"}, (0, 0), (0, 0)),
        ({"wrong": "clear"}, (0, 2), None),
        ({"wrong": "second"}, (0, 2), (0, 2)),
        ({"wrong": "first"}, (0, 2), (0, 0)),
    ],
)
def test_what_stays_selected(clicks, second, left_selected):
    device = start(clicks)
    click(device, (0, 0), second)
    assert (selected(device), device.verdict.pairs) == (left_selected, 0)


def test_a_blocked_pair_can_keep_its_first_tile():
    device = start({"blocked": "first"}, **CROSSED)
    click(device, (0, 0), (1, 1))
    assert selected(device) == (0, 0)


@pytest.mark.parametrize(
    ("options", "before"),
    [
        ({"clicks": {"wrong_lock": 1}}, [(0, 0), (1, 0)]),
        ({"clicks": {"again": "wrong", "wrong_lock": 1}}, [(0, 0), (0, 0)]),
        ({"matches": {"lock": 1}}, ONES),
    ],
)
def test_a_lock_drops_clicks_until_it_ends(options, before):
    device = start(**options)
    click(device, *before, *TWOS)
    assert cells(device)[0][2:] == [2, 2]
    device.wait(1)
    click(device, *TWOS)
    assert cells(device)[0][2:] == [0, 0]


def test_a_short_press_can_be_lost():
    device = start({"hold": 0.03})
    click(device, *ONES)
    click(device, *TWOS, hold=0.03)
    assert cells(device)[0] == [1, 1, 0, 0]


def test_a_late_click_lands_where_the_pointer_has_gone():
    device = start({"stay": 0.05})
    click(device, (0, 0))
    device.hover(device.game.layout.point((1, 3)))
    device.wait(0.1)
    assert selected(device) == (1, 3)


def test_a_pair_lingers_and_tiles_shift_later_still():
    device = start(matches={"linger": 0.3, "shift_delay": 0.3}, rules=Rules("left"))
    click(device, *ONES)
    for row in ([1, 1, 2, 2], [0, 0, 2, 2], [2, 2, 0, 0]):
        device.wait(0.22)
        assert cells(device)[0] == row


def test_a_click_during_the_link_can_corrupt_the_board():
    device = start(matches={"linger": 0.3, "corrupts": True})
    click(device, *ONES, (1, 3))
    device.wait(0.4)
    assert cells(device) == [[1, 0, 2, 2], [3, 3, 4, 0]]


def test_ice_needs_the_pair_twice():
    device = start(iced=8)
    click(device, *ONES)
    assert device.verdict.pairs == 0
    click(device, *ONES)
    assert device.verdict.pairs == 1


def test_the_game_can_take_a_pair_as_a_bonus():
    device = start(matches={"bonus_every": 2})
    click(device, *ONES, *TWOS)
    assert device.verdict.pairs == 3


@pytest.mark.parametrize(
    ("dead_end", "button"),
    [("reshuffle", None), ("scatter", None), ("button", "shuffle_button"), ("dialog", "dialog_button")],
)
def test_ways_out_of_a_dead_end(dead_end, button):
    device = start(behaviour=Behaviour(dead_end=dead_end), **CROSSED)
    device.wait(1)
    assert device.verdict.dead_end == bool(button)
    if button:
        device.click(getattr(device.game.layout, button).center)
    verdict = device.verdict
    assert (verdict.dead_end, verdict.reshuffles, verdict.tiles_left, verdict.stray_clicks) == (
        False,
        1,
        4,
        0,
    )


@pytest.mark.parametrize(("level_end", "tiles"), [("dialog", 0), ("at-once", 2), ("nothing", 0)])
def test_the_end_of_a_level(level_end, tiles):
    device = start(levels=(Level(board=Board.of([[1, 1]])),) * 2, behaviour=Behaviour(level_end=level_end))
    click(device, *ONES)
    device.wait(1)
    assert (device.verdict.levels_won, device.verdict.won, device.verdict.tiles_left) == (1, False, tiles)
    assert (device.game.dialog == "next") == (level_end == "dialog")


def test_a_level_can_follow_with_no_delay_at_all():
    behaviour = Behaviour(level_end="at-once", end_delay=0)
    device = start(levels=(Level(board=Board.of([[1, 1]])),) * 2, behaviour=behaviour)
    click(device, *ONES, *ONES)
    assert device.verdict.won


def test_shifts_can_take_turns():
    device = start(levels=(Level(shifts=("left", "right"), board=ROWS),))
    click(device, *ONES)
    assert cells(device)[0] == [2, 2, 0, 0]
    click(device, (1, 2), (1, 3))
    assert cells(device) == [[0, 0, 2, 2], [0, 0, 3, 3]]


def test_stray_and_late_clicks_are_counted():
    device = start(board=Board.of([[1, 1, 0, -1]]), matches={"linger": 1})
    device.click((1, 1))
    click(device, *TWOS, *ONES, (0, 0))
    assert (device.verdict.clicks, device.verdict.stray_clicks, device.verdict.late_clicks) == (6, 3, 1)


def test_stones_invite_clicks_but_never_match():
    device = start(board=Board.of([[1, 1, -1, -1]]), wall_look="stone")
    click(device, *TWOS)
    assert (device.verdict.pairs, device.verdict.stray_clicks) == (0, 0)


def test_a_click_on_a_hole_can_open_a_dialog():
    device = start({"on_empty": "dialog"})
    click(device, *ONES, (0, 0), *TWOS)
    assert (device.game.dialog, device.verdict.pairs) == ("notice", 1)


@pytest.mark.parametrize("faults", [Faults(dropped_clicks=1), Faults(mishaps=((0, "deaf"),))])
def test_clicks_can_be_lost(faults):
    device = start(faults=faults)
    click(device, *ONES)
    assert (device.verdict.clicks, device.verdict.pairs) == (2, 0)


def test_a_selection_can_be_left_over():
    assert selected(start(faults=Faults(stale_selection=True))) in ROWS


@pytest.mark.parametrize("mishap", ["reshuffle", "free-pair", "toast", "move", "resize"])
def test_a_mishap_shows_once_its_pair_has_gone(mishap):
    devices = start(), start(faults=Faults(mishaps=((1, mishap),)))
    assert np.array_equal(*(device.grab().picture for device in devices))
    for device in devices:
        click(device, *ONES)
    assert not np.array_equal(*(device.grab().picture for device in devices))


def test_the_game_can_close():
    device = start(faults=Faults(mishaps=((1, "close"),)))
    click(device, *ONES)
    with pytest.raises(GameClosed):
        device.grab()


@pytest.mark.parametrize("look", ["tint", "frame", "ghost", "lift", "backing", "negative"])
@pytest.mark.parametrize("skin", ["candy", "critters"])
def test_selection_and_hover_show_and_then_leave_no_trace(look, skin):
    device = start({"selected": look, "hovered": "lift"}, skin=skin)
    pictures = [device.grab().picture]
    device.hover(device.game.layout.point((0, 0)))
    pictures.append(device.grab().picture)
    click(device, (0, 0))
    pictures.append(device.grab().picture)
    click(device, (0, 0))
    device.hover((0, 0))
    assert len({picture.tobytes() for picture in pictures}) == 3
    assert np.array_equal(device.grab().picture, pictures[0])


@pytest.mark.parametrize("effect", ["line", "fade", "sparks", "slide"])
def test_an_effect_shows_for_its_time(effect):
    devices = [start(matches={"line": 0, effect: seconds}, rules=Rules("left")) for seconds in (0, 1)]
    for device in devices:
        click(device, *ONES)
    for over in (False, True):
        for device in devices:
            device.wait(0.6)
        assert np.array_equal(*(device.grab().picture for device in devices)) == over


def test_a_pulsing_tile_is_never_still():
    device = start(pulsing=1)
    before = device.grab().picture
    device.wait(0.1)
    assert not np.array_equal(before, device.grab().picture)


def test_a_grab_is_cut_to_the_area():
    frame = start().grab(Box(-10, 20, 50, 30))
    assert (frame.box, frame.picture.shape) == (Box(0, 20, 40, 30), (30, 40, 3))


def test_waiting_works_at_a_fixed_rate_until_the_work_is_done():
    device, calls = start(), []
    device.wait(0, lambda: calls.append(1) or True)
    device.wait(0.02, lambda: calls.append(2) or True)
    device.wait(0.02, lambda: calls.append(3) or False)
    assert calls == [1, *[2] * 10, 3]
    assert device.game.time == pytest.approx(0.04)


@pytest.mark.parametrize(
    "name", sorted(PRESETS.keys() - {"obstacles", "dialogs"})
)  # these have tests of their own
def test_a_patient_player_wins_each_preset_by_its_dealt_lines(name):
    settings = replace(PRESETS[name], rows=4, cols=5, pitch=(30, 30), iced=0)
    device = PracticeDevice(settings)
    for level in range(len(settings.all_levels)):
        if device.game.dialog:
            device.click(device.game.layout.dialog_button.center)
        for pair in deal(settings, level)[1]:
            for cell in pair:
                click(device, cell)
                device.wait(0.1)
            device.wait(2)
    assert (device.verdict.won, device.verdict.stray_clicks, device.verdict.late_clicks) == (True, 0, 0)


@pytest.mark.parametrize("seed", range(12))
def test_redrawing_the_changes_gives_the_same_picture_as_drawing_afresh(seed):
    device = PracticeDevice(random_settings(seed))
    for _ in range(20):
        device.game.selected = None
        if move := device.game.table.first_move():
            for cell in (move.a, move.b):
                click(device, cell, hold=0.06)
                device.wait(0.06)
        device.wait(0.35)
        device.hover((-1, -1))
        picture = device.grab().picture
    assert device.verdict.pairs
    assert np.array_equal(picture, Painter(device.game).picture())
