"""What a line of a game's text means. The parts that it is told by are data, in words.toml."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path

LONGEST_LABEL = 28  # in Latin letters, of which a Chinese character takes two and a half

_NUMERALS = "零一二三四五六七八九"
_NUMBER = f"(?:[0-9]+|[{_NUMERALS[1:]}十]+(?= ?[关關局轮輪级級]))"
_ARROW = re.compile("[→⇒⇨➔➜➝➞➡➤➢▶▷►»›>⟶]")
_CROSS = re.compile("[×✕✖✗✘╳❌xX]")
_CLOCK = re.compile(r"\d:\d\d")
_MONEY = re.compile("[💎💰🪙💵💳🎫]")
_GARBLE = re.compile("[?？\ufffd¡-ÿμ]")
_VIETNAMESE_ONLY = range(0x1EA0, 0x1EFA)  # letters that the model lacks, and so may leave out
_USES = re.compile(
    r"(?:[x×(（剩余餘]|left|còn|残り)[ :：]*(\d+)|(\d+) *(?:[x×/次回]|left)|\D(\d)\W*$", re.IGNORECASE
)


class Role(Enum):
    """What a control says that it does."""

    NEXT = auto()  # names the next level, so it needs no other evidence
    CONTINUE = auto()
    START = auto()
    AGAIN = auto()
    RESTART = auto()
    SHUFFLE = auto()
    OK = auto()
    COLLECT = auto()
    CLOSE = auto()
    SKIP = auto()
    AWAY = auto()  # Home, Share, Settings: never pressed unasked
    OFFER = auto()  # buys, shows a video, signs in


def role_of(label: str) -> Role | None:
    """By its parts: NEXT for "On to the next stage", "Vòng sau" and "第 4 关". None for a sentence."""
    if _CROSS.fullmatch(label.strip()):
        return Role.CLOSE
    if not plain(label):
        return Role.CONTINUE if _ARROW.search(label) else None
    if length(label) > LONGEST_LABEL:
        return None
    if says(label, "close") and not _rest(label, "close", "advert"):
        return Role.CLOSE
    if says(label, "skip") and not _rest(label, "skip", "advert"):
        return Role.SKIP
    if shows_money(label) or says(
        label, "cost", "video", "subscription", "consent", "sign-in", "advert", "skip"
    ):
        return Role.OFFER
    if re.search(r"x ?[2-9]\b", plain(label)) and not says(label, "shuffle", "away"):
        return Role.OFFER  # a reward so many times over
    if says(label, "away"):
        return Role.AWAY
    for role, topic in ((Role.SHUFFLE, "shuffle"), (Role.AGAIN, "again")):
        if says(label, topic):
            return role
    if says(label, "restart") and _is_only(label, "restart", "start", "level"):
        return Role.RESTART
    if says(label, "forward"):
        return Role.NEXT if says(label, "level") else Role.CONTINUE
    if level_in(label) and _is_only(label, "level", "start"):
        return Role.NEXT
    for role, topic in ((Role.START, "start"), (Role.COLLECT, "collect"), (Role.OK, "ok")):
        if says(label, topic) and _is_only(label, topic, "level"):
            return role
    return None


def says(line: str, *topics: str) -> bool:
    """Whether the line holds a part from one of these lists."""
    return any(_parts(topic).search(plain(line)) for topic in topics)


def level_in(line: str) -> int | None:
    """The level that it names: 4 for "Level 4", "第四关" and "ステージ 4"."""
    words, level = plain(line), _parts("level").pattern
    found = re.search(
        f"(?:{level}) ?卡? ?([0-9]+)|(?<![下上来來玩新])({_NUMBER}) ?(?=[^ -~])(?:{level})", words
    )
    number = found and (found[1] or found[2])
    if not number or number.isdigit():
        return int(number[:6]) if number else None
    tens, ten, ones = number.rpartition("十")
    return 10 * bool(ten) * max(1, _NUMERALS.find(tens[:1])) + _NUMERALS.find(ones[:1])


def has_stray_number(label: str) -> bool:
    """Whether it has a number that is not a level's. On a button, that is taken for a price."""
    numbers = re.findall("[0-9]+", plain(label).replace("0k", ""))
    return not label.isdigit() and any(int(number[:6]) != level_in(label) for number in numbers)


def uses_left(label: str) -> int | None:
    """3 for "Shuffle x3", "洗牌(3)" and "Shuffle 3". None for "Shuffle 30", which may be a price."""
    found = _USES.search(unicodedata.normalize("NFKC", label))
    return int(next(filter(None, found.groups()))[:6]) if found else None


