"""The way on from a screen that nobody has shown. It takes evidence: in doubt, there is none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.screens import words
from bot.screens.refusal import on_the_control, refusal
from bot.screens.screen import Item, Moment, Screen
from bot.screens.words import Role

# The roles that a way on may have, the best first. After a defeat, "Continue" is for sale.
ON_A_SCREEN = {
    Moment.START: (),
    Moment.WON: (Role.NEXT, Role.CONTINUE, Role.START, Role.OK, Role.COLLECT, Role.AGAIN, Role.RESTART),
    Moment.LOST: (Role.AGAIN, Role.RESTART, Role.START, Role.OK),
    Moment.DEAD_END: (Role.SHUFFLE, Role.OK),
    Moment.COVERED: (Role.SHUFFLE, Role.AGAIN, Role.COLLECT, Role.OK, Role.CONTINUE),
}
# Likewise for controls that were there all through the level.
ON_THE_PAGE = {
    Moment.WON: (Role.NEXT, Role.AGAIN, Role.RESTART, Role.START),
    Moment.LOST: (Role.AGAIN, Role.RESTART, Role.START),
    Moment.DEAD_END: (Role.SHUFFLE,),
}
FEWEST_IN_A_PICKER = 3


class Choice(NamedTuple):
    control: Item
    is_best: bool  # or else a better one may yet appear, as "Next" does after "Play again"
    is_way_out: bool = False


def choices(screen: Screen, moment: Moment, level: int | None = None) -> list[Choice]:
    """What may be pressed, the best first. `level` is the game's number for the one just played."""
    if moment is Moment.START or not screen.is_read:
        return []
    level = level or next(filter(None, (words.level_in(each.text) for each in screen.saying("won"))), None)
    ways_on = list(_ways_on(screen, moment, level))
    if any(each.control.role in (Role.NEXT, Role.CONTINUE) for each in ways_on):
        # If that is for sale, the person has to choose.
        ways_on = [each for each in ways_on if each.control.role not in (Role.AGAIN, Role.RESTART)]
    free = [each for each in ways_on if not refusal(screen, each.control)]
    return free + [Choice(each, False, True) for each in _ways_out(screen)]


def on_the_page(screen: Screen, moment: Moment, page: Sequence[Item]) -> list[Item]:
    """Likewise among the page's own controls, which `screen` holds beside whatever is new."""
    roles = ON_THE_PAGE.get(moment, ())
    # A page that lists its levels does not say which is next.
    controls = [each for each in page if each.role in roles and not words.level_in(each.text)]
    controls.sort(key=lambda each: (roles.index(each.role), not each.plate))
    return [each for each in controls if not any(on_the_control(screen, each))]


def is_the_persons(screen: Screen, moment: Moment) -> bool:
    """They have paused the game; or a level in play has ended, which is not for a button to pass over."""
    in_a_level = moment in (Moment.COVERED, Moment.DEAD_END)
    headings = [each for each in screen.saying("paused") if words.length(each.text) <= words.LONGEST_LABEL]
    ended = screen.defeat(tiles_went=False) or any(each.role is Role.NEXT for each in screen.buttons)
    return in_a_level and bool(ended or (headings and not screen.saying("mishap", "reward")))


def agrees_to_nothing(control: Item, screen: Screen, moment: Moment) -> bool:
    """Whether the screen asks no more than whether to go on, and does not speak of throwing progress away."""
    lines = [
        each for each in screen.messages if each is not control and screen.stage.contains(each.box.center)
    ]
    if any(words.says(each.text, "loss") and not each.role for each in lines):
        return False
    if control.role in (Role.NEXT, Role.SHUFFLE, Role.AGAIN, Role.RESTART, Role.CLOSE):
        return True  # its label says what it does
    if moment not in (Moment.DEAD_END, Moment.COVERED):
        return all(
            words.says(each.text, "forward", "again", "restart", "start", "ready")
            for each in lines
            if words.asks(each.text)
        )
    restarts = any(
        words.says(each.text, "restart") and words.says(each.text, "level", "no-moves", "start")
        for each in lines
    )
    return not restarts and all(words.says(each.text, "shuffle") for each in lines if words.asks(each.text))


def _ways_on(screen: Screen, moment: Moment, level: int | None) -> Iterator[Choice]:
    roles = ON_A_SCREEN[moment]
    buttons = [
        each for each in screen.buttons if screen.stage.contains(each.box.center) or each.role is Role.NEXT
    ]
    if moment is Moment.WON and (cell := _next_in_a_picker(screen, level)):
        yield Choice(cell, True)
    controls = [each for each in buttons if each.role in roles and not _is_a_ribbon(each, screen)]
    controls += [
        each
        for each in screen.items
        if each.role in roles and not each.plate and _is_a_link(each, screen, controls)
    ]
    controls.sort(key=lambda each: (roles.index(each.role), not each.plate))
    for each in controls:
        if _is_evident(each, screen, moment, level):
            yield Choice(
                each, each.role not in (Role.AGAIN, Role.RESTART, Role.COLLECT) or moment is not Moment.WON
            )
    if not controls and (only := _only_control(screen, moment)):
        yield Choice(only, False)


def _is_a_ribbon(plate: Item, screen: Screen) -> bool:
    """A heading that names the next level, on a plate of its own above the real button."""
    starts = any(each.role in (Role.START, Role.OK, Role.CONTINUE) for each in screen.items)
    return plate.role is Role.NEXT and starts and _is_a_heading(plate, screen)


