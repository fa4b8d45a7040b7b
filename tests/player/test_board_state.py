from bot.matcher.board import WALL, Board
from bot.player.board_state import TrackedBoard
from bot.player.deal import read
from bot.player.observer import Observer
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from bot.vision.reading import Detection
from tests.player.games import small

WALLS = [(0, 1), (1, 3), (2, 0), (3, 2)]


def test_a_second_opinion_of_nothing_but_walls_is_not_taken():
    walls = Board.of([[0] * 4] * 4).changed(dict.fromkeys(WALLS, WALL))
    tiles = [cell for cell, kind in walls.items() if kind != WALL]
    board = walls.changed({cell: 1 + i // 2 for i, cell in enumerate(tiles)})
    game = PracticeDevice(small(board=board, behaviour=Behaviour(level_end="nothing")))
    observer = Observer(game, None)
    picture = observer.grab().picture
    tracked = TrackedBoard(observer, Detection(picture, read(picture, None)), None)
    tracked.mark_obstacles([tracked.board[WALLS[0]]], ())
    while move := game.game.table.first_move():
        game.game.match(move)
        game.wait(1)

    assert not tracked.read_afresh(observer.grab().picture)
    assert tracked.board.tile_count == len(tiles)
