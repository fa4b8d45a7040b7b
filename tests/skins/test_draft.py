from dataclasses import replace

import pytest

from bot.errors import BadInput
from bot.matcher.board import EMPTY, WALL
from bot.pixels import Box
from bot.skins.calibration import calibrated
from bot.skins.draft import Draft, History
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from tests.skins.games import same_board, scenery, shot, skin_of


@pytest.fixture(scope="module")
def draft():
    return Draft.open(shot().picture, skin_of())


def read_back(draft):
    return read_with_skin(draft.picture, draft.finished()).board


def test_odd_kinds_come_first(draft):
    cell = draft.board.kinds()[9][0]
    assert not draft.unpaired
    assert [(pile.kind, pile.odd) for pile in draft.split([cell]).piles()[:3]] == [
        (9, True),
        (13, True),
        (1, False),
    ]


def test_merged_kinds_stay_merged_in_other_deals(draft):
    kinds = draft.board.kinds()
    merged = draft.merged([kinds[2][0], kinds[5][0]])
    assert sorted(merged.board.kinds()[2]) == sorted(kinds[2] + kinds[5])
    assert read_back(merged) == merged.board
    later = calibrated(merged.finished(), [shot(seed=6)])
    assert len(read_with_skin(shot(seed=8).picture, later).board.kinds()) == 11


def test_a_merge_that_was_saved_can_be_split_again(draft):
    kinds = draft.board.kinds()
    reopened = Draft.open(draft.picture, draft.merged([kinds[2][0], kinds[5][0]]).finished())
    split = reopened.split(kinds[5])
    assert read_back(split) == split.board


def test_one_wall_stands_for_all_that_look_like_it(draft):
    cells = draft.board.kinds()[4]
    walled = draft.walled(cells[:1])
    assert {walled.board[cell] for cell in cells} == {WALL}
    assert read_back(walled) == walled.board
    assert len(walled.finished().walls) == 1


def test_cells_marked_empty_are_read_as_empty(draft):
    emptied = draft.marked(draft.board.kinds()[4], EMPTY)
    assert read_back(emptied) == emptied.board


def test_a_set_makes_unlike_tiles_pair_and_can_be_taken_apart(draft):
    kinds = draft.board.kinds()
    odd = draft.marked([kinds[1][0], kinds[2][0]], EMPTY)
    grouped = odd.grouped([kinds[1][1], kinds[2][1]])
    assert (len(odd.unpaired), len(grouped.unpaired), grouped.skin.groups) == (6, 0, ({1, 2},))
    assert grouped.grouped([kinds[1][1], kinds[2][1]]).skin.groups == ()


def test_a_grid_drawn_roughly_takes_the_exact_pitch():
    truth = shot(cleared=0.2)
    draft = Draft(truth.picture, Skin("game")).regridded(truth.reading.grid.box.grown(3, -2), 6, 8)
    assert draft.grid.pitch == pytest.approx((44, 44), abs=0.15)
    assert same_board(read_with_skin(truth.picture, draft.finished()), truth.reading)


def test_a_skin_made_on_a_wrong_grid_is_replaced():
    truth = shot()
    wrong = Draft(truth.picture, Skin("game")).regridded(truth.reading.grid.box, 3, 8).split([(0, 0), (1, 1)])
    right = Draft.open(truth.picture, wrong.finished()).regridded(truth.reading.grid.box, 6, 8)
    assert len(right.finished().art.kinds) == 12
    assert same_board(read_with_skin(truth.picture, right.finished()), truth.reading)


def test_a_grid_that_is_wrong_only_for_a_while_costs_the_skin_nothing(draft):
    draft = replace(draft, skin=replace(draft.skin, groups=(frozenset({1, 2}),)))
    astray = draft.regridded(draft.grid.box, 5, 7)
    back = astray.regridded(draft.grid.box, 6, 8)
    assert astray.forgotten
    assert (back.board, back.skin.groups, back.forgotten) == (draft.board, ({1, 2},), None)


@pytest.mark.parametrize(
    ("box", "rows"), [(Box(0, 0, 9000, 300), 6), (Box(0, 0, 20, 20), 6), (Box(0, 0, 300, 300), 0)]
)
def test_an_impossible_grid_is_refused(draft, box, rows):
    with pytest.raises(BadInput):
        draft.regridded(box, rows, 12)


def test_buttons_can_be_boxed_where_there_is_no_board():
    draft = Draft.open(scenery(), skin_of())
    boxed = draft.with_button(Box(10, 10, 80, 30), "dialog").with_button(Box(90, 60, 80, 30), "dialog")
    assert draft.grid is None
    assert boxed.finished().buttons == {"ok": ("dialog",), "ok-2": ("dialog",)}
    assert list(boxed.without_button("ok").skin.art.buttons) == ["ok-2"]
    assert len(boxed.finished().art.kinds) == 12


def test_undo_and_redo(draft):
    history, second = History(draft), draft.split([(0, 0)])
    history.add(second)
    history.undo()
    history.undo()
    assert (history.draft, history.can_undo) == (draft, False)
    history.redo()
    assert history.draft is second
    history.undo()
    history.add(draft.split([(1, 1)]))
    assert not history.can_redo
