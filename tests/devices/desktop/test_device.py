"""The device against real windows, with a stand-in for the person's hand."""

import contextlib
import re
import threading
import time
from types import SimpleNamespace

import pytest

from bot.devices.desktop.desktop import Desktop
from bot.devices.protocol import BLANK, GameClosed, Stopped, View, Withheld
from bot.errors import BadInput, NoBoard, Unsupported
from bot.pixels import Box
from tests.devices.desktop.game_window import BLUE, GREEN, RED, TITLE, GameWindow
from tests.screen import wait_until

FOREVER = 60  # the person ends such a wait, or the test fails


def colour(device, x, y):
    return device.grab(Box(x, y, 1, 1)).picture[0, 0].tolist()


def try_click(device, point):
    device.grab()
    try:
        device.click(point)
    except Withheld:
        return False
    return True


def soon(action, *arguments):
    timer = threading.Timer(0.1, action, arguments)
    timer.start()
    return timer


@pytest.fixture
def device(desktop):
    device = desktop.view("连连看 sTAND")
    wait_until(lambda: colour(device, 399, 299) == BLUE)
    return device


def in_screen_view(desktop, box):
    left, top = desktop.view().origin
    return box.moved(-left, -top)


def focused(device, board):
    device.focus(board)
    return device


def test_a_window_view_is_exactly_the_client_area(device, game):
    frame = device.grab()
    assert frame.area == frame.box == Box(0, 0, 400, 300)
    assert (frame.picture[:, :200] == RED).all() and (frame.picture[:, 200:] == BLUE).all()
    assert (device.title, device.origin) == (TITLE, game.box()[:2])
    assert device.focus(Box(10, 10, 50, 50)) == View(TITLE, frame.area)
    corner = device.grab(Box(390, -20, 50, 50))
    assert (corner.box, corner.picture.shape) == (Box(390, 0, 10, 30), (30, 10, 3))
    assert device.grab(Box(500, 0, 9, 9)).picture.size == 0


def test_clicks_land_on_their_pixels_and_a_hover_does_not_click(device, game, desktop):
    points = [(20, 20), (379, 279), (201, 37)]
    for point in points:
        device.click(point, hold=0.02)
    device.hover((77, 88))
    wait_until(lambda: len(game.events()) == 6)
    assert game.events() == [(kind, 1, point) for point in points for kind in ("press", "release")]
    assert desktop.machine.user.pointer() == (game.box().left + 77, game.box().top + 88)


def test_no_click_outside_the_area_or_before_a_grab(device, game, desktop):
    for point in [(-1, 5), (400, 5), (5, 300)]:
        with pytest.raises(Withheld, match="outside"):
            device.click(point)
    with pytest.raises(Withheld):
        desktop.view(TITLE).click((5, 5))
    assert game.events() == []


def test_no_click_through_the_games_own_dialog(device, game):
    game.open(".game.dialog", "Stuck", Box(20, 120, 170, 150))
    wait_until(lambda: colour(device, 100, 100) == GREEN)
    with pytest.raises(Withheld, match="covers"):
        device.click((100, 100))
    device.click((350, 250))
    assert wait_until(game.presses) == [(350, 250)]


@pytest.mark.parametrize("box", [Box(150, 220, 400, 300), Box(0, 100, 500, 350)], ids=["moved", "resized"])
def test_a_changed_window_is_followed_after_a_new_look(device, game, desktop, box):
    game.put(box)
    other = desktop.view(TITLE)
    wait_until(lambda: other.grab().area[2:] == box[2:] and other.origin == game.box()[:2])
    with pytest.raises(Withheld, match="moved"):
        device.click((50, 60))
    assert device.grab().area[2:] == box[2:]
    device.click((50, 60))
    assert wait_until(game.presses) == [(50, 60)]


def test_a_closed_window_is_never_shown_as_what_lay_behind_it(device, game, desktop, monkeypatch):
    real_grab = desktop.machine.capture.grab

    def close_then_grab(box):
        game.tcl("destroy .game")
        wait_until(lambda: TITLE not in [window.title for window in desktop.machine.system.windows()])
        return real_grab(box)

    monkeypatch.setattr(desktop.machine.capture, "grab", close_then_grab)
    for call in (device.grab, lambda: device.click((5, 5)), lambda: device.hover((5, 5))):
        with pytest.raises(GameClosed):
            call()


def test_a_minimised_window_is_black_until_a_new_view_restores_it(device, game, desktop):
    game.open(".behind", "Behind", Box(-50, 50, 600, 500))
    game.tcl("wm iconify .game")
    wait_until(lambda: not device.grab().picture.any())
    assert device.grab().area == Box(0, 0, 400, 300)
    with pytest.raises(Withheld, match="minimised"):
        device.click((50, 60))
    desktop.view(TITLE)
    wait_until(lambda: colour(device, 50, 60) == RED)


