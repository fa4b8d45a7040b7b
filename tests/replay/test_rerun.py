from dataclasses import replace

import pytest

from bot.devices.protocol import Stopped, Withheld
from bot.errors import NoBoard
from bot.language import Text
from bot.language.numbers import cell_names
from bot.matcher.rules import Rules
from bot.player import deal, strategy
from bot.player.core import pilot
from bot.player.core.follower import Follower
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.replay import rerun, tail
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.steps import Click, Wait
from bot.replay.story import Phase
from tests.replay.editing import first_reading, moves_of, repaint, replayed, with_another_tile
from tests.replay.samples import SAMPLES, SMALL, record

LINGERING = replace(SMALL, rules=Rules("down"), behaviour=Behaviour(matches=Matches(linger=0.15, lock=0.15)))


def break_reader(monkeypatch, spoil):
    def read(picture, skin):
        return spoil(deal.read(picture, skin))

    monkeypatch.setattr(rerun, "read", read)


def swap_two_kinds(reading):
    (kind, (a, *_)), (other, (b, *_)) = list(reading.board.kinds().items())[:2]
    return replace(reading, board=reading.board.changed({a: other, b: kind}))


def test_a_win_has_a_frame_for_each_move_and_one_more(won):
    story = replayed(won)
    assert (len(story.scenes), story.moves, story.differences, story.caveats) == (13, 12, (), ())
    assert [scene.reading.board.tile_count for scene in story.scenes] == list(range(24, -1, -2))


def test_all_the_time_is_accounted_for_and_retries_are_marked(tmp_path):
    result = record(SAMPLES["dropped-click"], tmp_path)
    scenes = replayed(tmp_path).scenes
    assert sum(sum(scene.spent.values()) for scene in scenes) == pytest.approx(result.seconds, abs=0.01)
    assert any(scene.retries for scene in scenes)
    assert all((Phase.RETRYING in scene.spent) == bool(scene.retries) for scene in scenes)


@pytest.mark.parametrize("move", [1, 4, 9])
def test_a_changed_frame_is_caught_at_its_move(won, tmp_path, move):
    differences = replayed(with_another_tile(won, move, tmp_path / "changed")).differences
    assert differences and {(each.move, each.frame) for each in differences} == {(move, move)}
    assert cell_names(moves_of(open_recording(won))[move - 1].a) in differences[0].recorded


def test_a_grid_that_was_found_on_the_whole_screen_is_replayed_as_it_was(tmp_path, monkeypatch):
    def read_elsewhere(picture, skin):
        reading = deal.read(picture, skin)
        return replace(reading, grid=reading.grid.moved(0.6, -0.6))

    play_recorded(
        PracticeDevice(LINGERING), Options(), lambda _: None, folder=tmp_path, reader=read_elsewhere
    )
    grids, look = set(), Follower.look
    monkeypatch.setattr(
        Follower, "look", lambda self, **where: grids.add(self.reading.grid) or look(self, **where)
    )

    assert replayed(tmp_path).differences == ()
    assert grids == {first_reading(open_recording(tmp_path)).grid}


def test_a_change_that_does_not_matter_is_no_difference(won, tmp_path):
    def paint(position, picture):
        picture[:4, :4] = position % 256

    assert replayed(repaint(open_recording(won), tmp_path / "changed", paint)).differences == ()


def test_a_broken_reader_is_caught_at_the_first_move(won, monkeypatch):
    break_reader(monkeypatch, swap_two_kinds)
    first = replayed(won).differences[0]
    assert (first.kind, first.move, first.frame, len(first.cells)) == ("reading", 1, 1, 2)
    assert first.recorded in first.message and first.now in first.message and first.recorded != first.now


def test_a_reader_that_fails_on_the_second_level_is_caught_there(tmp_path, monkeypatch):
    record(SAMPLES["shifts"], tmp_path, levels=2)
    first_level = first_reading(open_recording(tmp_path))
    break_reader(monkeypatch, lambda reading: reading if reading == first_level else swap_two_kinds(reading))
    first = replayed(tmp_path).differences[0]
    assert (first.kind, first.move) == ("reading", 13)


def test_a_reader_that_finds_nothing_is_caught(won, monkeypatch):
    def fail(reading):
        raise NoBoard(Text("Nothing."))

    break_reader(monkeypatch, fail)
    reading, decision = replayed(won).differences
    assert (reading.move, reading.now, decision.kind) == (1, "no board", "decision")