def _is_a_link(line: Item, screen: Screen, buttons: list[Item]) -> bool:
    """Bare words may be a control. But a heading stands above the rest, and a hint above the buttons."""
    if (
        not screen.stage.contains(line.box.center)
        or words.asks(line.text)
        or screen.owner(line.box)
        or not words.is_terse(line.text)
    ):
        return False
    is_a_hint = bool(buttons) and all(each.box.top > line.box.bottom for each in buttons)
    return not _is_a_heading(line, screen) and not is_a_hint


def _is_evident(control: Item, screen: Screen, moment: Moment, level: int | None) -> bool:
    """Any advert has a Play or a Continue, and OK agrees to whatever is asked. The rest must bear it out."""
    lines = [
        each for each in screen.messages if each is not control and screen.stage.contains(each.box.center)
    ]
    if control.role is Role.NEXT:
        named, listed = words.level_in(control.text), [words.level_in(each.text) for each in screen.buttons]
        if not named or level:
            return not named or named - 1 == level
        # After "Next level", a number may as well be its price.
        may_be_a_price = words.says(control.text, "forward") and control.text[-1].isdigit()
        return len(set(listed) - {None}) < 2 and not may_be_a_price
    if not agrees_to_nothing(control, screen, moment):
        return False
    if control.role is Role.SHUFFLE:
        return True
    if control.role is Role.RESTART:
        return screen.is_on_the_page or any(each.is_about_the_game for each in lines)
    if moment is Moment.COVERED and control.role is Role.AGAIN:
        return bool(screen.saying("mishap"))
    is_alone = not any(each.role and len(each.text) > 1 for each in screen.buttons if each is not control)
    if control.role is Role.OK and is_alone:
        return True  # with no other answer, it only closes the message
    # Adverts and agreements speak of wins and levels too, but in sentences.
    rest = [each for each in screen.items if each is not control and screen.stage.contains(each.box.center)]
    headings = [each for each in rest if words.length(each.text) <= words.LONGEST_LABEL]
    if any(each.is_about_the_game or each.role is Role.NEXT for each in headings):
        return True
    if not screen.is_on_the_page:
        return False
    if control.role in (Role.OK, Role.AGAIN):  # the question has been found harmless
        return any(
            words.says(each.text, "won", "lost", "no-moves", "shuffle", "forward", "again") for each in lines
        )
    if moment is Moment.COVERED or control.role is Role.COLLECT:
        return bool(screen.saying("reward", "mishap"))
    return not any(len(words.masked(each.text)) > 1 for each in lines if not each.role)


def _only_control(screen: Screen, moment: Moment) -> Item | None:
    """A lone button with any harmless label, or the plaque itself, on a screen that tells of the moment."""
    items = [each for each in screen.items if screen.stage.contains(each.box.center)]
    plates = [
        each
        for each in items
        if each.plate and words.length(each.text) > 2 and not words.is_garbled(each.text)
    ]
    if any(words.asks(each.text) for each in screen.messages) or not any(
        _tells_of(moment, each) for each in items
    ):
        return None
    if moment is not Moment.WON and (
        len(plates) == len(items) or (moment is Moment.COVERED and not screen.is_on_the_page)
    ):
        return None
    plates = [each for each in plates if each.role not in (Role.AWAY, Role.OFFER, Role.CLOSE)]
    # A plate above the rest is a heading's ribbon, and one with a number is a score's.
    plates = [
        each for each in plates if not words.has_stray_number(each.text) and not _is_a_heading(each, screen)
    ]
    is_lone = len(plates) == 1 and not plates[0].role
    return plates[0] if is_lone and agrees_to_nothing(plates[0], screen, moment) else None


def _tells_of(moment: Moment, line: Item) -> bool:
    if moment is Moment.WON:
        is_heading = words.length(line.text) <= words.LONGEST_LABEL
        return words.is_garbled(line.text) or (
            is_heading and (line.is_about_the_game or line.role is Role.NEXT)
        )
    topics = {Moment.LOST: ("lost", "over"), Moment.DEAD_END: ("no-moves",)}.get(
        moment, ("reward", "mishap", "notice")
    )
    return words.says(line.text, *topics)


def _is_a_heading(line: Item, screen: Screen) -> bool:
    """It stands above all other words and controls, but for a cross in the corner."""
    others = [
        each
        for each in screen.items
        if each is not line
        and screen.stage.contains(each.box.center)
        and (words.length(each.text) > 2 or each.role not in (None, Role.CLOSE))
    ]
    return bool(others) and all(each.box.center[1] > line.box.bottom for each in others)


def _next_in_a_picker(screen: Screen, level: int | None) -> Item | None:
    cells = [each for each in screen.buttons if each.text.isdigit()]
    if not level or not cells or len(screen.buttons) < FEWEST_IN_A_PICKER or not screen.saying("level"):
        return None
    numbers = {int(each.text[:6]): each for each in cells}
    return numbers.get(level + 1) if level in numbers else None


def _ways_out(screen: Screen) -> Iterator[Item]:
    """Close or No thanks, with nothing on it; and not if closing is what the screen takes for a yes."""
    if any(
        words.says(each.text, "consent", "cost") and each.role is None for each in screen.saying("closing")
    ):
        return
    is_advert = any(words.says(each.text, "advert") for each in screen.items)
    for each in sorted(screen.items, key=lambda each: not words.plain(each.text)):
        is_plain = each.role is Role.CLOSE or (each.role is Role.SKIP and is_advert)
        in_a_corner = all(other.box.bottom > each.box.top for other in screen.items)
        placed = in_a_corner if len(each.text) == 1 and each.text.casefold() in "×✕✖✗✘╳❌x" else True
        # A countdown on it means that it does not work yet.
        if (
            is_plain
            and placed
            and not words.has_stray_number(each.text)
            and not any(on_the_control(screen, each))
        ):
            yield each