def test_a_covered_window_is_brought_to_the_front(device, game, desktop):
    game.open(".cover", "Cover", Box(-50, 50, 600, 500))
    wait_until(lambda: colour(device, 50, 60) == list(BLANK))
    desktop.view(TITLE)
    wait_until(lambda: colour(device, 50, 60) == RED)


def test_what_is_off_the_screen_is_black_and_not_clicked(device, game, desktop):
    screen, box = desktop.machine.capture.screen, game.box()
    game.put(Box(screen.right - 300 - box.left, 100, 400, 300))
    wait_until(lambda: colour(device, 250, 50) == BLUE and colour(device, 350, 50) == [0, 0, 0])
    assert device.grab().picture.shape == (300, 400, 3)
    with pytest.raises(Withheld, match="off the screen"):
        device.click((350, 50))


def test_the_focus_on_a_board_is_the_window_under_most_of_it(device, game, desktop):
    game.open(".toast", "Toast", Box(130, 210, 140, 60))
    found = focused(desktop.view(), in_screen_view(desktop, game.box().grown(-20, -20)))
    assert (found.title, found.origin, found.grab().area) == (TITLE, game.box()[:2], Box(0, 0, 400, 300))


def test_a_window_over_most_of_the_board_is_not_the_game_and_goes_behind_it(device, game, desktop):
    game.open(".cover", "Cover", Box(-60, 50, 360, 500))
    wait_until(lambda: colour(device, 50, 60) == list(BLANK))
    assert colour(device, 350, 60) == BLUE
    assert not device.is_visible([(350, 60), (50, 60)]) and device.is_visible([(350, 60)])
    view = focused(desktop.view(), in_screen_view(desktop, game.box().grown(-20, -20)))
    assert view.title == TITLE
    wait_until(lambda: colour(view, 50, 60) == RED and view.is_visible([(50, 60)]))
    assert view.focus(None).title is None and view.grab().area[2:] == desktop.machine.capture.screen[2:]


def test_the_games_own_dialog_is_no_other_window_but_a_minimised_game_is_not_visible(device, game):
    game.open(".game.dialog", "Won", Box(20, 120, 170, 150))
    game.tcl("wm transient .game.dialog .game")
    wait_until(lambda: colour(device, 100, 100) == GREEN and device.is_visible([(100, 100)]))
    game.tcl("destroy .game.dialog; wm iconify .game")
    wait_until(lambda: not device.is_visible([(100, 100)]))


def test_a_small_window_of_the_games_program_is_its_dialog_though_it_names_no_owner(device, game):
    game.open(".message", "Won", Box(20, 120, 170, 150))
    wait_until(lambda: colour(device, 100, 100) == GREEN and device.is_visible([(100, 100)]))


def test_another_programs_window_is_blanked_and_is_no_dialog(device, game):
    with contextlib.closing(GameWindow(game.left + 250)) as other:
        other.tcl("wm title .game Chat")
        other.put(Box(0, 200, 200, 100))
        wait_until(lambda: colour(device, 300, 150) == list(BLANK) and colour(device, 300, 20) == BLUE)
        assert not device.is_visible([(300, 150)])
    wait_until(lambda: colour(device, 300, 150) == BLUE)


def test_no_button_is_pressed_once_the_window_shows_another_page(device, game):
    device.focus(Box(10, 10, 50, 50))
    game.tcl(f"wm title .game {{Level 2 - {TITLE}}}")
    assert not device.grab().is_elsewhere
    game.tcl("wm title .game Inbox")
    wait_until(lambda: device.grab().is_elsewhere)
    with pytest.raises(Withheld, match="another page"):
        device.press((50, 60))
    assert game.presses() == []


def test_play_rests_while_the_person_types(device, hand, news, monkeypatch):
    monkeypatch.setattr("bot.devices.desktop.user_input.TYPING_SECONDS", 0.5)
    device.grab()
    hand.tap("a")
    wait_until(lambda: device.wait(0.01) and any("typing" in each for each in news))
    with pytest.raises(Withheld):  # what was seen before the typing is stale
        device.click((50, 60))
    assert try_click(device, (50, 60))


def test_a_window_that_screenshots_leave_out_is_never_taken_for_the_game(device, game, desktop, monkeypatch):
    monkeypatch.setattr(desktop.machine.system, "is_left_out_of_captures", lambda window: True)
    with pytest.raises(NoBoard, match="hides from screenshots"):
        desktop.view().focus(in_screen_view(desktop, game.box().grown(-20, -20)))


