"""Playing with a recorder between the loop and its device. The loop's thread only hands things over."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from bot.devices.protocol import Device, Frame, GameClosed, Stopped, View, Withheld
from bot.errors import BadInput
from bot.files import cause_of
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point, whole
from bot.player.deal import read
from bot.player.events import (
    BoardChanged,
    ButtonWanted,
    Event,
    FramesSaved,
    GameFound,
    Listener,
    Noticed,
    PairGone,
)
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result, explain_ending
from bot.player.search import Reader
from bot.privacy import game_name
from bot.replay.canvas import Canvas
from bot.replay.censor import Censor
from bot.replay.format.writer import Writer, check_folder
from bot.replay.steps import Click, Dealt, Halt, Hover, Step, Visible, Wait, Zoom, remark_for
from bot.replay.tail import Tail
from bot.skins.index import SkinIndex

__all__ = ["check_folder", "play_recorded"]

Item: TypeAlias = Step | Frame | View | GameFound

FAILURES = (Outcome.STUCK, Outcome.LOST_GAME, Outcome.TIMEOUT)
BACKLOG_BYTES = 64 * 2**20  # of frames not yet dealt with; past this the loop waits, as none may be lost


def play_recorded(
    device: Device, options: Options, listener: Listener,
    *, folder: Path | None, skins: SkinIndex | None = None, reader: Reader = read,
) -> Result:  # fmt: skip
    """Play, recording into the folder. With none, keep the last frames, and save them if the game fails."""
    if folder:
        check_folder(folder)
    store = _Store(folder, options)
    scribe = _Scribe(store.add)

    def tell(event: Event) -> None:
        if item := event if isinstance(event, GameFound) else remark_for(event):
            scribe.note(item)
        _pass_on(store.notices, listener)
        listener(event)

    try:
        result = play(_RecordingDevice(device, scribe.note), options, tell, skins=skins, reader=reader)
    finally:
        scribe.finish()
        store.close()
        _pass_on(store.notices, listener)
    if not folder and result.outcome in FAILURES:
        listener(store.save_tail())
    return result


def _pass_on(notices: deque[str], listener: Listener) -> None:
    while notices:
        listener(Noticed(notices.popleft()))


def _cause(error: OSError | BadInput) -> str:
    return error.message if isinstance(error, BadInput) else Text("{cause}.", cause=cause_of(error))


class _RecordingDevice:
    def __init__(self, device: Device, note: Callable[[Item], None]) -> None:
        self._device, self._note = device, note

    def grab(self, box: Box | None = None) -> Frame:
        with self._noting_halts():
            frame = self._device.grab(box)
        self._note(frame)
        return frame

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._click(self._device.click, point, hold)

    def press(self, point: Point, hold: float = 0.0) -> None:
        self._click(self._device.press, point, hold)

    def _click(self, click: Callable[[Point, float], None], point: Point, hold: float) -> None:
        try:
            with self._noting_halts():
                click(point, hold)
        except Withheld as withheld:
            self._note(Click(point, hold, withheld.message))
            raise
        self._note(Click(point, hold))

    def hover(self, point: Point) -> None:
        with self._noting_halts():
            self._device.hover(point)
        self._note(Hover(point))

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        calls = 0

        def counted() -> bool:
            nonlocal calls
            calls += 1
            return work is not None and work()

        with self._noting_halts():
            time = self._device.wait(seconds, counted if work else None)
        self._note(Wait(max(seconds, 0.0), calls, time))
        return time

    def focus(self, board: Box | None) -> View:
        with self._noting_halts():
            view = self._device.focus(board)
        self._note(view)
        return view

    def zoom_out(self) -> bool:
        with self._noting_halts():
            done = self._device.zoom_out()
        self._note(Zoom(done))
        return done

    def is_visible(self, points: Sequence[Point]) -> bool:
        with self._noting_halts():
            answer = self._device.is_visible(points)
        self._note(Visible(answer))
        return answer

    @contextmanager
    def _noting_halts(self) -> Iterator[None]:
        try:
            yield
        except (GameClosed, Stopped, KeyboardInterrupt) as ending:
            self._note(Halt(isinstance(ending, GameClosed), explain_ending(ending)[1]))
            raise


class _Scribe:
    """A thread that has each item kept, in order."""

    def __init__(self, keep: Callable[[Item], None]) -> None:
        self._keep = keep
        self._thread = ThreadPoolExecutor(1, "recorder")
        self._backlog: deque[tuple[Future[None], int]] = deque()
        self._bytes = 0

    def note(self, item: Item) -> None:
        size = item.picture.size if isinstance(item, Frame) else 0
        while self._backlog and (self._backlog[0][0].done() or self._bytes + size > BACKLOG_BYTES):
            self._settle_oldest()
        self._backlog.append((self._thread.submit(self._keep, item), size))
        self._bytes += size

    def finish(self) -> None:
        self._thread.shutdown()
        while self._backlog:
            self._settle_oldest()

    def _settle_oldest(self) -> None:
        job, size = self._backlog.popleft()
        self._bytes -= size
        job.result()


class _Store:
    """Where steps go: into memory, and with a folder onto the disk once the game is found.

    The search may look at the whole screen, which is private. So all that came before its last change of view
    is dropped, and the rest passes a censor. If writing fails, the recording ends with a word for the user,
    and the game goes on.
    """

    def __init__(self, folder: Path | None, options: Options) -> None:
        self.notices: deque[str] = deque()
        self._folder, self._options = folder, options
        self._title: str | None = None
        self._canvas, self._tail, self._censor = Canvas(), Tail(), Censor(self._take)
        self._area = whole(self._canvas.picture)
        self._writer: Writer | None = None
        self._found = self._failed = self._has_asked = False

    def add(self, item: Item) -> None:
        if isinstance(item, View):
            if item.box != self._area:
                self._canvas, self._tail, self._censor = Canvas(), Tail(), Censor(self._take)
        elif isinstance(item, GameFound):
            self._censor.vouch()
            trusted = self._options.trusted or item.was_played
            self._found, self._options = True, replace(self._options, skin=item.skin, trusted=trusted)
            self._title = item.title and game_name(item.title)
            self._open()
        else:
            self._area = item.area if isinstance(item, Frame) else self._area
            if self._vouches(item):
                self._censor.vouch()
            self._censor.add(item)

    def close(self) -> None:
        # With no board to know the game by, only the user's word can tell what it is.
        self._censor.close(all_is_game=self._options.trusted and not self._found)
        if self._folder and not self._found:
            self._open()
            if not self._options.trusted:
                self.notices.append(
                    Text(
                        "No game was found, so the pictures in {path} are blank. "
                        "To record the game all the same, name it with --window.",
                        path=self._folder,
                    )
                )
        if self._writer:
            with self._giving_up():
                self._writer.close()
                if not self._failed:
                    self._writer.save_last_view(self._canvas.picture)

    def _vouches(self, item: Frame | Step) -> bool:
        """Whether the frame before this showed the game: the bot acted on it, or the person when asked."""
        self._has_asked = isinstance(item, ButtonWanted) or (
            self._has_asked and not isinstance(item, Dealt | PairGone)
        )
        if isinstance(item, Frame):
            return self._found and self._has_asked and item.clicked is not None
        return isinstance(item, Dealt | BoardChanged) or (isinstance(item, Click) and item.withheld is None)

    def _take(self, item: Frame | Step) -> None:
        self._keep(self._canvas.take(item) if isinstance(item, Frame) else item)

    def save_tail(self) -> Noticed:
        """Keep the last frames among the user's failed games, and say where."""
        try:
            path = self._tail.save(self._options, self._title, self._canvas.picture)
        except (OSError, BadInput) as error:
            return Noticed(Text("The last frames could not be saved. {cause}", cause=_cause(error)))
        where = Problem(
            "frames-saved",
            Text("The last frames are in {path}.", path=path),
            Text("To see them, use llk replay with --report."),
            in_app=Text("See the report shows them."),
        )
        return FramesSaved(where, path)

    def _open(self) -> None:
        if self._folder:
            with self._giving_up():
                self._writer = Writer(self._folder, self._options, self._title)
            earlier, self._tail = self._tail, Tail()
            for step in earlier.all_steps():
                self._keep(step)

    def _keep(self, step: Step) -> None:
        if self._writer and not self._failed:
            with self._giving_up():
                self._writer.add(step)
        elif not self._failed:
            self._tail.add(step)

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        try:
            yield
        except (OSError, BadInput) as error:
            if not self._failed:
                self.notices.append(
                    Text(
                        "The recording in {path} ends here, but play goes on. {cause}",
                        path=self._folder,
                        cause=_cause(error),
                    )
                )
            self._failed = True
