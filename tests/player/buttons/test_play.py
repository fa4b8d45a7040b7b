"""Whole runs against the practice game's dialogs. The game says what was won, and which traps were hit."""

from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import pytest

from benchmarks.buttons import trial
from bot.devices.relay import ClickRelay
from bot.errors import Unsupported
from bot.matcher.board import Board
from bot.player.events import ButtonLearnt, ButtonWanted, LevelLost
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome
from bot.player.skin_learner import saving_what_is_learnt
from bot.practice.art.lettering import font
from bot.practice.behaviour import Behaviour, Faults
from bot.practice.device import PracticeDevice
from bot.practice.dialogs import Wording
from bot.practice.settings import Level
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.rerun import replay_recording
from bot.skins.index import SkinIndex
from bot.skins.store import list_skins, load_skin
from bot.vision import ocr
from tests.player.games import Played, small

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")
BUTTONS = load_skin("practice-candy").without_tiles()
DEAD_END = Board.of([[1, 2, 3, 4, 9], [5, 6, 7, 8, 9], [7, 8, 5, 6, 10], [3, 4, 1, 2, 10]])  # after two pairs


def game(levels=2, faults=None, board=None, **behaviour):
    levels = (Level(board=board),) * levels
    size = {"rows": 4, "cols": 6, "kinds": 6}
    return small(**size, levels=levels, behaviour=Behaviour(**behaviour), faults=faults or Faults())


def run(device, person=None, folder=None, **options):
    """`person` gives the point that they click when asked. Only the user's own skins are known."""
    events, clicks = [], SimpleQueue()

    def listen(event):
        events.append(event)
        if person and isinstance(event, ButtonWanted):
            clicks.put(person(device.game))

    skins = SkinIndex([stored for stored in list_skins() if not stored.shipped])
    options = Options(**{"timeout": 600, "border": True} | options)
    result = (partial(play_recorded, folder=folder) if folder else play)(
        ClickRelay(device, clicks), options, saving_what_is_learnt(listen), skins=skins
    )
    return Played(result, device.verdict, events)


def way_on(game):
    if page := game.page:
        return next(c for c in page.controls if not c.is_trap).box.moved(*page.box[:2]).center
    return (game.layout.dialog_button if game.dialog else game.layout.shuffle_button).center


def test_one_click_carries_the_levels_and_a_later_run_from_the_dialog_needs_none(tmp_path, llk_home):
    first = run(PracticeDevice(game(3)), way_on, tmp_path / "rec", levels=3)
    assert (first.verdict.levels_won, first.count(ButtonWanted), first.verdict.stray_clicks) == (3, 1, 0)
    assert str(llk_home / "templates" / "game") in first.notices
    assert replay_recording(open_recording(tmp_path / "rec"), decisions=True).differences == ()

    device = PracticeDevice(game())
    assert run(device).verdict.clicks == 24  # with one level asked for, nothing is pressed after the win
    second = run(device)
    assert (second.verdict.levels_won, second.count(ButtonWanted), second.verdict.stray_clicks) == (2, 0, 0)


def test_a_click_that_no_board_follows_is_not_learnt():
    played = run(
        PracticeDevice(game()),
        lambda game: (game.layout.dialog.center[0], game.layout.dialog.top + 58),
        levels=2,
    )
    assert (played.result.outcome, played.result.levels, played.count(ButtonLearnt)) == (Outcome.STUCK, 1, 0)


def test_shuffle_is_learnt_too():
    settings = game(1, board=DEAD_END, dead_end="button")
    first, second = run(PracticeDevice(settings), way_on), run(PracticeDevice(settings))
    assert first.verdict.won and load_skin("game").buttons == {"shuffle": ("dead-end",)}
    assert (second.verdict.won, second.verdict.reshuffles, second.count(ButtonWanted)) == (True, 1, 0)


@pytest.mark.parametrize("options", [{"buttons": False}, {"dry_run": True}])
def test_no_button_is_pressed_when_that_is_turned_off(options):
    played = run(PracticeDevice(game(start_button=True)), skin=BUTTONS, **options)
    assert (played.result.outcome, played.verdict.clicks) == (Outcome.NO_BOARD, 0)


def test_it_stops_after_two_presses_that_did_nothing():
    device = PracticeDevice(game())
    device.game.close_dialog = lambda: None
    played = run(device, skin=BUTTONS, levels=0)
    assert (played.result.outcome, played.verdict.clicks) == (Outcome.STUCK, 24 + 2)
    assert "leads nowhere" in played.notices


def test_a_broken_extra_is_reported_and_the_person_is_asked(monkeypatch):
    def broken():
        raise Unsupported("no DLL")

    monkeypatch.setattr(ocr, "_engine", broken)
    played = run(PracticeDevice(game()), way_on, levels=2, ocr=True)
    assert played.verdict.won and played.notices.count("no DLL") == 1


@needs_ocr
def test_a_dead_end_and_two_dialogs_in_a_row_need_nobody():
    settings = game(dead_end="dialog", wording=Wording(two_dialogs=True))
    played = run(
        PracticeDevice(replace(settings, levels=(Level(board=DEAD_END), Level()))), levels=2, ocr=True
    )
    played.assert_clean_win()
    assert (played.verdict.trap_clicks, played.count(ButtonWanted), played.notices.count("Pressed")) == (
        0,
        0,
        3,
    )


@needs_ocr
def test_a_defeat_right_at_the_last_pair_is_no_win():
    device = PracticeDevice(
        game(1, Faults(mishaps=((12, "defeat"),)), level_end="nothing", wording=Wording(traps=0))
    )
    played = run(device, ocr=True)
    assert (played.result.outcome, played.result.levels, played.result.lost) == (Outcome.LOST_GAME, 0, 1)
    assert played.verdict.clicks == 24


@needs_ocr
def test_a_lost_level_is_tried_again_three_times():
    faults = Faults(mishaps=tuple((pairs, "defeat") for pairs in (2, 4, 6, 8, 10)))
    played = run(PracticeDevice(game(1, faults, wording=Wording(traps=0))), levels=0, ocr=True)
    assert (played.result.outcome, played.result.lost, played.count(LevelLost)) == (Outcome.LOST_GAME, 4, 4)
    assert (played.notices.count("Pressed"), played.verdict.stray_clicks) == (3, 0)


@needs_ocr
@pytest.mark.parametrize(("seed", "language"), [(1, "zh"), (11, "vi"), (4, "ja")])
def test_generated_dialogs_are_answered_and_their_traps_left(seed, language):
    try:
        font(language, 12)
    except Unsupported as missing:
        pytest.skip(missing.message)
    assert trial(seed, language)[0] == "pressed"