def test_a_changed_frame_is_caught_in_a_tail(llk_home, tmp_path, monkeypatch):
    monkeypatch.setattr(tail, "TAIL_BYTES", 300_000)
    record(replace(SMALL, rows=6, faults=Faults(mishaps=((10, "close"),))), None)
    (folder,) = (llk_home / "failures").iterdir()
    assert open_recording(folder).is_tail
    (difference,) = replayed(with_another_tile(folder, 9, tmp_path / "changed")).differences
    assert (difference.kind, difference.move) == ("reading", 9)


def test_another_choice_is_caught_at_its_move(won, monkeypatch):
    recorded, choices = moves_of(open_recording(won)), strategy.Strategy.choices

    def contrary(self, board, rules, **how):
        if board.tile_count == 24 - 2 * 3:
            return [move for move in Rules().moves(board) if move.a != recorded[3].a]
        return choices(self, board, rules, **how)

    monkeypatch.setattr(strategy.Strategy, "choices", contrary)
    story = replayed(won)
    assert [(each.kind, each.move, each.frame) for each in story.differences] == [("decision", 4, 4)]
    assert "not compared" in story.caveats[0]


@pytest.mark.parametrize("interval", [0.0005, 0.011, 0.04])
def test_looking_more_or_less_often_is_no_difference(tmp_path, monkeypatch, interval):
    record(LINGERING, tmp_path)
    monkeypatch.setattr(pilot, "QUICKEST_LOOK", interval)
    assert replayed(tmp_path).differences == ()


def test_looking_twice_is_no_difference(tmp_path, monkeypatch):
    record(LINGERING, tmp_path)
    look = Follower.look
    monkeypatch.setattr(Follower, "look", lambda self, **where: look(self, **where) or look(self, **where))
    assert replayed(tmp_path).differences == ()


def test_the_search_gets_as_many_steps_as_it_got(tmp_path, monkeypatch):
    steps, step = [], strategy.Planner.step
    monkeypatch.setattr(strategy.Planner, "step", lambda self: steps.append(self.steps) or step(self))

    class Erratic(PracticeDevice):
        def wait(self, seconds, work=None):
            for _ in range(len(steps) % 3 + 1 if work else 0):
                if not work():
                    break
            return super().wait(seconds)

    record(replace(SMALL, rows=6, cols=8, kinds=12, rules=Rules("left")), tmp_path, device=Erratic)
    assert sum(each.work for each in open_recording(tmp_path).steps if isinstance(each, Wait)) == len(steps)
    recorded, steps[:] = steps[:], []
    assert replayed(tmp_path).differences == ()
    assert steps == recorded


@pytest.mark.parametrize("call", ["grab", "click", "wait"])
@pytest.mark.parametrize("ending", [Stopped("Esc."), KeyboardInterrupt()])
def test_a_stopped_game_stops_at_the_same_place(tmp_path, call, ending):
    def stopping(self, *arguments):
        if self.verdict.pairs == 3:
            raise ending
        return getattr(PracticeDevice, call)(self, *arguments)

    result = record(LINGERING, tmp_path, device=type("Stopping", (PracticeDevice,), {call: stopping}))
    story = replayed(tmp_path)
    assert (result.outcome, story.result, story.differences) == (Outcome.STOPPED, result, ())


def test_a_withheld_click_is_withheld_again(tmp_path):
    clicks = iter(range(1000))

    class Covered(PracticeDevice):
        def click(self, point, hold=0.0):
            if next(clicks) == 6:
                raise Withheld(Text("Another window covers the game."))
            super().click(point, hold)

    assert record(SMALL, tmp_path, device=Covered).outcome is Outcome.CLEARED
    assert sum(isinstance(s, Click) and bool(s.withheld) for s in open_recording(tmp_path).steps) == 1
    assert replayed(tmp_path).differences == ()


@pytest.mark.parametrize(
    ("options", "faults", "outcome"),
    [
        ({"dry_run": True}, Faults(), Outcome.DRY_RUN),
        ({"timeout": 0.3, "pace": 0.1}, Faults(), Outcome.TIMEOUT),
        ({}, Faults(mishaps=((2, "deaf"),)), Outcome.STUCK),
        ({"shift": "none", "border": True}, Faults(mishaps=((2, "toast"), (5, "move"))), Outcome.CLEARED),
    ],
)
def test_other_games_end_as_they_did(tmp_path, options, faults, outcome):
    result = record(replace(SMALL, faults=faults), tmp_path, **options)
    story = replayed(tmp_path)
    assert (result.outcome, story.result, story.differences) == (outcome, result, ())


def test_ctrl_c_stops_the_replay_itself(won, monkeypatch):
    def interrupt(reading):
        raise KeyboardInterrupt

    break_reader(monkeypatch, interrupt)
    with pytest.raises(Stopped):
        replayed(won)
