"""The shape of the player's core, and its one step of belief, checked by hand."""

import ast
import re
import textwrap
from functools import cache
from pathlib import Path

import pytest

import bot
from bot.player.core import causes
from bot.player.core.belief import Belief, Hypothesis, update
from bot.player.rules import LearnedRules
from bot.player.views import first_view
from bot.practice.device import PracticeDevice
from bot.vision.reader import read_board
from bot.vision.reading import Detection
from tests.player.games import small

PACKAGE = Path(bot.__file__).parent
CORE = sorted((PACKAGE / "player" / "core").glob("*.py"))


def nodes(kind):
    return [(path.name, node) for path in CORE for node in ast.walk(parsed(path)) if isinstance(node, kind)]


@cache
def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_a_level_has_one_grab_and_one_endless_loop():
    assert [name for name, node in nodes(ast.Attribute) if node.attr == "grab"] == ["follower.py"]
    assert [name for name, node in nodes(ast.While) if isinstance(node.test, ast.Constant)] == ["level.py"]


def test_the_core_sees_no_pixels():
    modules = {node.module for _, node in nodes(ast.ImportFrom)}
    modules |= {each.name for _, node in nodes(ast.Import) for each in node.names}
    assert {name for name in modules if name.startswith(("bot.vision", "bot.pixels", "cv2"))} == {
        "bot.vision.evidence",
        "bot.vision.reading",
    }
    assert not [name for name, node in nodes(ast.Attribute) if node.attr in ("patch", "patches")]
    # A frame's picture is only ever handed on.
    handed_on = {id(each) for _, call in nodes(ast.Call) for each in call.args}
    assert all(id(node) in handed_on for _, node in nodes(ast.Attribute) if node.attr == "picture")


def test_the_core_keeps_to_its_size():
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in CORE) <= 2000


def test_the_manual_shows_the_loop_as_it_is():
    manual = (PACKAGE.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
    shown = textwrap.dedent(re.search(r"```python\n(while True:.*?)```", manual, re.DOTALL)[1])
    (loop,) = (node for _, node in nodes(ast.While) if isinstance(node.test, ast.Constant))
    assert ast.unparse(ast.parse(shown)) == ast.unparse(loop)
    assert len(shown.splitlines()) <= 20


class Watched:
    """A practice game, seen through the view of its deal."""

    def __init__(self, **changes):
        self.device = PracticeDevice(small(**changes))
        picture = self.device.grab().picture
        self.view = first_view(Detection(picture, read_board(picture)), None, 0.0)
        self.move = self.device.game.table.first_move()

    def seen(self, time, paint=lambda picture: picture):
        self.device.wait(0.5)
        return self.view.sight.see(paint(self.device.grab().picture.copy()), (0, 0), time)

    def belief(self, seen, usual=causes.EARLY):
        rules = LearnedRules.given("none", None)
        return update(
            Belief(self.view.board), [causes.after_move(self.view.board, self.move, rules, usual)], seen, 0
        )


def test_a_pair_in_sight_has_no_rival_though_it_is_due_to_go():
    game = Watched()
    game.device.game.selected = game.device.game.table.tiles[game.move.a]
    assert game.belief(game.seen(1.0), causes.ON_TIME).leads == ()


@pytest.mark.parametrize(("usual", "seconds"), [(causes.ON_TIME, 0), (causes.EARLY, 0.68)])
def test_looks_that_were_never_seen_are_holes_at_once_only_if_the_pair_was_due(usual, seconds):
    game = Watched()
    game.device.game.match(game.move)
    (lead,) = game.belief(game.seen(1.0), usual).leads
    assert lead.hypothesis.board == game.view.board.without(game.move.a, game.move.b)
    assert lead.due == pytest.approx(1.0 + seconds)


def test_a_page_over_the_board_is_no_evidence_that_a_pair_has_gone():
    game = Watched()
    belief = game.belief(game.seen(1.0, lambda picture: picture * 0), causes.ON_TIME)
    assert (belief.leads, belief.is_dimmed, belief.lost_at) == ((), True, 1.0)


def test_a_reshuffle_is_read_off_the_frame_as_the_same_tiles():
    game = Watched()
    game.device.game.strike("reshuffle")
    board, seen = game.view.board, game.seen(1.0)
    start, rules = Hypothesis(board, causes.ON_TIME), LearnedRules.given(None, None)
    (found,) = causes.rearranged([start], causes.as_shown(board, seen), seen, rules)
    assert found.cause is causes.SHUFFLED
    assert sorted(found.board.kinds().values()) == sorted(game.device.game.table.board.kinds().values())
