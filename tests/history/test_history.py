import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.cli.main import run
from bot.errors import Unsupported
from bot.history import store
from bot.history.writer import in_history
from bot.language import Text, say
from bot.player import events, reasons
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result
from bot.practice.device import PracticeDevice
from bot.practice.settings import Settings

GAME = Settings(rows=4, cols=6, kinds=6)


@pytest.fixture(scope="module")
def win():
    """The events of one level that the practice game says is won."""
    heard, game = [], PracticeDevice(GAME)
    play(game, Options(), heard.append)
    assert game.verdict.won
    return heard


def write(heard):
    notices = []
    with in_history(notices.append) as listen:
        for event in heard:
            listen(event)
    return notices


def listed(capsys, *flags):
    assert run(["history", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)["runs"]


def test_runs_are_listed_newest_first_with_their_levels_presses_and_reasons(win, capsys):
    write(win)
    title = events.GameFound("Level 3 - Fruit'); DROP TABLE runs - jane@example.com", None)
    dealt = next(each for each in win if isinstance(each, events.LevelFound))
    end = events.Finished(Result(Outcome.STUCK, reasons.COVERED))
    write([title, *win[1:-1], events.Pressed(Text("Pressed {button}.", button="Next")), dealt, end])
    later, earlier = listed(capsys)
    assert (earlier["outcome"], [(each["outcome"], each["pairs"]) for each in earlier["levels"]]) == (
        "cleared",
        [("cleared", 12)],
    )
    assert [each["outcome"] for each in later["levels"]] == ["cleared", "stuck"]
    assert (later["game"], later["presses"], later["code"]) == ("Fruit'); DROP TABLE runs", 1, "covered")
    assert "press" in [line["kind"] for line in listed(capsys, "--log", str(later["id"]))[0]["log"]]


def test_a_win_that_the_game_takes_back_is_not_counted(win):
    write(
        [*win[:-1], events.WinTakenBack(), events.Finished(Result(Outcome.LOST_GAME, reasons.defeat("No")))]
    )
    assert store.runs()[0].won == 0


def test_an_error_is_the_reason_for_the_end():
    with pytest.raises(Unsupported), in_history(print):
        raise Unsupported(Text("There is no screen."))
    assert store.runs()[0].reason == "There is no screen."


def test_a_reason_is_shown_in_todays_language_and_the_apps_words(monkeypatch):
    write([events.Finished(Result(Outcome.NO_BOARD, reasons.NO_BOARD_IN_SIGHT))])
    monkeypatch.setenv("LLK_LANG", "zh")
    (only,) = store.runs()
    assert "--window" in say(only.reason) and "选择窗口" in say(only.app_reason)


def test_a_kill_loses_no_level_and_is_told_from_a_run_that_still_plays():
    program = f"""
import time
from bot.history.writer import in_history
from bot.player.events import Finished
from bot.player.loop import play
from bot.player.options import Options
from bot.practice.device import PracticeDevice
from bot.practice.settings import Settings
with in_history(print) as listen:
    game = PracticeDevice(Settings(rows={GAME.rows}, cols={GAME.cols}, kinds={GAME.kinds}))
    play(game, Options(), lambda event: isinstance(event, Finished) or listen(event))
    print(flush=True)
    time.sleep(120)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as player:
        try:
            player.stdout.readline()
            store.clear()
            assert [each.outcome for each in store.runs()] == [None]
        finally:
            player.kill()
    assert [(each.outcome, each.code, each.won) for each in store.runs()] == [("stopped", "killed", 1)]


def test_it_is_bounded(win, monkeypatch):
    monkeypatch.setattr(store, "MOST_ROWS", {"runs": 3, "levels": 2, "log": 2})
    for _ in range(5):
        write(win)
    assert [len(each.levels) for each in store.runs()] == [1, 1, 0]
    assert sum(len(store.log_of(each)) for each in store.runs()) <= 4


def test_clearing_leaves_no_word_on_disk(win, llk_home, capsys):
    write([events.GameFound("Secret garden", None), *win[1:]])
    assert listed(capsys, "--clear") == []
    assert not any(b"Secret" in file.read_bytes() for file in llk_home.glob("history*"))


def test_a_damaged_file_stops_no_game_and_can_be_cleared(win, llk_home, capsys):
    llk_home.mkdir()
    store.path().write_bytes(b"not a database" * 100)
    assert len(write(win)) == 1
    assert run(["history"]) == 2 and "--clear" in capsys.readouterr().err
    assert listed(capsys, "--clear") == [] and write(win) == []


def test_a_later_releases_file_is_left_as_it_is(win, capsys):
    write(win)
    with closing(sqlite3.connect(store.path())) as database:
        database.execute(f"PRAGMA user_version = {store.VERSION + 1}")
    before = store.path().read_bytes()
    assert "newer" in write(win)[0] and run(["history", "--clear"]) == 2
    assert store.path().read_bytes() == before
