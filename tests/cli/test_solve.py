import io
import json
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from bot.cli.main import run
from bot.matcher.link import Border
from bot.matcher.rules import Move, Rules
from bot.matcher.text import format_board
from bot.vision.image_io import load_picture
from tests.matcher.oracle import deal, play

SCREENSHOT = Path(__file__).parents[2] / "fixtures" / "screens" / "candy-full.png"


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(text, *flags):
        path = tmp_path / "棋盘 1.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        status = run(["solve", str(path), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags else out, err

    return solve


def test_the_json_plan_can_be_played(solve):
    board = deal(6, 8, 1, copies=8)
    status, plan, _ = solve(format_board(board), "--shift", "down", "--no-border", "--json")
    moves = [Move(tuple(m["a"]), tuple(m["b"]), tuple(map(tuple, m["path"]))) for m in plan["moves"]]
    assert (status, plan["status"], plan["tiles_left"]) == (0, "solved", 0)
    assert play(board, Rules("down", Border.NONE), moves).tile_count == 0
    assert plan["seconds"] > 0


def test_a_person_gets_numbered_moves_in_their_own_words(solve):
    status, out, _ = solve("红中 # 红中".encode("gbk"))
    assert status == 0
    assert "1. (1, 1) - (1, 3) [红中] by way of (0, 1) (0, 3)" in " ".join(out.split())


def test_no_border_closes_the_way_round(solve):
    status, out, _ = solve("1 # 1", "--no-border")
    assert status == 1
    assert "cannot be cleared" in out


def test_an_odd_count_is_reported_and_the_rest_is_played(solve):
    status, plan, err = solve("fig fig plum", "--json")
    assert (status, plan["status"], plan["tiles_left"], len(plan["moves"])) == (1, "unsolvable", 1, 1)
    assert plan["odd"] == [{"kind": "plum", "cells": [[0, 2]]}]
    assert "'plum'" in err
    assert "(1, 3)" in err


def test_groups_are_named_in_the_words_of_the_board(solve):
    status, out, err = solve("春 夏 梅 兰", "--group", "春，夏", "--group", "梅 兰 竹")
    assert status == 0
    assert "[春/夏]" in out
    assert "'竹', which is not on the board" in err


def test_no_budget_still_gives_a_move(solve):
    status, plan, _ = solve(format_board(deal(9, 16, 0)), "--shift", "left", "--budget", "0", "--json")
    assert (status, plan["status"]) == (1, "unknown")
    assert plan["moves"]


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("1 1".encode("utf-16"))))
    assert run(["solve", "-"]) == 0
    assert "Solved" in capsys.readouterr().out


def test_a_screenshot_is_solved_and_drawn_on(solve, tmp_path):
    overlay = tmp_path / "moves.png"
    status, plan, _ = solve(SCREENSHOT.read_bytes(), "--overlay", str(overlay), "--json")
    label = json.loads(SCREENSHOT.with_suffix(".json").read_text(encoding="utf-8"))["board"]
    assert status == 0
    assert 2 * len(plan["moves"]) == sum(value > 0 for row in label for value in row)
    assert all(label[m["a"][0]][m["a"][1]] == label[m["b"][0]][m["b"][1]] for m in plan["moves"])
    assert (load_picture(overlay) != load_picture(SCREENSHOT)).any()


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("", [], "no board"),
        ("1 1\n2", [], "Line 2"),
        (cv2.imencode(".png", np.eye(99, dtype=np.uint8))[1].tobytes()[:-40], [], "cut off"),
        ("1 1", ["--shift", "sideways"], "no shift"),
        ("1 1", ["--budget", "nan"], "seconds"),
        ("1 1", ["--group", "1"], "two kinds"),
        ("1 1", ["--overlay", "out.png"], "need a screenshot"),
    ],
)
def test_bad_input_is_exit_2_with_the_cause(solve, text, flags, cause):
    status, result, err = solve(text, *flags, "--json")
    assert status == 2
    assert cause in err
    assert cause in result["error"]


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert run(["solve", str(tmp_path / "missing.txt")]) == run(["solve", str(tmp_path)]) == 2
