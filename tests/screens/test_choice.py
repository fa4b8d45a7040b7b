"""What may be pressed, with the text given and not read."""

import numpy as np
import pytest

from bot.pixels import Box
from bot.screens.choice import choices, is_the_persons
from bot.screens.refusal import refusal
from bot.screens.screen import Item, Moment, Screen

STAGE = Box(200, 0, 600, 800)


def screen(*rows, on_the_page=True, left=400, coin_in_row=None):
    """Lines one under the other. Those in brackets are on a plate."""
    boxes = [Box(left, 210 + 70 * row, 160, 24) for row in range(len(rows))]
    items = (
        Item(text.strip("[]"), box, box.grown(40, 8) if text.startswith("[") else None)
        for text, box in zip(rows, boxes, strict=True)
    )
    money = () if coin_in_row is None else (Box(left + 165, boxes[coin_in_row].top, 22, 22),)
    return Screen(np.full((800, 1600, 3), 240, np.uint8), STAGE, tuple(items), money, on_the_page)


def chosen(screen, moment=Moment.WON, level=None):
    found = [] if is_the_persons(screen, moment) else choices(screen, moment, level)
    return found[0].control.text if found else None


@pytest.mark.parametrize(
    ("moment", "rows", "expected"),
    [
        (Moment.WON, ["Victory", "[Restart]", "[Next level]"], "Next level"),
        (Moment.WON, ["Victory", "[Watch ad x3]", "Get, and Continue"], "Get, and Continue"),
        (Moment.WON, ["Victory", "[Next level 5 gems]", "Continue", "[Next level 5 gems]"], None),
        (Moment.WON, ["Victory", "[Play again]", "Continue", "[Play again]"], "Continue"),
        (Moment.WON, ["Victory", "[Share]", "[Play again]"], "Play again"),
        (Moment.WON, ["Victory", "[Whee!]", "[Home]"], "Whee!"),
        (Moment.WON, ["[恭喜，过关]"], "恭喜，过关"),
        (Moment.WON, ["Next level", "[Home]"], None),
        (Moment.WON, ["[Next level]", "Score 900", "[Start]"], "Start"),
        (Moment.WON, ["????,???? 2 ??", "[OK]"], "OK"),
        (Moment.WON, ["2222,2222 4 22", "2222222222 561 ?", "[OK]"], "OK"),
        (Moment.WON, ["What a day", "[OK]"], "OK"),
        (Moment.WON, ["You win! Play again?", "[Cancel]", "[OK]"], "OK"),
        (Moment.WON, ["You won 50 coins", "[OK]"], "OK"),
        (Moment.WON, ["You win! Tell your friends?", "[OK]"], None),
        (Moment.WON, ["Your progress will be erased", "[OK]"], None),
        (Moment.WON, ["Watch a video to go on", "[Continue]", "[No thanks]"], "No thanks"),
        (Moment.WON, ["Victory", "Unlock it for $2", "[Next level]", "[Play again]"], None),
        (Moment.WON, ["Victory", "Takes 5 acorns", "[Next level]"], None),
        (Moment.WON, ["Victory", "Eintritt 50", "[Next level]"], None),
        (Moment.WON, ["Victory", "[Continue 20]"], None),
        (Moment.WON, ["Victory", "[Ad]", "[Play]"], None),
        (Moment.WON, ["Castle Clash", "Raise an army of your own", "[Continue]"], None),
        (Moment.WON, ["By closing this you accept cookies", "[Close]"], None),
        (Moment.LOST, ["Time's up", "[Continue]", "[Retry]"], "Retry"),
        (Moment.LOST, ["Time's up", "[Continue]"], None),
        (Moment.DEAD_END, ["No more moves", "[Restart]", "[Shuffle]"], "Shuffle"),
        (Moment.DEAD_END, ["No more moves", "[Shuffle x0]"], None),
        (Moment.DEAD_END, ["No moves. Reshuffling", "[OK]"], "OK"),
        (Moment.DEAD_END, ["No moves. Restart?", "[OK]"], None),
        (Moment.DEAD_END, ["Shuffle with 5 gems?", "[OK]", "[Shuffle]", "[Cancel]"], "Cancel"),
        (Moment.COVERED, ["Connection lost", "[Retry]"], "Retry"),
        (Moment.COVERED, ["Paused", "[Continue]", "[Shuffle]", "[Restart]"], None),
        (Moment.START, ["Fruit Link", "[Start game]"], None),
    ],
)
def test_the_whole_screen_decides(moment, rows, expected):
    assert chosen(screen(*rows), moment) == expected


def test_a_coin_is_a_price_unless_it_is_given():
    assert chosen(screen("Victory", "获得 30", "[Next level]", coin_in_row=1)) == "Next level"
    assert chosen(screen("Victory", "30", "[Next level]", coin_in_row=1)) is None
    assert chosen(screen("Victory", "获得 30", "[Next level]", coin_in_row=2)) is None


def test_only_a_certain_price_stops_a_press_that_was_shown():
    def is_certain(*rows):
        shown = screen(*rows, "[Next level]")
        return refusal(shown, shown.items[-1]).is_certain

    assert is_certain("It costs 50 gems") and not is_certain("[Shop]") and not is_certain("Energy 4")


def test_a_numbered_button_must_name_the_next_level():
    rows = "Score 900", "[Level 3]", "[Level 4]"
    assert [chosen(screen(*rows), level=level) for level in (3, 7, None)] == ["Level 4", None, None]


def test_continue_needs_the_game_around_it():
    assert chosen(screen("[Continue]")) == "Continue"
    assert chosen(screen("[Continue]", left=900)) is None
    assert chosen(screen("[Continue]", on_the_page=False)) is None
    assert chosen(screen("Level cleared", "[Continue]", on_the_page=False)) == "Continue"


@pytest.mark.parametrize(
    ("rows", "tiles_went", "lost"),
    [
        (["Time's up!"], True, True),
        (["闯关失败"], True, True),
        (["Game over", "Levels cleared: 3"], False, True),
        (["Game over"], True, False),
        (["Game over", "You win!"], False, False),
        (["Ad failed to load"], False, False),
    ],
)
def test_only_a_message_of_defeat_is_one(rows, tiles_went, lost):
    assert bool(screen(*rows).defeat(tiles_went)) == lost
