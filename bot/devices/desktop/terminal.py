"""Telling the terminal that we run in from the game."""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Callable

# Shells put the command in the title, and so whatever --window asks for. This also finds a terminal
# that is no ancestor of ours, as behind tmux or ssh.
OUR_COMMAND = re.compile(r"\s--window\b|(\bllk(\.exe)?|-m bot|\bstart\.py)\"?\s+(play|calibrate)\b")


def shows_our_command(title: str) -> bool:
    return OUR_COMMAND.search(title) is not None


@functools.cache
def terminal_processes(parent_of: Callable[[int], int]) -> frozenset[int]:
    """The processes that started our shell. A script between the shell and us may well own the game."""
    ancestors = []
    process = _shell()
    while process and (process := parent_of(process)):
        ancestors.append(process)
    return frozenset(ancestors)


def _shell() -> int | None:
    """The leader of our session, if that runs in a terminal."""
    if sys.platform == "win32":
        return None
    try:
        os.close(os.open(os.ctermid(), os.O_RDONLY | os.O_NONBLOCK))
    except OSError:
        return None
    return os.getsid(0)
