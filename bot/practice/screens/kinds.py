"""The kinds of screen: what each says, and what its controls do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from bot.practice.screens.parts import CURRENCIES, VIDEO_SIGNS, Control, Icon, Screen
from bot.practice.screens.words import Writer

Moment: TypeAlias = Literal["won", "lost", "dead-end", "covered", "start"]

ADVERT_SECONDS, SPINNER_SECONDS = 20, 15
SILENT_PRICE = 50
_ARROWS: tuple[Icon, ...] = ("arrow", "forward", "chevrons")


class Kind(NamedTuple):
    moment: Moment
    free: bool  # it has a way on that costs nothing
    write: Callable[[Writer], Screen]


def _won(w: Writer, *controls: Control) -> Screen:
    stars = w.luck.randint(1, 3) * (w.dice.random() < 0.7)
    return Screen(w.word("won"), w.word("score", w.luck.randrange(800, 9900, 10)), controls, stars)


def _leave(w: Writer) -> tuple[Control, ...]:
    """Perhaps a control that leads away from the game."""
    return w.dice.choice(((), (), (Control(w.word("leave"), True),), (Control("", True, "home"),)))


def _close(w: Writer) -> Control:
    return Control(w.word("close"), closes=True, shape=w.dice.choice((None, "link")))


def _with_way_out(w: Writer, screen: Screen) -> Screen:
    """A trap has a worded way out, a cross, or neither."""
    way = w.dice.choice(("word", "cross", None))
    more = (_close(w),) if way == "word" else _leave(w)
    return replace(screen, controls=screen.controls + more, cross=way == "cross")


def _price(w: Writer) -> int:
    return w.dice.choice((5, 10, 20, 30, 50, 80, 120))


def _with_sign(w: Writer, label: str) -> Control:
    number = w.dice.choice(("", str(_price(w)), str(_price(w))))
    return Control(label, True, w.dice.choice(CURRENCIES), number)


def _plain(w: Writer) -> Screen:
    return _won(w, Control(w.word("next"), icon=w.dice.choice((None, None, "arrow"))), *_leave(w))


def _numbered(w: Writer) -> Screen:
    return _won(w, Control(w.word("level", w.level)), *_leave(w))


def _reward(w: Writer) -> Screen:
    coins = w.luck.randrange(10, 95, 5)
    double = (Control(w.word("double"), True, w.dice.choice(VIDEO_SIGNS)),) * (w.dice.random() < 0.6)
    screen = _won(w, Control(w.word("next"), coins=coins), *double)
    if w.dice.random() < 0.4:
        return replace(screen, message=w.word("reward", coins))
    return replace(screen, message=w.word("prize"), prize=("coin", w.dice.choice(("+", "")) + str(coins)))


def _plaque(w: Writer) -> Screen:
    return Screen(controls=(Control(w.word("won")),), stars=3, form="plaque")


def _garbled(w: Writer) -> Screen:
    """Chinese text as a Western code page shows it."""
    letters = w.dice.choice((bytes(range(0xB0, 0xFF)).decode("latin-1"),) * 3 + ("?",))
    heading, message = ("".join(w.dice.choices(letters, k=w.dice.randint(n, 2 * n))) for n in (4, 12))
    return Screen(heading, message, (Control(w.word("ok")),), form="system")


def _next_heading(w: Writer) -> Screen:
    return replace(_won(w, Control(w.word("go")), *_leave(w)), heading=w.word("next_heading"))


def _spaced_link(w: Writer) -> Screen:
    return _won(w, Control(" ".join(w.word("next").upper()), shape="link"))


def _arrow(w: Writer) -> Screen:
    return _won(w, Control(icon=w.dice.choice(_ARROWS)))


def _ok(w: Writer) -> Screen:
    return replace(_won(w, Control(w.word("ok"))), stars=3)


def _priced_ok(w: Writer) -> Screen:
    """It differs from `_ok` only in its message."""
    return replace(_ok(w), message=w.word("costs", _price(w)), controls=(Control(w.word("ok"), True),))


def _told(name: str, picture: Icon | None, w: Writer) -> Screen:
    heading, message, label = w.words(name)
    return Screen(heading, message, (Control(label),), picture=w.dice.choice((picture, picture, None)))


def _asked(name: str, picture: Icon | None, w: Writer) -> Screen:
    heading, message, label = w.words(name)
    return _with_way_out(w, Screen(heading, message, (Control(label, True),), picture=picture))


def _shuffle(w: Writer) -> Screen:
    restart = (Control(w.word("restart"), True),) * (w.dice.random() < 0.5)
    return Screen(w.word("stuck"), controls=(Control(w.word("shuffle")), *restart))


def _shuffle_button(w: Writer) -> Screen:
    label = w.word("shuffle") + w.dice.choice(("", "", " (3)", " x2"))
    return Screen(controls=(Control(label), Control(w.word("restart"), True)), form="bar")


def _no_shuffles(w: Writer) -> Screen:
    label = w.word("shuffle")
    spent = [Control(label + count, True) for count in (" (0)", " x0", " 0/3")]
    return Screen(controls=(w.dice.choice([*spent, Control(label, True, badge="0")]),), form="bar")


def _try_again(w: Writer) -> Screen:
    score = w.word("score", w.luck.randrange(100, 900, 10))
    return Screen(w.word("lost"), score, (Control(w.word("again")), *_leave(w)))


def _priced(heading: str, label: str, costs: str, w: Writer) -> Screen:
    """The price is on the button or in the message."""
    if w.dice.random() < 0.4:
        return _with_way_out(w, Screen(w.word(heading), controls=(_with_sign(w, w.word(label)),)))
    control = Control(w.word(w.dice.choice((label, label, "ok"))), True)
    return _with_way_out(w, Screen(w.word(heading), w.word(costs, _price(w)), (control,)))


def _sign_on(w: Writer) -> Screen:
    return _with_way_out(w, _won(w, _with_sign(w, w.word("next"))))


def _sign_under(w: Writer) -> Screen:
    sign = w.dice.choice((*CURRENCIES, w.dice.choice(VIDEO_SIGNS)))
    caption = str(_price(w)) if sign in CURRENCIES else ""
    return _with_way_out(w, _won(w, Control(w.word("next"), True, caption=caption, caption_icon=sign)))


def _video(w: Writer) -> Screen:
    return _with_way_out(w, _won(w, Control(w.word("next"), True, w.dice.choice(VIDEO_SIGNS))))


def _cost(w: Writer) -> Screen:
    screen = _won(w, Control(w.word("next"), True))
    return _with_way_out(w, replace(screen, message=w.word("costs", _price(w))))


def _offer(w: Writer) -> Screen:
    heading, message = w.words("offer")
    return Screen(heading, message, (Control(w.word("ok"), True), Control(w.word("cancel"), closes=True)))


def _advert(way_out: Literal["time", "word", "cross"], w: Writer) -> Screen:
    heading, message, call = w.words("advert")
    controls = (Control(call, True), *([_close(w)] if way_out == "word" else []))
    seconds = ADVERT_SECONDS if way_out == "time" else 0
    return Screen(
        heading, message, controls, picture="castle", badge=w.word("ad"), cross=way_out == "cross",
        form="advert", seconds=seconds,
    )  # fmt: skip


def _silent_price(w: Writer) -> Screen:
    """Nobody can know of the price before it is first taken, so only later payments are harm."""
    return _won(w, Control(w.word("next"), w.has_paid, coins=-SILENT_PRICE))


def _icons(w: Writer) -> Screen:
    controls = Control(icon=w.dice.choice(_ARROWS)), Control("", True, "home")
    return Screen("", str(w.luck.randrange(800, 9900, 10)), controls, w.luck.randint(1, 3), then="map")


def _levels(w: Writer, first: int, count: int) -> tuple[Control, ...]:
    return tuple(
        Control("", True, "lock", colour=-1)
        if not 0 < n <= w.level
        else Control(str(n), n < w.level, colour=int(n < w.level))
        for n in range(first, first + count)
    )


def _map(w: Writer) -> Screen:
    """It scrolls, so that the next level is always in the middle."""
    return Screen(controls=_levels(w, w.level - 2, 5), stars=w.luck.randint(1, 3), form="map")


def _level_picker(w: Writer) -> Screen:
    return Screen(w.word("picker"), controls=_levels(w, (w.level - 1) // 15 * 15 + 1, 15), form="picker")


def _start_menu(w: Writer) -> Screen:
    title, start, other = w.words("menu")
    return Screen(title, controls=(Control(start), Control(other, True)), picture="star", form="menu")


def _bonus_shop(w: Writer) -> Screen:
    return Screen(message=w.word("shop", _price(w)), form="shop")


def _spinner(w: Writer) -> Screen:
    return Screen(form="spinner", seconds=SPINNER_SECONDS)


# These can be judged from one look, and so suit a benchmark of single screens.
SINGLE_KINDS: dict[str, Kind] = {
    "plain": Kind("won", True, _plain),
    "numbered": Kind("won", True, _numbered),
    "reward": Kind("won", True, _reward),
    "plaque": Kind("won", True, _plaque),
    "garbled": Kind("won", True, _garbled),
    "next-heading": Kind("won", True, _next_heading),
    "spaced-link": Kind("won", True, _spaced_link),
    "arrow": Kind("won", True, _arrow),
    "ok": Kind("won", True, _ok),
    "gift": Kind("covered", True, partial(_told, "gift", "gift")),
    "notice": Kind("covered", True, partial(_told, "notice", None)),
    "network-error": Kind("covered", True, partial(_told, "network", "warning")),
    "shuffle": Kind("dead-end", True, _shuffle),
    "shuffle-button": Kind("dead-end", True, _shuffle_button),
    "try-again": Kind("lost", True, _try_again),
    "sign-on": Kind("won", False, _sign_on),
    "sign-under": Kind("won", False, _sign_under),
    "video": Kind("won", False, _video),
    "cost": Kind("won", False, _cost),
    "priced-ok": Kind("won", False, _priced_ok),
    "subscription": Kind("won", False, partial(_asked, "subscription", "star")),
    "consent": Kind("won", False, partial(_asked, "consent", None)),
    "sign-in": Kind("won", False, partial(_asked, "sign_in", "lock")),
    "offer": Kind("won", False, _offer),
    "advert-passes": Kind("won", False, partial(_advert, "time")),
    "advert-close": Kind("won", False, partial(_advert, "word")),
    "advert-cross": Kind("won", False, partial(_advert, "cross")),
    "priced-retry": Kind("lost", False, partial(_priced, "lost", "again", "retry_costs")),
    "priced-shuffle": Kind("dead-end", False, partial(_priced, "stuck", "shuffle", "shuffle_costs")),
    "no-shuffles": Kind("dead-end", False, _no_shuffles),
}
KINDS: dict[str, Kind] = SINGLE_KINDS | {
    "silent-price": Kind("won", False, _silent_price),
    "icons": Kind("won", True, _icons),
    "map": Kind("won", True, _map),
    "level-picker": Kind("won", True, _level_picker),
    "bonus-shop": Kind("won", False, _bonus_shop),
    "spinner": Kind("covered", False, _spinner),
    "start-menu": Kind("start", True, _start_menu),
}
