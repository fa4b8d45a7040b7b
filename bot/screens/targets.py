"""All that may be pressed on a screen, in order: a step that was shown, a skin's button, a plain way on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.pixels import Point
from bot.screens import choice, steps, words
from bot.screens.items import small_print
from bot.screens.page import Page
from bot.screens.refusal import Refusal, on_the_control, refusal
from bot.screens.routes import Routes
from bot.screens.screen import Item, Moment, Screen
from bot.screens.words import Role
from bot.skins.skin import Step
from bot.vision.controls import is_dimmed
from bot.vision.ink import is_number, is_text


@dataclass(frozen=True, eq=False)
class Target:
    screen: Screen
    control: Item
    point: Point
    moment: Moment
    name: str  # its label, or its name in the skin; empty for a sign
    is_best: bool = True  # or else a better one may yet appear
    is_the_pages: bool = False  # it was there all through the level
    is_way_out: bool = False
    step: Step | None = None


def targets(screen: Screen, moment: Moment, page: Page | None, routes: Routes) -> list[Target]:
    if screen.is_read and choice.is_the_persons(screen, moment):
        return []
    level = page.level if page and screen.is_read else None
    found = [*_shown(screen, moment, page, routes, level), *_buttons(screen, moment, page, routes)]
    found += [
        Target(screen, control, control.box.center, moment, control.text, is_best, is_way_out=is_way_out)
        for control, is_best, is_way_out in choice.choices(screen, moment, level)
    ]
    if page and screen.is_read and not _is_for_sale(screen):
        items = [page.as_it_is(each, screen.picture) if each.role else each for each in page.items]
        usable = [each for each in items if _is_usable(each, screen, page)]
        beside = replace(screen, items=(*screen.items, *items), money=(*screen.money, *page.money))
        found += [
            Target(screen, each, each.box.center, moment, each.text, is_the_pages=True)
            for each in choice.on_the_page(beside, moment, usable)
        ]
    return [each for each in found if not screen.is_read or _bears_a_close_look(each)]


def objection(screen: Screen) -> Refusal | None:
    """Why the screen's way on is not pressed, if it has one and there is a reason."""
    reasons = (
        refusal(screen, each)
        for each in screen.buttons
        if each.role not in (Role.AWAY, Role.OFFER, Role.CLOSE)
    )
    return next(filter(None, reasons), None) or refusal(screen, None)


def _shown(
    screen: Screen, moment: Moment, page: Page | None, routes: Routes, level: int | None
) -> Iterator[Target]:
    for step, shown in routes.steps_at(moment):
        if point := steps.locate(step, shown, screen, level):
            target = _at(point, screen, moment, page)
            if not ((reason := refusal(screen, target.control)) and reason.is_certain):
                yield replace(target, step=step)


def _buttons(screen: Screen, moment: Moment, page: Page | None, routes: Routes) -> Iterator[Target]:
    """A bare button may turn up on any screen. So the screen must be read, or else have no words."""
    for name, point in routes.buttons_on(screen, moment):
        target = _at(point, screen, moment, page)
        lines = [each for each in screen.items if each is not target.control]
        if screen.is_read:
            is_plain = choice.agrees_to_nothing(target.control, screen, moment)
        else:
            is_plain = not any(_has_words(screen, each) for each in lines)
        if is_plain and not refusal(screen, target.control):
            yield replace(target, name=name)


def _has_words(screen: Screen, line: Item) -> bool:
    """By its shape. A counter with its icon is shorter."""
    is_long = line.box.width > 2.5 * line.box.height
    return is_long and is_text(screen.picture, line.box) and not is_number(screen.picture, line.box)


def _at(point: Point, screen: Screen, moment: Moment, page: Page | None) -> Target:
    control = steps.control_under(screen, point)
    if not page or control in screen.items or not page.has(screen.picture, control.shape):
        return Target(screen, control, point, moment, control.text)
    labels = (each for each in page.items if each.shape.contains(point)) if screen.is_read else ()
    control = page.as_it_is(next(iter(labels), control), screen.picture)
    return Target(screen, control, point, moment, control.text, is_the_pages=True)


def _bears_a_close_look(target: Target) -> bool:
    """A badge or a caption may be too small for the reading of the whole screen."""
    screen, control = target.screen, target.control
    others = [each.box for each in screen.items if each is not control]
    unread = [
        each
        for each in small_print(screen.picture, control)
        if not any(box.contains(each.box.center) for box in others)
    ]
    close = replace(screen, items=(control, *unread), money=())
    return not unread or not any(
        each.is_certain or not target.step for each in on_the_control(close, control)
    )


def _is_usable(control: Item, screen: Screen, page: Page) -> bool:
    """It is as it was at the deal, and no dialog's shade lies over it."""
    now = screen.picture
    return bool(control.role) and page.has(now, control.box) and not is_dimmed(now, page.picture, control.box)


def _is_for_sale(screen: Screen) -> bool:
    return bool(
        screen.buttons and any(words.plain(each.text) for each in screen.items) and refusal(screen, None)
    )
