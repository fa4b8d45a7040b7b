import subprocess
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from bot.errors import BadInput
from bot.matcher.board import EMPTY, MAX_SIDE, UNKNOWN, WALL, Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Plan, Search, dive
from bot.matcher.search.batch import Batches
from bot.matcher.search.beam import Beams
from bot.matcher.search.dive import Dives
from bot.matcher.search.layout import Layout
from bot.matcher.search.position import Position
from bot.matcher.search.progress import Progress
from bot.matcher.shift import SHIFTS
from tests.matcher.oracle import any_rules, boards, deal, drawn, fewest_left, play


def check_move_generators(board, rules, moves):
    """Along a random line, both fast generators must find just the moves of the plain rule."""
    layout, random = Layout.of(board, rules), Random(0)
    position, batches = Position.first(layout), Batches(layout)
    batch = batches.start
    for _ in range(moves):
        pairs = [pair for tiles in position.families for pair in position.links(tiles)]
        found = {frozenset(position.move(pair).path[i] for i in (0, -1)) for pair in pairs}
        assert found == {frozenset((move.a, move.b)) for move in rules.moves(board)}
        assert {batches.pairs[at] for at in np.flatnonzero(batches.survey(batch).legal)} == set(pairs)
        if not pairs:
            break
        pair = random.choice(pairs)
        board = play(board, rules, [position.move(pair)])
        position, batch = position.after(pair), batches.after(batch, np.array([batches.pairs.index(pair)]))


@settings(max_examples=200)
@given(boards(), any_rules)
def test_the_fast_moves_are_those_of_the_plain_rule(board, rules):
    check_move_generators(board, rules, moves=8)


@pytest.mark.parametrize(("rows", "cols"), [(9, 18), (9, 19), (16, 30), (2, 57), (57, 2)])
def test_the_fast_moves_hold_up_to_the_last_bit_of_a_word(rows, cols):
    check_move_generators(deal(rows, cols, 1, extra=[EMPTY] * 20), Rules("gather-xy"), moves=3)


def tight_deals(shift):
    """Small deals in which the order of moves matters. Some have odd counts."""
    for seed in range(6):
        extra = [WALL, EMPTY, UNKNOWN][: seed % 4]
        yield deal(4, 4, seed, (4, 4, 6)[seed % 3], extra), Rules(shift, Border(seed % 2 * seed))


@pytest.mark.parametrize("shift", SHIFTS)
def test_each_way_of_searching_ends_with_the_best_line(shift, monkeypatch):
    monkeypatch.setattr(dive, "PATIENCE", 2)  # so that what is remembered across restarts is tried too
    for board, rules in tight_deals(shift):
        fewest, layout = fewest_left(board, rules), Layout.of(board, rules)
        for way in (Dives,) if shift.endswith("-xy") else (Dives, Beams):
            progress = Progress()
            list(way(layout, progress, 0).work())
            assert board.tile_count - 2 * len(progress.line) == fewest
        plan = Search(board, rules).run()
        assert play(board, rules, plan.moves).tile_count == plan.tiles_left == fewest


def test_a_beam_proves_nothing_where_the_order_of_moves_changes_the_position():
    def proves(shift):
        work = Beams(
            Layout.of(drawn("1 2 3 3 / 2 1 4 4 / 5 6 7 8 / 6 5 8 7"), Rules(shift)), Progress(), 0
        ).work()
        with pytest.raises(StopIteration) as end:
            while True:
                next(work)
        return end.value.value

    assert proves("split-x")
    assert not proves("split-xy")


@pytest.mark.parametrize(
    ("picture", "status", "left"),
    [
        ("1 2 2 1", "solved", 0),
        (". #", "solved", 0),
        ("1 1 ?", "solved", 0),
        ("1 2 / 2 1", "unsolvable", 4),
        ("1 1 1", "unsolvable", 1),
        ("1 1 1 ?", "unknown", 1),
        ("1 ? / ? 1", "unknown", 2),
    ],
)
def test_the_status_claims_no_more_than_is_proved(picture, status, left):
    search = Search(drawn(picture), Rules())
    plan = search.run()
    assert (plan.status, plan.tiles_left, search.done, search.step()) == (status, left, True, False)


def test_a_search_that_was_cut_short_claims_nothing():
    search = Search(deal(9, 16, 0), Rules("left"))
    assert search.best() == Plan("unknown", (), 144)
    plan = search.run(steps=1)
    assert plan.status == "unknown"
    assert plan.moves
    assert not search.done


def test_it_stops_once_only_the_odd_tiles_are_left():
    search = Search(deal(8, 12, 0, copies=8, extra=[UNKNOWN]), Rules("down"))
    assert search.run(steps=50).tiles_left == 1
    assert search.done


def test_groups_match_each_other():
    assert Search(drawn("1 3 3 2"), Rules(groups=(frozenset({1, 2}),))).run().status == "solved"


def test_the_answer_depends_on_the_seed_and_the_steps_alone():
    board, rules = deal(9, 16, 2), Rules("left")
    watched, left = Search(board, rules, 5), []
    for _ in range(120):
        watched.step()
        left.append(watched.best().tiles_left)
    alone = Search(board, rules, 5)
    assert alone.run(steps=120) == watched.best()
    assert alone.positions == watched.positions
    assert left == sorted(left, reverse=True)
    assert play(board, rules, watched.best().moves).tile_count == left[-1] < left[0]
    assert Search(board, rules, 6).run(steps=3) != Search(board, rules, 5).run(steps=3)


@pytest.mark.parametrize("shift", ["none", "down", "split-y"])
def test_most_classic_deals_are_won(shift):
    plans = [Search(deal(8, 18, seed), Rules(shift)).run(steps=300) for seed in range(10)]
    assert sum(plan.status == "solved" for plan in plans) >= 8


def test_a_board_of_ten_times_the_usual_size_is_won():
    assert Search(deal(30, 48, 0, copies=40), Rules("down")).run(steps=2000).status == "solved"


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(BadInput, match="over the limit"):
        Search(Board.of([[1] * (MAX_SIDE + 1)]), Rules())


def test_an_easy_board_does_not_load_numpy(tmp_path):
    (tmp_path / "board.txt").write_text("1 2 2 1", encoding="utf-8")
    code = "import sys, bot.cli.main as m; sys.exit(m.run(['solve', sys.argv[1]]) or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "board.txt"], check=False).returncode == 0
