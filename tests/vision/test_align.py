"""Finding a board again by its own tiles."""

from bot.player.core.causes import counts
from bot.practice.device import PracticeDevice
from bot.vision.align import relocate
from bot.vision.reader import read_board
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from tests.player.games import small


def test_blanks_are_kept_when_the_board_is_resized_and_reshuffled_at_once():
    before, after = (
        PracticeDevice(small(skin="ivory", background="plain", seed=seed, pitch=(pitch, pitch)))
        .grab()
        .picture
        for seed, pitch in ((0, 40), (1, 48))
    )
    reading = read_board(before)
    templates = TemplateSet.cut(Detection(before, reading))
    assert templates.blank_kinds
    assert counts(relocate(after, reading, templates).board) == counts(reading.board)
