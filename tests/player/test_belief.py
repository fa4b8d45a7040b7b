from bot.matcher.board import WALL, Board
from bot.player.belief import Belief
from bot.player.eyes import Eyes
from bot.player.seeking import Sighting, read
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from tests.player.games import small

WALLS = [(0, 1), (1, 3), (2, 0), (3, 2)]


def test_a_second_opinion_of_nothing_but_walls_is_not_taken():
    walls = Board.of([[0] * 4] * 4).changed(dict.fromkeys(WALLS, WALL))
    tiles = [cell for cell, kind in walls.items() if kind != WALL]
    board = walls.changed({cell: 1 + i // 2 for i, cell in enumerate(tiles)})
    game = PracticeDevice(small(board=board, behaviour=Behaviour(level_end="nothing")))
    eyes = Eyes(game, None)
    picture = eyes.grab().picture
    belief = Belief(eyes, Sighting(picture, read(picture, None)), None)
    belief.board = belief.board.changed(dict.fromkeys(WALLS, WALL))
    while move := game.game.table.first_move():
        game.game.match(move)
        game.wait(1)

    assert not belief.second_opinion(eyes.grab().picture)
    assert belief.board.tile_count == len(tiles)
