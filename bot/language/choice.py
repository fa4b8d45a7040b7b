"""Which language the user reads."""

from __future__ import annotations

import os
import sys

_WINDOWS_CHINESE = 0x04  # the primary language, in the low ten bits of a language identifier


def wants_chinese() -> bool:
    """By LLK_LANG, else by the system. Output that cannot carry Chinese gets English, not question marks."""
    language = os.environ.get("LLK_LANG") or _system_language()
    return language.lower().startswith("zh") and _can_print_chinese()


def _system_language() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if language := os.environ.get(name):
            # As in gettext, LANGUAGE overrides any locale but the plain one.
            return language if language in ("C", "POSIX") else os.environ.get("LANGUAGE") or language
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_CHINESE:
            return "zh"
    return "en"


def _can_print_chinese() -> bool:
    try:
        "连".encode(getattr(sys.stderr, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