@pytest.mark.parametrize(("program", "keys"), [("firefox", ["subtract"] * 2 + ["add"] * 2), ("kshisen", [])])
def test_only_a_browser_is_zoomed_out_and_it_is_zoomed_back(hand, game, program, keys):
    game.tcl("set keys {}; bind .game <Control-KeyPress> {lappend keys %K}")
    with Desktop() as desktop:
        desktop.machine.system.program = lambda window: program
        device = desktop.view(TITLE)
        assert [device.zoom_out(), device.zoom_out()] == [bool(keys)] * 2
    names = {"kp_subtract": "subtract", "minus": "subtract", "kp_add": "add", "plus": "add"}
    typed = (names.get(key) for key in game.tcl("set keys").lower().split())
    assert list(filter(None, typed)) == keys


def test_a_windows_program_is_known_by_name(game, desktop):
    system = desktop.machine.system
    window = next(each for each in system.windows() if each.title == TITLE)
    assert re.search("python|tk|toplevel", system.program(window), re.IGNORECASE)


def test_a_region_is_tied_to_the_window_under_it(device, game, desktop):
    region = Box(150, 50, 100, 80).moved(*game.box()[:2])
    tied = focused(desktop.view(region=region), Box(10, 10, 60, 60))
    assert (tied.title, tied.origin) == (TITLE, region[:2])
    game.put(Box(90, 250, 400, 300))
    wait_until(lambda: tied.grab() and tied.origin == (game.box().left + 150, game.box().top + 50))
    assert tied.grab().area == Box(0, 0, 100, 80)
    tied.click((5, 6))
    assert wait_until(game.presses) == [(155, 56)]


def test_bad_views_are_refused(desktop):
    screen = desktop.machine.capture.screen
    for region in (screen.moved(1, 0), screen.moved(0, -1), Box(0, 0, 10**12, 10**12)):
        with pytest.raises(BadInput, match="not all on the screen"):
            desktop.view(region=region)
    with pytest.raises(BadInput, match="not both"):
        desktop.view(TITLE, Box(0, 0, 5, 5))
    with pytest.raises(NoBoard, match=TITLE):
        desktop.view("no such game")


def test_our_terminal_is_not_taken_for_the_game(device, game, desktop):
    game.open(".shell", "llk play --window Stand-in", Box(450, 100, 200, 200))
    assert desktop.view("stand-in").title == TITLE
    with pytest.raises(NoBoard, match="terminal"):
        desktop.view().focus(in_screen_view(desktop, game.box(".shell")))


def test_esc_ends_a_wait_and_every_call_after_it(device, hand):
    tap = soon(hand.tap, "Escape")
    calls = [
        lambda: device.wait(FOREVER),
        device.grab,
        lambda: device.click((5, 5)),
        lambda: device.hover((5, 5)),
    ]
    for call in calls:
        with pytest.raises(Stopped, match="Esc"):
            call()
    tap.join()


@pytest.mark.parametrize("how", ["Esc", "corner"])
def test_a_stop_in_the_middle_of_a_hold_releases_the_button(device, game, hand, desktop, how):
    screen = desktop.machine.capture.screen

    def stop():
        wait_until(game.presses)
        hand.tap("Escape") if how == "Esc" else hand.move(screen.right - 2, screen.bottom - 2)

    stopping = soon(stop)
    with pytest.raises(Stopped, match=how):
        device.click((50, 60), hold=FOREVER)
    stopping.join()
    assert not desktop.machine.system.pointer().pressed


def test_the_fail_safe_stops_a_start_with_the_pointer_in_a_corner(device, game, hand, desktop):
    desktop.machine.user.close()  # leave it to pyautogui
    with desktop.machine.user.our_move((0, 0)):
        hand.move(0, 0)
    with pytest.raises(Stopped, match="corner"):
        device.click((50, 60))
    assert game.events() == []


def test_f8_holds_every_call_and_the_clock_until_it_is_pressed_again(device, game, hand, desktop, news):
    before, wall_before = device.grab().time, time.monotonic()
    user = desktop.machine.user
    hand.tap("F8")
    wait_until(lambda: user.time() == user.time() and user.interruptions)
    resume = threading.Timer(0.3, hand.tap, ["F8"])
    resume.start()
    with pytest.raises(Withheld, match="paused"):
        device.click((50, 60))
    assert news == ["Paused. Press F8 to go on, or Esc to stop.", "Going on."]
    assert 0 <= device.grab().time - before <= time.monotonic() - wall_before - 0.25
    resume.join()
    device.click((70, 80))
    assert wait_until(game.presses) == [(70, 80)]


