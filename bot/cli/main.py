"""The `llk` command: its list of commands, and the one place where errors become exit statuses.

A command imports OpenCV, NumPy and the desktop inside its function, so that `llk --help` is quick.
"""

from __future__ import annotations

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from bot import __version__
from bot.cli.app import open_app
from bot.cli.calibrate import calibrate
from bot.cli.demo import demo
from bot.cli.devices import devices
from bot.cli.doctor import doctor
from bot.cli.hint import hint
from bot.cli.history import history
from bot.cli.output import show, show_json, warn
from bot.cli.play import play
from bot.cli.practice import practice
from bot.cli.read import read
from bot.cli.replay import replay
from bot.cli.skins import skins
from bot.cli.solve import solve
from bot.cli.usage import Command, Group, expanded, explain_mistake
from bot.errors import BadInput, BotError, Unsupported
from bot.language import Text, say

app = typer.Typer(
    cls=Group, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)  # fmt: skip


def _show_version(asked: bool) -> None:
    if asked:
        show(f"llk-bot {__version__}")
        raise typer.Exit


@app.callback(help=say(Text("Play LianLianKan (Onet, Pikachu, Shisen-Sho) by reading the screen.")))
def _commands(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help=say(Text("Print the version."))
        ),
    ] = False,
) -> None:
    pass


app.command(help=say(Text("Find the game on the screen and play it.")))(play)
app.command("app", help=say(Text("Open the app: a window for all of this, with no commands to type.")))(
    open_app
)
app.command(help=say(Text("Mark the next pair on top of the game, and click nothing.")))(hint)
app.command(help=say(Text("Watch the bot play a practice game of its own.")))(demo)
app.command(help=say(Text("Read the board in a screenshot.")))(read)
app.command(help=say(Text("List the moves that clear a board, from text or a screenshot.")))(solve)
app.command(help=say(Text("Make a skin from screenshots or a window, or add to one.")))(calibrate)
app.command(help=say(Text("List the skins, or pass one on.")))(skins)
app.command(help=say(Text("Go through a recording or screenshots again, and explain them.")))(replay)
app.command(help=say(Text("List what has been played, and how it ended.")))(history)
app.command(help=say(Text("Open the practice game, to play it yourself.")))(practice)
app.command(help=say(Text("List the Android phones and emulators.")))(devices)
app.command(help=say(Text("Check that this machine can play, and say how to mend it.")))(doctor)
for _command in app.registered_commands:
    _command.cls = Command


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # GBK has no tick, and cp1252 no Chinese
    # Our matrices are small, and BLAS threads that spin while idle take a core from the game.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # start-up makes many objects and no garbage
    sys.exit(run(expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]))


def launch_app() -> NoReturn:
    """`llk-app`, which on Windows has no console."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # libraries write to them regardless
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    sys.argv[1:] = ["app"]
    main()


def run(arguments: list[str]) -> int:
    try:
        return app(arguments or ["--help"], prog_name="llk", standalone_mode=False) or 0
    except BotError as error:
        return _fail(error, arguments)
    except typer.TyperException as error:
        cause = explain_mistake(error)
        return _fail(BadInput(Text("{cause} See llk --help.", cause=cause)), arguments)
    except MemoryError:
        return _fail(
            Unsupported(Text("There is too little memory. Close other programs, or use a smaller picture.")),
            arguments,
        )


def _fail(error: BotError, arguments: list[str]) -> int:
    warn(error.message)
    if "--json" in arguments:
        show_json({"error": error.message, "code": error.code})
    return error.exit_status