def has_amount(line: str) -> bool:
    """Whether it has so many of something that a game does not just count, as in "5 acorns" or "-20"."""
    if re.search(r"(?<![0-9a-zA-Z)])[-−–] ?[1-9]", line):
        return True
    if len(sentences := re.split(r"[.!?](?: |$)|[。！，]", line)) > 1:
        return any(map(has_amount, sentences))
    rest = re.sub(f"(?:{_parts('level').pattern}|{_parts('tally').pattern}) ?[0-9][0-9 ]*", " ", plain(line))
    units = re.findall(r"[0-9] ?([^\W\d].*)", rest)
    return any(not any(_parts(each).match(unit) for each in ("tally", "level", "no-unit")) for unit in units)


def has_unexplained_number(line: str) -> bool:
    """A number among words of which none tells what it counts. They may be in a language that is not read.

    With nothing after it, one of three digits or more is taken for a score.
    """
    has_both = re.search(r"(?<![\d,.])\d{1,2}(?![,.]?\d)", line) and len(masked(line)) > 1
    is_a_sum = re.fullmatch(r"[0-9 xsm]*", plain(line))  # "48 x 10", "2m 5s"
    return bool(
        has_both
        and not is_a_sum
        and not says(line, "tally", "level", "won", "mishap")
        and not _CLOCK.search(line)
    )


def is_terse(label: str) -> bool:
    """It has little beside the parts that labels are made of. A message may use those too."""
    return len(_rest(label, "forward", "level", "start", "again", "restart", "shuffle", "ok", "collect")) <= 6


def is_praise(line: str) -> bool:
    """ "You win!" is, and "Win big prizes" is not."""
    return says(line, "won") and _is_only(line, "won")


def is_badge(text: str) -> bool:
    """It says no more than that this is an advert."""
    return says(text, "advert") and not _rest(text, "advert")


def names_a_price(line: str) -> bool:
    return bool(re.search("[0-9]", line)) and (shows_money(line) or says(line, "cost", "currency"))


def shows_money(line: str) -> bool:
    return bool(_MONEY.search(line)) or any(unicodedata.category(letter) == "Sc" for letter in line)


def asks(line: str) -> bool:
    return bool(re.search("[?？]|吗|嗎|是否|ますか", line))


def is_garbled(line: str) -> bool:
    """As the text of an old Chinese program is on a system with another code page."""
    if "?" in line and re.fullmatch(r"[\d\s?,.!]*[27?]{4}[\d\s?,.!]*", line):
        return True  # the model reads a row of question marks as twos or sevens
    marks = len(_GARBLE.findall(line))
    return marks >= 2 and marks >= 0.5 * len(re.sub(r"[\d\s]", "", line))


def masked(line: str) -> str:
    """Its words without their numbers, by which it is known again on another level."""
    return re.sub(f"{_NUMBER}| ", "", plain(line))


def length(line: str) -> float:
    return sum(1 if letter.isascii() else 2.5 for letter in plain(line))


@lru_cache(maxsize=512)
def plain(line: str) -> str:
    """In small letters with no accents or punctuation, and without the neutral phrases."""
    return _parts("free").sub(" free ", _parts("neutral").sub(" ", _folded(line))).strip()


def _is_only(label: str, *topics: str) -> bool:
    """Whether it has no more than these parts and fillers. An icon may have been read as one letter."""
    return len(_rest(label, *topics)) <= (len(plain(label)) > 2)


def _rest(label: str, *topics: str) -> str:
    """Its letters that belong neither to these parts nor to a filler."""
    rest = plain(label)
    for topic in (*topics, "filler"):
        rest = _parts(topic).sub(" ", rest)
    return re.sub(r"[\d\s]", "", rest)


def _folded(text: str) -> str:
    text = re.sub("(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", text)  # a space that the reading has lost
    text = text.casefold().replace("đ", "d").replace("×", "x").replace("&", " and ")
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.sub(r"[\W_]+", " ", unicodedata.normalize("NFC", "".join(letters))).strip()


def _pattern(part: str) -> str:
    """A Latin part must be whole words, or "ad" would be found in "ready"."""
    may_drop = sum(ord(letter) not in _VIETNAMESE_ONLY for letter in part) > 1
    pieces = (
        {"#": "[0-9]+", "*": "[a-z]*"}.get(letter)
        or re.escape(_folded(letter)) + "?" * (may_drop and ord(letter) in _VIETNAMESE_ONLY)
        for letter in part
        if _folded(letter) or letter in "#*"
    )
    # Spaces come and go between the letters of a label, but a short word must not be made up of two.
    body = (" ?" if len(part) > 3 or not _folded(part).isascii() else "").join(pieces)
    return f"(?<![a-z]){body}(?![a-z])" if _folded(part).isascii() else body


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def _parts(topic: str) -> re.Pattern[str]:
    return re.compile("|".join(map(_pattern, sorted(_lists()[topic], key=len, reverse=True))))
