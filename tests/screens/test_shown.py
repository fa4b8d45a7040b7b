"""Routes that the person shows. No text is read here, as without the ocr extra."""

from dataclasses import replace

import pytest

from bot.errors import Unsupported
from bot.player.events import ButtonWanted, StepsLearnt
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from bot.practice.screens.sample import doomed_board
from bot.practice.settings import Level
from bot.replay.format.reader import open_recording
from bot.replay.rerun import replay_recording
from bot.skins.manage import forget_step
from bot.skins.store import list_skins, load_skin
from bot.vision import ocr
from tests.player.games import small
from tests.screens.games import Desk, game, run

BUTTONS = load_skin("practice-candy").without_tiles()


def wordless(levels=2, board=None, **behaviour):
    settings = small(rows=4, cols=6, kinds=6, levels=(Level(board=board),) * levels)
    return PracticeDevice(replace(settings, behaviour=Behaviour(**behaviour)))


def own_skins():
    return [stored.name for stored in list_skins() if not stored.shipped]


@pytest.mark.parametrize(
    ("kind", "look", "steps"),
    [
        ("ok", "paper", 1),
        ("numbered", "night", 1),
        ("garbled", "system", 1),
        ("icons", "wood", 2),
        ("level-picker", "jade", 1),
    ],
)
def test_a_route_that_was_shown_once_carries_the_later_levels(kind, look, steps):
    played = run(game(3, won=(kind,), look=look), person=1)
    played.assert_won_unharmed()
    assert (played.count(ButtonWanted), len(load_skin("game").steps)) == (1, steps)


def test_a_later_run_needs_nobody_even_if_it_starts_on_the_screen(tmp_path, llk_home):
    first = run(wordless(), person=1, folder=tmp_path / "rec")
    assert str(llk_home / "templates" / "game") in first.notices
    assert replay_recording(open_recording(tmp_path / "rec"), decisions=True).differences == ()

    device = wordless()
    assert run(device, levels=1).verdict.clicks == 24  # nothing is pressed after the last level asked for
    second = run(device, levels=1)
    assert (second.verdict.levels_won, second.count(ButtonWanted), second.verdict.stray_clicks) == (2, 0, 0)


def test_a_start_menu_can_be_shown():
    run(game(1, start="start-menu"), person=1).assert_won_unharmed()
    second = run(game(1, start="start-menu"))
    second.assert_won_unharmed()
    assert second.count(ButtonWanted) == 0


def test_a_shuffle_on_the_page_can_be_shown():
    first, second = (run(wordless(1, doomed_board(4, 6), dead_end="button"), person) for person in (1, 0))
    assert first.verdict.won and [step.moment for step in load_skin("game").steps.values()] == ["dead-end"]
    assert (second.verdict.won, second.verdict.reshuffles, second.count(ButtonWanted)) == (True, 1, 0)


@pytest.mark.parametrize("second", ["priced-ok", "offer"])
def test_a_shown_ok_is_not_pressed_under_other_words(second):
    played = run(game(3, won=("ok", second)), person=1, timeout=40)
    assert (played.verdict.levels_won, played.verdict.trap_clicks, played.count(ButtonWanted)) == (2, 0, 2)


def test_steps_stay_with_their_game_where_two_share_a_title():
    run(game(won=("ok",)), person=1).assert_won_unharmed()
    other = run(game(won=("ok",), skin="ivory"), person=1)
    assert other.count(ButtonWanted) == 1 and own_skins() == ["game-2", "game"]
    assert run(game(won=("ok",), skin="ivory")).count(ButtonWanted) == 0


def test_a_forgotten_step_is_asked_for_again():
    run(wordless(), person=1)
    assert forget_step("game", load_skin("game").steps[1]).steps == {}
    assert run(wordless(), person=1).count(ButtonWanted) == 1


def test_a_click_that_no_board_follows_is_not_learnt():
    class Clumsy(Desk):
        def point(self):
            return (
                None
                if self.pressed
                else (self.game.layout.dialog.center[0], self.game.layout.dialog.top + 58)
            )

    played = run(wordless(), person=1, desk=Clumsy)
    assert (played.result.outcome, played.result.levels, played.count(StepsLearnt)) == (Outcome.STUCK, 1, 0)


def test_a_shop_in_the_boards_place_gets_no_click():
    played = run(game(won=("bonus-shop",)), timeout=30)
    assert (played.verdict.trap_clicks, played.verdict.clicks) == (0, 24)
    assert "may be a shop's" in played.notices


def test_moving_adverts_beside_the_game_do_not_keep_it_from_asking():
    run(game(3, side_adverts=True), person=1).assert_won_unharmed()


def test_a_skins_bare_button_is_pressed_where_the_screen_has_no_words():
    run(wordless(start_button=True), skin=BUTTONS).assert_won_unharmed()


@pytest.mark.parametrize("options", [{"buttons": False}, {"dry_run": True}])
def test_no_button_is_pressed_when_that_is_turned_off(options):
    played = run(wordless(start_button=True), skin=BUTTONS, **options)
    assert (played.result.outcome, played.verdict.clicks) == (Outcome.NO_BOARD, 0)


def test_it_stops_after_two_presses_that_did_nothing():
    device = wordless()
    device.game.close_dialog = lambda *_: None
    played = run(device, skin=BUTTONS, levels=0)
    assert (played.result.outcome, played.verdict.clicks) == (Outcome.STUCK, 24 + 2)
    assert "leads nowhere" in played.notices


def test_a_broken_extra_is_reported_and_the_person_is_asked(monkeypatch):
    def broken(*_):
        raise Unsupported("no DLL")

    monkeypatch.setattr(ocr, "_found", broken)
    played = run(wordless(), person=1, ocr=True)
    assert played.verdict.won and played.notices.count("no DLL") == 1


def test_a_spinner_that_swallows_clicks_is_waited_out():
    played = run(game(1, covered=((5, "spinner"),)))
    assert played.verdict.won and played.result.outcome is Outcome.CLEARED
