"""Playing with a recorder between the loop and its device. The loop's thread only hands things over."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from bot.devices.protocol import Device, Frame, GameClosed, Stopped, Withheld
from bot.errors import BadInput
from bot.language import Text
from bot.pixels import Box, Point
from bot.player.events import Event, Listener, Noticed
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result, explain_ending
from bot.player.seeking import Reader, read
from bot.replay.canvas import Canvas
from bot.replay.format.writer import Writer, check_folder
from bot.replay.steps import Click, Halt, Hover, Step, Wait, remark_for
from bot.replay.tail import Tail

__all__ = ["check_folder", "play_recorded"]

FAILURES = (Outcome.STUCK, Outcome.LOST_GAME, Outcome.TIMEOUT)
BACKLOG_BYTES = 64 * 2**20  # of frames not yet dealt with; past this the loop waits, as none may be lost


def play_recorded(
    device: Device, options: Options, listener: Listener,
    *, folder: Path | None, title: str | None = None, reader: Reader = read,
) -> Result:  # fmt: skip
    """Play, recording into the folder. With none, keep the last frames, and save them if the game fails."""
    if folder:
        check_folder(folder)
        disk = _Disk(folder, options, title)
        try:
            return _play(device, options, listener, reader, disk.canvas, disk.add, disk.troubles)
        finally:
            disk.close()
            _pass_on(disk.troubles, listener)
    canvas, tail = Canvas(), Tail()
    result = _play(device, options, listener, reader, canvas, tail.add, deque())
    if result.outcome in FAILURES:
        try:
            path = tail.save(options, title, canvas.picture)
            message = Text(
                "The last frames are in {path}. To see them, use llk replay with --report.", path=path
            )
        except (OSError, BadInput) as error:
            message = Text("The last frames could not be saved. {cause}", cause=_cause(error))
        listener(Noticed(message))
    return result


def _play(
    device: Device, options: Options, listener: Listener, reader: Reader,
    canvas: Canvas, keep: Callable[[Step], None], troubles: deque[str],
) -> Result:  # fmt: skip
    def tell(event: Event) -> None:
        if remark := remark_for(event):
            scribe.note(remark)
        _pass_on(troubles, listener)
        listener(event)

    scribe = _Scribe(canvas, keep)
    try:
        return play(_RecordingDevice(device, scribe.note), options, tell, reader)
    finally:
        scribe.finish()


def _pass_on(troubles: deque[str], listener: Listener) -> None:
    while troubles:
        listener(Noticed(troubles.popleft()))


def _cause(error: OSError | BadInput) -> str:
    return error.message if isinstance(error, BadInput) else f"{error.strerror or error}."


class _RecordingDevice:
    def __init__(self, device: Device, note: Callable[[Step | Frame], None]) -> None:
        self._device, self._note = device, note

    def grab(self, box: Box | None = None) -> Frame:
        with self._noting_halts():
            frame = self._device.grab(box)
        self._note(frame)
        return frame

    def click(self, point: Point, hold: float = 0.0) -> None:
        try:
            with self._noting_halts():
                self._device.click(point, hold)
        except Withheld as withheld:
            self._note(Click(point, hold, withheld.message))
            raise
        self._note(Click(point, hold))

    def hover(self, point: Point) -> None:
        with self._noting_halts():
            self._device.hover(point)
        self._note(Hover(point))

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> None:
        calls = 0

        def counted() -> bool:
            nonlocal calls
            calls += 1
            return work is not None and work()

        with self._noting_halts():
            self._device.wait(seconds, counted if work else None)
        self._note(Wait(max(seconds, 0.0), calls))

    @contextmanager
    def _noting_halts(self) -> Iterator[None]:
        try:
            yield
        except (GameClosed, Stopped, KeyboardInterrupt) as ending:
            self._note(Halt(isinstance(ending, GameClosed), explain_ending(ending)[1]))
            raise


class _Scribe:
    """A thread that turns frames into patches, and has each step kept, in order."""

    def __init__(self, canvas: Canvas, keep: Callable[[Step], None]) -> None:
        self._canvas, self._keep = canvas, keep
        self._thread = ThreadPoolExecutor(1, "recorder")
        self._backlog: deque[tuple[Future[None], int]] = deque()
        self._bytes = 0

    def note(self, item: Step | Frame) -> None:
        size = item.picture.size if isinstance(item, Frame) else 0
        while self._backlog and (self._backlog[0][0].done() or self._bytes + size > BACKLOG_BYTES):
            self._settle_oldest()
        self._backlog.append((self._thread.submit(self._write, item), size))
        self._bytes += size

    def finish(self) -> None:
        self._thread.shutdown()
        while self._backlog:
            self._settle_oldest()

    def _settle_oldest(self) -> None:
        job, size = self._backlog.popleft()
        self._bytes -= size
        job.result()

    def _write(self, item: Step | Frame) -> None:
        self._keep(self._canvas.take(item) if isinstance(item, Frame) else item)


class _Disk:
    """A writer that gives up, with a word for the user, rather than stop the game."""

    def __init__(self, folder: Path, options: Options, title: str | None) -> None:
        self.canvas = Canvas()
        self.troubles: deque[str] = deque()
        self._folder = folder
        self._writer: Writer | None = None
        self._failed = False
        with self._giving_up():
            self._writer = Writer(folder, options, title)

    def add(self, step: Step) -> None:
        if self._writer and not self._failed:
            with self._giving_up():
                self._writer.add(step)

    def close(self) -> None:
        if self._writer:
            with self._giving_up():
                self._writer.close()
                if not self._failed:
                    self._writer.save_last_view(self.canvas.picture)

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        try:
            yield
        except (OSError, BadInput) as error:
            if not self._failed:
                self.troubles.append(
                    Text(
                        "The recording in {path} ends here, but play goes on. {cause}",
                        path=self._folder,
                        cause=_cause(error),
                    )
                )
            self._failed = True