def test_it_yields_to_a_moving_mouse_and_goes_on_looking(device, game, hand, desktop, news, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.devices.desktop.user_input.STILL_SECONDS", FOREVER)
        hand.move(800, 600)
        assert not try_click(device, (50, 60))
        device.hover((50, 60))
        assert desktop.machine.user.pointer() == (800, 600)
        assert colour(device, 50, 60) == RED
    wait_until(lambda: not desktop.machine.user.has_mouse())
    assert len(news) == 1 and "You have the mouse" in news[0]
    hand.move(850, 650)
    wait_until(lambda: not desktop.machine.user.has_mouse())
    with pytest.raises(Withheld, match="had the mouse"):  # the last frame is from before
        device.click((50, 60))
    assert try_click(device, (70, 80))
    assert wait_until(game.presses) == [(70, 80)]


def test_it_yields_while_a_button_is_held(device, game, hand, desktop):
    hand.move(*game.box().center)
    hand.button(down=True)
    device.wait(0.6)
    held = try_click(device, (50, 60))
    hand.button(down=False)
    assert not held
    wait_until(lambda: try_click(device, (70, 80)))
    assert wait_until(game.presses) == [(70, 80)]


def test_a_pointer_that_does_not_obey_is_explained(device, game, monkeypatch):
    monkeypatch.setattr("bot.devices.desktop.clicker.Clicker.move", lambda *_: None)
    with pytest.raises(Unsupported, match="administrator"):
        device.click((50, 60))
    assert game.events() == []


def test_a_game_that_runs_as_administrator_is_read_but_not_clicked(device, game, desktop, monkeypatch):
    monkeypatch.setattr(desktop.machine.system, "outranks_us", lambda _: True)
    elevated = desktop.view(TITLE)
    assert colour(elevated, 50, 60) == RED
    with pytest.raises(Unsupported, match="Run as administrator"):
        elevated.click((50, 60))
    assert game.events() == []


def test_a_wait_works_at_least_once_and_until_the_work_or_the_time_is_over(device):
    steps = []
    device.wait(0, lambda: steps.append("only") or True)
    assert steps == ["only"]
    start = device.grab().time
    device.wait(0.3, lambda: steps.append("more") or len(steps) < 3)
    assert steps == ["only", "more", "more"]
    assert device.grab().time >= start + 0.3


def test_a_frame_tells_where_the_person_clicked_but_not_where_we_did(device, game, hand):
    device.click((20, 20))
    wait_until(lambda: len(game.events()) == 2)
    device.wait(0.1)
    assert device.grab().clicked is None
    hand.click(game.box().left + 300, game.box().top + 40)
    seen = []
    wait_until(lambda: seen.append(device.grab().clicked) or seen[-1])
    assert (seen[-1], device.grab().clicked) == ((300, 40), None)


def test_our_own_window_is_blanked_and_using_it_is_not_taking_the_mouse(device, game, hand, desktop, news):
    user, box = desktop.machine.user, game.box()
    user.controls.own_windows = (Box(box.left + 100, box.top + 100, 40, 40),)
    assert (colour(device, 120, 120), colour(device, 50, 60)) == ([0, 0, 0], RED)
    assert user.controls.game_area == box
    hand.move(box.left + 120, box.top + 120)
    assert not user.has_mouse()
    device.wait(0)  # it rests until the hand is still
    assert try_click(device, (70, 80))
    assert news == []


@pytest.mark.parametrize("during", ["grab", "click"])
def test_a_lock_in_the_middle_of_a_call_is_a_pause(device, game, desktop, news, monkeypatch, during):
    system, capture, locked = desktop.machine.system, desktop.machine.capture, threading.Event()
    monkeypatch.setattr(system, "is_locked", locked.is_set)
    with monkeypatch.context() as patch:

        def lock(*_):
            locked.set()
            if during == "grab":
                raise OSError("Access is denied")

        def unlock():
            wait_until(lambda: news)
            patch.undo()
            locked.clear()

        if during == "grab":
            patch.setattr(capture, "_mss", SimpleNamespace(grab=lock))
        else:
            patch.setattr("bot.devices.desktop.clicker.Clicker.move", lock)
        unlocking = soon(unlock)
        assert try_click(device, (50, 60)) == (during == "grab")
        unlocking.join()
    assert news == ["Paused until the screen is unlocked, or the prompt on it is answered."]
    wait_until(lambda: try_click(device, (70, 80)))
    wait_until(lambda: game.presses()[-1:] == [(70, 80)])
