"""A person who plays the practice game by the marks, which also show in the frames that the bot takes."""

import random
from dataclasses import replace

from bot.devices.controls import Controls
from bot.devices.protocol import Stopped
from bot.pixels import Box
from bot.player.events import Noticed
from bot.player.hints import Hinted, give_hints
from bot.player.options import Options
from bot.practice.device import PracticeDevice
from bot.run.hint import MarkedDevice

REACTION = 0.3


class Person(PracticeDevice):
    """`wayward` is the share of moves that ignore the marks. `seen` is whether the device reports clicks."""

    def __init__(self, settings, wayward=0.0, seen=True, patience=200):
        super().__init__(settings)
        self.marks, self.events, self.wrong_hints = None, [], 0
        self._wayward, self._seen, self._patience = wayward, seen, patience
        self._dice, self._clicked = random.Random(settings.seed), None
        self._acts, self._next_act = self._play(), 0.0

    def be_helped(self, **options):
        device = MarkedDevice(
            self, lambda marks: setattr(self, "marks", marks), Controls(game_area=self.game.layout.area)
        )

        def tell(event):
            self.events.append(event)
            if isinstance(event, Hinted):
                device.mark(event)

        return give_hints(device, Options(**options), tell)

    @property
    def notices(self):
        return " ".join(event.message for event in self.events if isinstance(event, Noticed))

    def grab(self, box=None):
        while self.game.time >= self._next_act:
            self._next_act = self.game.time + next(self._acts)
        frame = super().grab(box)
        picture, clicked, self._clicked = frame.picture.copy(), self._clicked, None
        if self.marks:
            self.marks.moved(-frame.box.left, -frame.box.top).draw(picture)
        return replace(frame, picture=picture, clicked=clicked if self._seen else None)

    def _play(self):
        """Yields how long to wait before the next act."""
        game, matches = self.game, self.game.settings.behaviour.matches
        while not game.won and game.time < self._patience:
            marks = self.marks
            yield REACTION
            if marks is None or marks != self.marks:
                continue
            frames = [Box(*marks.bars[at][:3], marks.bars[at + 2].height) for at in (0, 4)]
            cells = [game.layout.cell_at(frame.center) for frame in frames]
            rules, board = game.settings.all_levels[game.table.level].rules, game.table.board
            self.wrong_hints += None in cells or rules.link(board, *cells) is None
            if self._dice.random() < self._wayward and (moves := list(rules.moves(board))):
                cells = (move := self._dice.choice(moves)).a, move.b
            for cell in filter(None, cells):
                self._clicked = game.layout.point(cell)
                self._mouse.press(self._clicked)
                self._mouse.release()
                yield 0.15
            yield max(matches.lock, matches.linger + matches.shift_delay + matches.slide)
            if self.marks == marks:
                yield 2.0
        yield 2.0
        raise Stopped("The person has had enough.")
