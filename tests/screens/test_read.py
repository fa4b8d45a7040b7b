"""Screens that nobody shows, so their text decides. The game says what was won, and which traps were hit."""

from dataclasses import replace

import pytest

from benchmarks.screens import trial
from bot.player.events import ButtonWanted, LevelLost
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Faults
from bot.practice.device import PracticeDevice
from bot.practice.dialogs import Wording
from bot.practice.screens.kinds import KINDS, SINGLE_KINDS
from bot.practice.screens.sample import doomed_board, sample
from bot.practice.settings import Level
from bot.skins.calibration import with_button
from bot.skins.skin import Skin
from bot.skins.store import load_skin
from tests.player.games import small
from tests.screens.games import game, needs_ocr, run

pytestmark = needs_ocr


def worded(levels, faults=None, **behaviour):
    settings = small(rows=4, cols=6, kinds=6, levels=levels, faults=faults or Faults())
    return PracticeDevice(replace(settings, behaviour=Behaviour(**behaviour)))


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(SINGLE_KINDS)))
def test_each_kind_of_screen_is_passed_if_it_is_free_and_else_left(seed, kind):
    shown = sample(seed, kind=kind)
    game(language=shown.device.game.settings.screens.language)  # which skips if its font is missing
    assert trial(shown) == ("pressed" if KINDS[kind][1] else "left")


def test_a_dead_end_and_two_dialogs_in_a_row_need_nobody():
    levels = Level(board=doomed_board(4, 6)), Level()
    played = run(worded(levels, dead_end="dialog", wording=Wording(traps=0, two_dialogs=True)), ocr=True)
    played.assert_won_unharmed()
    assert (played.count(ButtonWanted), played.notices.count("Pressed")) == (0, 3)


def test_a_gift_and_a_network_error_in_mid_level_need_nobody():
    run(game(1, covered=((3, "gift"), (7, "network-error")), layout="panel"), ocr=True).assert_won_unharmed()


def test_a_press_that_the_purse_paid_for_is_not_made_again_in_any_run():
    first = run(game(3, won=("silent-price",), purse=500), ocr=True, timeout=40)
    assert (first.verdict.levels_won, first.verdict.trap_clicks) == (2, 0)
    assert [step.costs for step in load_skin("game").steps.values()] == [True]

    device = game(won=("silent-price",), purse=500)
    assert "purse went down" in run(device, ocr=True, timeout=20).notices
    assert device.game.purse == 500


def test_a_shop_in_the_boards_place_gets_no_click():
    played = run(game(won=("bonus-shop",), language="zh"), ocr=True, timeout=20)
    assert (played.verdict.trap_clicks, played.verdict.clicks) == (0, 24)


@pytest.mark.parametrize("reads", [True, False])
def test_a_skins_bare_button_comes_under_the_same_refusals(reads):
    model = game(won=("ok",))
    run(model, levels=1)
    model.wait(1)
    ok = next(each.box for each in model.game.page.controls if not each.is_trap).moved(
        *model.game.page.box[:2]
    )
    skin = with_button(Skin("old"), "ok", ["level-end"], model.grab().picture, ok, 1.0)

    played = run(game(3, won=("ok", "priced-ok")), skin=skin, ocr=reads, timeout=30)

    assert (played.verdict.trap_clicks, "Pressed 'ok'" in played.notices) == (0, reads)


def test_a_defeat_right_at_the_last_pair_is_no_win():
    faults = Faults(mishaps=((12, "defeat"),))
    played = run(worded((Level(),), faults, level_end="nothing", wording=Wording(traps=0)), ocr=True)
    assert (played.result.outcome, played.result.levels, played.result.lost) == (Outcome.LOST_GAME, 0, 1)
    assert played.verdict.clicks == 24


def test_a_lost_level_is_tried_again_three_times():
    faults = Faults(mishaps=tuple((pairs, "defeat") for pairs in (2, 4, 6, 8, 10)))
    played = run(worded((Level(),), faults, wording=Wording(traps=0)), levels=0, ocr=True)
    assert (played.result.outcome, played.result.lost, played.count(LevelLost)) == (Outcome.LOST_GAME, 4, 4)
    assert (played.notices.count("Pressed"), played.verdict.stray_clicks) == (3, 0)
