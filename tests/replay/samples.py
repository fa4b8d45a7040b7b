"""Small games for the recording tests. `python -m tests.replay.samples` remakes the manual's GIF."""

import tempfile
from dataclasses import replace
from pathlib import Path

from bot.matcher.rules import Rules
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.settings import Level, Settings
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.report.gif import animation
from bot.replay.rerun import replay_recording

ROOT = Path(__file__).resolve().parents[2]

SMALL = Settings(
    rows=4, cols=6, kinds=6, pitch=(36, 36), background="plain", status_bar=False,
    behaviour=Behaviour(matches=Matches(line=0.03), level_end="nothing"),
)  # fmt: skip

SAMPLES = {
    "shifts": replace(
        SMALL,
        levels=tuple(Level(Rules(shift)) for shift in ("down", "left", "split-x", "gather-y")),
        behaviour=replace(SMALL.behaviour, level_end="at-once"),
    ),
    "dropped-click": replace(SMALL, faults=Faults(dropped_clicks=0.1)),
}

DEMO = Settings(rows=6, cols=10, kinds=15, seed=1, pitch=(52, 52), rules=Rules("down"))


class WholeViews(PracticeDevice):
    """The loop watches only the board, which would leave the score standing still in the GIF."""

    def grab(self, box=None):
        return super().grab()


def record(settings, folder, device=PracticeDevice, **options):
    options = Options(**{"levels": len(settings.all_levels), **options})
    return play_recorded(device(settings), options, lambda event: None, folder=folder)


def main():
    with tempfile.TemporaryDirectory() as folder:
        assert record(DEMO, Path(folder), device=WholeViews, pace=0.2).outcome is Outcome.CLEARED
        gif = animation(replay_recording(open_recording(Path(folder))))
    (ROOT / "docs" / "images" / "demo.gif").write_bytes(gif)


if __name__ == "__main__":
    main()
