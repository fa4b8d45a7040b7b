"""What a line of a game's text means. The phrases themselves are data, in phrases.toml."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

ROLES = ("next", "continue", "start", "again", "restart", "shuffle", "ok", "decline")

_NUMBER = "[0-9一二三四五六七八九十]+"
_MONEY = re.compile("[💎💰🪙📺🎬🎥📹]")
# What may be left of a picture or a key beside a label: "C Shuffle", "Shuffle (S)", "下一关一" for an arrow.
_ICON = re.compile(
    r"^[^\d\s] +(?=..)|(?<=..) +[^\d\s]$|^[a-z一口回区凶冈](?=[^ -~]{2})|(?<=[^ -~]{2})[a-z一ー口卜]$"
)
_COUNT_IN_BRACKETS = re.compile(r"[(\[]\d\d?(/\d\d?)?[)\]]|\d\d?/\d\d?|\b(?<![\d.,])\d$|(?<=[^\x00-\x7f])\d$")
_VIETNAMESE_ONLY = range(0x1EA0, 0x1EFA)  # letters that the model lacks, and so may leave out


def role_of(label: str) -> str | None:
    """Which of ROLES the whole label names: "next" for "NEXT LEVEL >>", None for "Next level for $1"."""
    if shows_money(label):
        return None
    uncounted = _COUNT_IN_BRACKETS.sub("", unicodedata.normalize("NFKC", label).strip())
    for words in (_plain(label), _ICON.sub("", _plain(label))):
        if role := next((role for role in ROLES if _label(role).fullmatch(words)), None):
            return role
    counted = re.compile(f" ?(?:{_label('count').pattern})$")
    words = _ICON.sub("", counted.sub("", _plain(uncounted)))
    return "shuffle" if _label("shuffle").fullmatch(words) else None


def is_count(text: str) -> bool:
    """Whether it may say how many uses are left, like "3" or "x3"."""
    words = _plain(text)
    return bool(_COUNT_IN_BRACKETS.fullmatch(text.strip()) or _label("count").fullmatch(words))


def says(line: str, *topics: str) -> bool:
    """Whether the line holds a phrase of one of these lists of messages."""
    return any(_anywhere("messages", topic).search(_plain(line)) for topic in topics)


def mentions(line: str, *roles: str) -> bool:
    """Whether the line holds such a label, as "Do you want to play again?" does."""
    return any(_anywhere("labels", role).search(_plain(line)) for role in roles)


def shows_money(line: str) -> bool:
    return bool(_MONEY.search(line)) or any(unicodedata.category(letter) == "Sc" for letter in line)


def is_trap(line: str) -> bool:
    return shows_money(line) or says(line, "cost", "currency", "leave")


def _plain(text: str) -> str:
    """Small letters with no accents, and single spaces for all that is no letter or digit."""
    text = text.casefold().replace("đ", "d").replace("×", "x").replace("&", " and ")
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFC", "".join(letters))).strip()


def _pattern(phrase: str) -> str:
    parts = (
        _NUMBER if letter == "#" else re.escape(plain) + "?" * (ord(letter) in _VIETNAMESE_ONLY)
        for letter in phrase
        if (plain := _plain(letter)) or letter == "#"
    )
    return " *".join(parts)


@cache
def _phrases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


@cache
def _label(role: str) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, _phrases()["labels"][role])))


@cache
def _anywhere(table: str, name: str) -> re.Pattern[str]:
    """A Latin phrase must be whole words, or "ad" would be found in "ready"."""
    patterns = (
        f"(?<![a-z]){_pattern(phrase)}(?![a-z])" if _plain(phrase).isascii() else _pattern(phrase)
        for phrase in _phrases()[table][name]
    )
    return re.compile("|".join(patterns))
