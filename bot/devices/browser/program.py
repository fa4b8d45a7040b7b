"""Finding an installed browser, and running it with a pipe. A port would let any program into its profile."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from bot.errors import Unsupported
from bot.files import cannot_write, cause_of
from bot.language import Text
from bot.language.problem import Problem

LEAVING_SECONDS = 3.0  # to write its profile; Windows gives a closed console five in all
FLAGS = (
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    "--window-size=1280,960",
    "--force-device-scale-factor=1",
    "--ozone-platform-hint=auto",  # Wayland, where there is that
    "--edge-skip-compat-layer-relaunch",  # a relaunch would lose the pipe
    # Without these a page that is covered or minimised stands still.
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-background-timer-throttling",
    "--disable-features=CalculateNativeWinOcclusion,Translate",
)
NAMES = ("microsoft-edge", "google-chrome", "google-chrome-stable", "chromium", "chromium-browser")


class Running(NamedTuple):
    commands: IO[bytes]
    answers: IO[bytes]
    log: IO[bytes]

    @property
    def last_words(self) -> str:
        self.log.seek(0)
        return "".join(self.log.read().decode(errors="replace").strip().splitlines()[-1:])[-300:]


def find_browser() -> str:
    if chosen := os.environ.get("LLK_BROWSER"):
        if found := shutil.which(chosen.strip('"')):
            return found
        raise Unsupported(
            Problem(
                "no-browser",
                Text("LLK_BROWSER is {value!r}, which is no program.", value=chosen),
                Text("Give a browser's path."),
            )
        )
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
    on_windows = (
        "Microsoft/Edge/Application/msedge.exe",
        "Google/Chrome/Application/chrome.exe",
        "Chromium/Application/chrome.exe",
    )
    on_macos = ("Microsoft Edge", "Google Chrome", "Chromium")
    places = [
        *(str(Path(folder, program)) for folder in folders for program in on_windows),
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in on_macos),
        *NAMES,
    ]
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    raise Unsupported(
        Problem(
            "no-browser",
            Text("No Edge, Chrome or Chromium was found."),
            Text("Install one, or name it in LLK_BROWSER."),
        )
    )


@contextmanager
def running(program: str, profile: Path) -> Iterator[Running]:
    """A browser leaves by itself once its commands' pipe is closed, so even a kill leaves none behind."""
    try:
        profile.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(profile, error) from error
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    command = [
        program,
        *FLAGS,
        f"--user-data-dir={profile}",
        *["--headless"] * (not has_screen),
        "about:blank",
    ]
    (its_commands, commands), (answers, its_answers) = os.pipe(), os.pipe()
    with (
        os.fdopen(commands, "wb", 0) as writer,
        os.fdopen(answers, "rb", 0) as reader,
        tempfile.TemporaryFile() as log,
    ):
        try:
            process = _start(command, its_commands, its_answers, log)
        except OSError as error:
            raise Unsupported(
                Problem(
                    "no-browser",
                    Text("The browser did not start: {cause}", cause=cause_of(error)),
                    Text("Update it, or name another in LLK_BROWSER."),
                )
            ) from error
        finally:
            os.close(its_commands)
            os.close(its_answers)
        try:
            yield Running(writer, reader, log)
        finally:
            writer.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(LEAVING_SECONDS)
            _kill(process)


if sys.platform == "win32":
    import msvcrt

    def _start(command: list[str], commands: int, answers: int, log: IO[bytes]) -> subprocess.Popen[bytes]:
        handles = [msvcrt.get_osfhandle(end) for end in (commands, answers)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            [*command, "--remote-debugging-io-pipes={},{}".format(*handles)],
            stdin=subprocess.DEVNULL, stdout=log, stderr=log,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
        )  # fmt: skip

    def _kill(process: subprocess.Popen[bytes]) -> None:
        process.kill()
        process.wait()

else:

    def _start(command: list[str], commands: int, answers: int, log: IO[bytes]) -> subprocess.Popen[bytes]:
        """It takes the pipe as descriptors 3 and 4, which only a shell can number without a fork hook."""
        return subprocess.Popen(
            ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", *command],
            stdin=commands, stdout=answers, stderr=log, start_new_session=True,
        )  # fmt: skip

    def _kill(process: subprocess.Popen[bytes]) -> None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
