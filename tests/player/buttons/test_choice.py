"""What may be pressed, with the text given and not read."""

import cv2
import numpy as np
import pytest

from bot.pixels import Box
from bot.player.buttons.choice import Moment, candidates, is_safe
from bot.player.buttons.screen import Label, Screen
from bot.practice.art import lettering
from bot.practice.dialogs import LOOKS, Control, Page, Wording
from bot.vision.controls import control_at, plate_around
from bot.vision.icons import shows_paid_icon

BOARD = Box(300, 200, 400, 300)


def screen(*dialog, page=(), dimmed=False, left=400):
    """Lines one under the other. Those in brackets are on a plate. The page's were there at the deal."""
    deal = np.full((800, 1600, 3), 240, np.uint8)

    def draw(picture, text, box):
        if text.startswith("["):
            box.grown(30, 8).cut(picture)[:] = (200, 120, 40)
        cv2.putText(picture, "label here", (box.left + 30, box.bottom - 4), 0, 0.7, (0, 0, 0), 2)
        return text.strip("[]"), box

    lines = [draw(deal, text, Box(400, 560 + 60 * row, 160, 24)) for row, text in enumerate(page)]
    picture = deal // 2 if dimmed else deal.copy()
    lines += [draw(picture, text, Box(left, 210 + 70 * row, 160, 24)) for row, text in enumerate(dialog)]
    return Screen(picture, BOARD, tuple(Label(text, box, picture, deal) for text, box in lines))


def chosen(screen, moment, page_too=True):
    safe = (each.text for each in candidates(screen, moment, page_too) if is_safe(each, screen, lambda _: []))
    return next(safe, None)


@pytest.mark.parametrize(
    ("moment", "dialog", "expected"),
    [
        (Moment.WON, ["Victory", "[Restart]", "[Next level]"], "Next level"),
        (Moment.WON, ["Victory", "[Watch ad x3]", "Get, and Continue"], "Get, and Continue"),
        (Moment.WON, ["Victory", "[Share]", "[Play again]"], "Play again"),
        (Moment.WON, ["You win! Play again?", "[Cancel]", "[OK]"], "OK"),
        (Moment.WON, ["You won 50 coins", "[OK]"], "OK"),
        (Moment.WON, ["You win! Share it?", "[OK]"], None),
        (Moment.WON, ["You win! Allow notifications?", "[OK]"], None),
        (Moment.WON, ["Something else", "[OK]"], None),
        (Moment.WON, ["Watch a video to go on", "[Continue]", "[No thanks]"], "No thanks"),
        (Moment.WON, ["Unlock it for $2", "[Next level]"], None),
        (Moment.LOST, ["Time's up", "[Continue]", "[Retry]"], "Retry"),
        (Moment.LOST, ["Time's up", "[Continue]"], None),
        (Moment.DEAD_END, ["No more moves", "[Restart]", "[Shuffle]"], "Shuffle"),
        (Moment.DEAD_END, ["No more moves", "[Restart]"], None),
        (Moment.DEAD_END, ["No moves. Reshuffling", "[OK]"], "OK"),
        (Moment.DEAD_END, ["No moves. Restart?", "[OK]"], None),
        (Moment.DEAD_END, ["Shuffle with 5 gems?", "[OK]", "[Shuffle]"], None),
        (Moment.COVERED, ["Paused", "[Continue]", "[Shuffle]", "[Restart]"], None),
    ],
)
def test_each_moment_has_its_own_buttons(moment, dialog, expected):
    assert chosen(screen(*dialog), moment) == expected


def test_the_pages_own_buttons_come_last_and_only_when_they_can_be_used():
    page = ["[New game]", "[Shuffle]"]
    assert chosen(screen(page=page), Moment.WON) == "New game"
    assert chosen(screen(page=page), Moment.DEAD_END) == "Shuffle"
    assert (
        chosen(screen("Victory", "[Play again]", page=["[Next level]"], dimmed=True), Moment.WON)
        == "Play again"
    )
    assert chosen(screen(page=page), Moment.WON, page_too=False) is None
    assert chosen(screen(page=page), Moment.COVERED) is None
    assert chosen(screen(page=page, dimmed=True), Moment.WON) is None


def test_an_advert_beside_the_game_is_left_alone():
    assert chosen(screen("[Continue]"), Moment.WON) == "Continue"
    assert chosen(screen("[Continue]", left=800), Moment.WON) is None
    assert chosen(screen("[Next level]", left=1300), Moment.WON) is None


@pytest.mark.parametrize(
    ("shown", "tiles_went", "lost"),
    [
        (screen("Time's up!"), True, True),
        (screen("闯关失败"), True, True),
        (screen("Game over", "Levels cleared: 3"), False, True),
        (screen("Game over"), True, False),
        (screen("Game over", "You win!"), False, False),
        (screen("Ad failed to load"), False, False),
        (screen(page=["You lose when time is up"]), False, False),
    ],
)
def test_only_a_new_message_of_defeat_is_one(shown, tiles_went, lost):
    assert bool(shown.defeat(tiles_went)) == lost


def drawn(look, **marks):
    control = Control("Continue", False, box=Box(40, 76, 300, 40), **marks)
    return lettering.page(Page(Box(0, 0, 380, 140), Wording(look=look), "", "", (control,)))[..., :3].copy()


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("icon", [None, "arrow", "video", "framed", "camera", "coin", "gem"])
def test_an_icon_for_a_video_or_a_price_is_told_from_an_arrow(look, icon):
    picture, label = drawn(look, icon=icon), Box(128, 84, 124, 24)
    assert shows_paid_icon(picture, plate_around(picture, label), label) == (icon not in (None, "arrow"))


def test_a_click_is_traced_to_its_plate_or_its_link_and_bare_places_to_nothing():
    plate = control_at(np.pad(drawn("paper"), ((300, 300), (300, 300), (0, 0)), "edge"), (400, 396))
    assert np.allclose(plate, (340, 376, 300, 40), atol=4)
    link = control_at(drawn("paper", is_link=True), (190, 96))
    assert link.contains((190, 96)) and 50 < link.width < 130 and link.height < 35
    assert control_at(drawn("paper"), (190, 30)) is None
