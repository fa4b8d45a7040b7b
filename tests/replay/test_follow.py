"""A recording by another version is followed click by click, and stays a test when the moves change."""

import json
import platform
from dataclasses import replace

import pytest

import bot
from bot.matcher.rules import Rules
from bot.player.strategy import Strategy
from bot.replay import follow
from bot.replay.format.reader import open_recording
from bot.replay.rerun import replay_recording
from bot.replay.scenes import find_scenes
from tests.replay.editing import first_reading, repaint, replayed, with_another_tile
from tests.replay.samples import SMALL, record
from tests.replay.test_format import FROZEN, edit_header


def aged(folder):
    edit_header(folder, bot_version="0.1.9")
    return folder


def test_a_recording_says_what_made_it(won):
    header = json.loads((won / "recording.json").read_bytes())
    assert header["bot_version"] == bot.__version__ and platform.system() in header["system"].replace(
        "macOS", "Darwin"
    )
    assert open_recording(FROZEN).bot_version == "0.1.0"


def test_other_choices_count_only_for_the_same_version_or_when_asked(won, monkeypatch):
    monkeypatch.setattr(Strategy, "choices", lambda self, board, *_, **how: list(Rules().moves(board))[::-1])
    assert [each.kind for each in replayed(won).differences] == ["decision"]
    story = replayed(aged(won))
    assert story.differences == () and "--decisions" in story.caveats[0]
    assert [each.kind for each in replay_recording(open_recording(won), decisions=True).differences] == [
        "decision"
    ]


@pytest.mark.parametrize("move", [2, 7, 12])
def test_a_changed_frame_is_caught_however_late(won, tmp_path, move):
    def paint(position, picture):
        """The tiles of the first move come back."""
        if position >= look:
            for cell in (first.a, first.b):
                grid.part(*cell, 1, 1).box.cut(picture)[:] = grid.part(*cell, 1, 1).box.cut(deal)

    story, recording = replayed(won), open_recording(won)
    first, deal, grid = story.scenes[0].move, next(story.pictures()), first_reading(recording).grid
    look = list(find_scenes(recording.steps))[move - 1]
    differences = replayed(aged(repaint(recording, tmp_path / "changed", paint))).differences
    assert (differences[0].kind, differences[0].move, differences[0].frame) == ("reading", move, move)
    assert set(differences[0].cells) == {first.a, first.b}
    assert differences[-1].kind == "outcome"


def test_a_tile_of_another_kind_is_caught(won, tmp_path):
    differences = replayed(aged(with_another_tile(won, 4, tmp_path / "changed"))).differences
    assert (differences[0].kind, differences[0].move) == ("reading", 4)


def test_a_broken_reader_is_caught(tmp_path, monkeypatch):
    record(SMALL, tmp_path)
    read = follow.read
    monkeypatch.setattr(follow, "read", lambda *a: replace(r := read(*a), board=r.board.without((0, 0))))
    (difference,) = replayed(aged(tmp_path)).differences
    assert (difference.kind, difference.move, difference.cells) == ("reading", 1, ((0, 0),))


def test_the_frozen_recording_is_followed_to_its_end():
    story = replayed(FROZEN)
    assert (story.differences, story.moves) == ((), 15)
