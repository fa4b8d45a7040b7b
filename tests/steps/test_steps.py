"""A screenshot's moves, as pictures and as a page."""

import json
from dataclasses import replace

import numpy as np
import pytest

import bot
from bot.cli.main import run
from bot.matcher.board import Board
from bot.matcher.rules import Move, Rules
from bot.pixels import whole
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.settings import Settings
from bot.steps.solution import Solution
from bot.vision.grid import Grid
from bot.vision.image_io import save_picture
from bot.vision.marks import Marks
from bot.vision.overlay import draw_moves
from tests.screen import need, wait_until

PICTURE = Painter(Game(Settings(rows=6, cols=8, kinds=12, seed=2, pitch=(44, 44)))).picture()


@pytest.fixture(scope="module")
def reading():
    return bot.read(PICTURE)


def solved(reading, shift):
    return Solution(PICTURE, reading, Rules(shift), bot.solve(reading.board, shift=shift))


@pytest.mark.parametrize("shift", ["none", "down", "gather-xy"])
def test_every_tile_gets_one_number_with_its_like(reading, shift):
    pairs = solved(reading, shift).pairs
    assert sorted(cell for pair in pairs for cell in pair) == [cell for cell, _ in reading.board.items()]
    assert all(reading.board[a] == reading.board[b] for a, b in pairs)


def test_a_step_is_drawn_with_the_tiles_where_they_have_slid(reading):
    solution, board = solved(reading, "down"), reading.board
    for move in solution.plan.moves[:5]:
        board = solution.rules.after(board, move)
    unmarked = replace(solution, plan=replace(solution.plan, moves=solution.plan.moves[:5]))
    seen = bot.read(unmarked.drawn(5)).board
    assert sorted(seen.kinds().values()) == sorted(board.kinds().values())
    assert (solution.drawn(5) != unmarked.drawn(5)).any()


def test_a_path_stays_in_a_picture_that_is_cut_close():
    picture, grid = np.zeros((120, 180, 3), np.uint8), Grid((30.0, 30.0), (60.0, 60.0), 2, 3)
    move = Rules().link(Board.of([[1, 2, 1], [3, 2, 3]]), (0, 0), (0, 2))
    assert draw_moves(picture, grid, [move])[:20, 90].any()
    marks = Marks.of(grid, move, whole(picture))
    assert marks.box.within(whole(picture)) == marks.box


def test_no_path_is_drawn_for_tiles_that_have_slid():
    picture, grid = np.zeros((120, 180, 3), np.uint8), Grid((30.0, 30.0), (60.0, 60.0), 2, 3)
    move = Move((1, 0), (1, 2), ((1, 0), (1, 2)))
    drawn = draw_moves(picture, grid, [move], [((0, 0), (0, 2))])
    assert drawn[:60].any()
    assert not drawn[60:].any()


def test_the_page_replaces_only_its_own_kind(tmp_path, capsys):
    shot, page = tmp_path / "shot.png", tmp_path / "index.html"
    save_picture(shot, PICTURE)
    page.write_text("<p>Mine")
    assert run(["solve", str(shot), "--steps", str(page)]) == 2
    assert page.read_text() == "<p>Mine"
    page.unlink()
    assert (
        run(["solve", str(shot), "--steps", str(page)])
        == run(["solve", str(shot), "--steps", str(page)])
        == 0
    )


def test_the_page_goes_through_the_moves_in_a_browser(tmp_path, browser):
    shot, page = tmp_path / "shot.png", tmp_path / "steps.html"
    save_picture(shot, PICTURE)
    assert run(["solve", str(shot), "--shift", "down", "--steps", str(page)]) == 0
    browser.get(page.as_uri())
    count = "return [...document.querySelectorAll('.tile')].filter(tile => tile.style.opacity == 1).length"
    assert browser.execute_script(count) == 48
    for button in ("next", "next", "stage", "back"):
        browser.find_element("id", button).click()
    assert browser.execute_script(count) == 44
    assert browser.find_element("id", "caption").text.startswith("Move 3 of 24")


def test_a_screenshot_is_taken_from_the_clipboard(screen, tmp_path):
    need("xclip")
    empty = screen.llk("read", "--clipboard")
    assert (empty.returncode, "no picture" in empty.stderr) == (2, True)
    save_picture(tmp_path / "shot.png", PICTURE)
    screen.start("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", tmp_path / "shot.png")
    wait_until(
        lambda: "image/png" in screen.run("xclip", "-selection", "clipboard", "-o", "-t", "TARGETS").stdout
    )
    assert len(json.loads(screen.llk("solve", "--clipboard", "--json").stdout)["moves"]) == 24


@pytest.mark.parametrize("arguments", [["read"], ["solve"], ["read", "a.png", "--clipboard"]])
def test_there_must_be_one_source(arguments, capsys):
    assert run(arguments) == 2
    assert "--clipboard" in capsys.readouterr().err
