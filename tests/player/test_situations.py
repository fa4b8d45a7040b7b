"""Faults that come together, each in a game that is made to have them."""

from dataclasses import replace

import pytest

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.result import Outcome
from bot.practice.art.mahjong import face
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from tests.player.games import played, small

BLANK = next(kind for kind in range(1, 49) if not face(kind - 1).any())  # of the ivory tiles
# The blanks cannot be linked until most other tiles have gone.
BLANKS_LAST = Board.of(
    [[1, 1, 2, 2, 3, 3], [4, BLANK, 5, 5, 6, 4], [7, 6, 8, 8, BLANK, 7], [2, 2, 1, 3, 3, 1]]
)
SLIDING_LATE = Matches(line=0.2, shift_delay=0.2)
SLOW = Matches(line=0.7, fade=0.7, lock=0.8, shift_delay=0.7)
MASKED = Matches(line=0.5, linger=0.5, masks=True)
TAKES_PAIRS = Matches(line=0.34, fade=0.34, lock=0.34, bonus_every=10)
GROWING = Behaviour(Clicks("grow"), Matches(line=0, linger=0.3, cancels=True))


def game(*mishaps, matches=None, clicks=None, faults=None, **settings):
    """A small game has 24 pairs, 22 with four walls, and 12 with blanks."""
    behaviour = Behaviour(clicks or Clicks(), matches or Matches())
    return small(**{"behaviour": behaviour, "faults": Faults(mishaps=mishaps, **faults or {})} | settings)


def with_blanks(*mishaps, **settings):
    return game(*mishaps, skin="ivory", board=BLANKS_LAST, rules=Rules(border=Border.NONE), **settings)


FIGURES, STALE = {"figures": True}, {"stale_selection": True}
SITUATIONS = {
    # The board moves.
    "the board moves as the last pair but one goes": game((23, "move")),
    "the board moves as the first pair goes": game((1, "move"), (4, "reshuffle"), matches=SLOW),
    "the board is resized as the first pair goes under a wash": game((1, "resize"), faults={"wash": 0.8}),
    "the board shrinks inside its window": game((4, "resize"), background="plain", matches=SLIDING_LATE),
    "the board moves as it dims": game((12, "move"), (12, "dim"), skin="critters", rules=Rules("split-xy")),
    "eight tiles are reshuffled and resized at once": game((20, "reshuffle"), (20, "resize")),
    "four tiles move as the game takes a pair": game(
        (21, "free-pair"), (22, "move"),
        skin="critters", background="dusk", rules=Rules("gather-xy"), matches=SLIDING_LATE,
    ),
    "thin icons move by part of a pixel": game((6, "move"), skin="ivory", pitch=(37.3, 41.9)),
    "the board moves while a pair is hidden by its link": game(
        (1, "move"), matches=MASKED, faults={"display_lag": 0.03}
    ),
    "iced tiles are left as the board moves": game((18, "move"), iced=4),
    # Blanks.
    "blanks are left as the board is resized": with_blanks((8, "resize"), clicks=Clicks("tint")),
    "blanks on a pale ground move": with_blanks((5, "move"), background="paper"),
    "blanks on a pale ground leave holes of their own colour": with_blanks(background="paper"),
    "blanks come under a tint": with_blanks((5, "tint"), matches=SLOW),
    "blanks are resized and dimmed": with_blanks((3, "resize"), (6, "dim")),
    "blanks move after an opening wash": with_blanks((5, "move"), faults={"wash": 2.8}),
    "blanks are hidden by their link": with_blanks(matches=MASKED, clicks=Clicks("backing")),
    # A line of figures over three tiles.
    "figures lie over a board that is resized": game((14, "resize"), walls=4, faults=FIGURES),
    "figures lie over tiles that slide and are reshuffled": game(
        (4, "reshuffle"), rules=Rules("gather-xy"), faults=FIGURES
    ),
    "figures lie over bare sprites": game(skin="critters", faults=FIGURES),
    "figures outlast the tiles under them, among sparks": game(
        matches=Matches(line=1, sparks=1.9), faults=FIGURES
    ),
    # The game takes pairs itself.
    "the game takes the last pair itself, among walls": game(walls=4, matches=TAKES_PAIRS),
    "the game takes the last pair under a tint": game((14, "tint"), walls=4, matches=TAKES_PAIRS),
    "the game takes a pair and then moves": game((10, "free-pair"), (14, "move"), walls=4),
    "the game takes a pair that its link hides": game((5, "free-pair"), walls=4, matches=MASKED),
    # Walls.
    "walls are left on a board that shows no win": game(walls=4, behaviour=Behaviour(level_end="nothing")),
    "the field is wider than its tiles, which then seem to hang": game(
        shape="diamond", cleared=0.3, rules=Rules("gather-x"), matches=SLIDING_LATE
    ),
    # The start.
    "the first rows of a slow deal pair up": game(skin="ivory", faults={"dealing": 0.4}),
    "a tile is selected, and a wrong pair locks the game": game(
        clicks=Clicks(hovered="lift", on_release=True, again="wrong", wrong_lock=1), faults=STALE
    ),
    "a tile is selected under a countdown": game(faults={**STALE, "countdown": 1.7}),
    "a tile is selected under an opening wash": game(skin="critters", faults={**STALE, "wash": 2.5}),
    "the selected tile is drawn larger, as if it were another": game(behaviour=GROWING, faults=STALE),
}  # fmt: skip


@pytest.mark.parametrize("situation", SITUATIONS)
def test_it_is_won_and_said_to_be_with_no_stray_click(situation):
    run = played(SITUATIONS[situation])
    assert (run.verdict.won, run.result.outcome) == (True, Outcome.CLEARED), run.result.reason
    assert (run.verdict.late_clicks, run.verdict.stray_clicks) == (0, run.verdict.wall_clicks)
    assert run.verdict.wall_clicks <= 4


@pytest.mark.parametrize("delay", [0.05, 0.3])
@pytest.mark.parametrize("mishap", ["reshuffle", "toast", "move", "window"])
def test_a_mishap_in_mid_move_behind_a_lagging_display_is_survived(mishap, delay):
    settings = game((6, mishap), matches=Matches(linger=0.3, lock=0.3))
    run = played(replace(settings, faults=replace(settings.faults, mishap_delay=delay, display_lag=0.06)))
    assert (run.verdict.won, run.result.outcome) == (True, Outcome.CLEARED), run.result.reason
    assert run.verdict.stray_clicks == run.verdict.blind_clicks
