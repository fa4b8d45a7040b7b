"""Whether a grid of pictures that follows a level is the next one. A shop has the same look."""

from __future__ import annotations

from dataclasses import replace

from bot.screens import words
from bot.screens.page import Page
from bot.screens.reading import read_screen
from bot.screens.refusal import Refusal, refusal
from bot.vision.controls import overlap
from bot.vision.ink import is_number, is_text
from bot.vision.reading import Detection

FEWEST_PRICE_TAGS = 3


def doubt(found: Detection, page: Page, has_new_tiles: bool, reads: bool) -> Refusal | None:
    """Why not to play it. The page around it must be the last level's, or say nothing that a shop would."""
    new_page, bare = Page(found.picture, found.reading.grid), found.picture.copy()
    board = new_page.board
    board.cut(bare)[:] = 128
    shapes = read_screen(bare, page, reads=False).items
    has_new_words = any(is_text(bare, each.box) and not is_number(bare, each.box) for each in shapes)
    if not reads:
        return Refusal("", False) if has_new_tiles and has_new_words else None
    if not has_new_tiles and not has_new_words:
        return None
    screen = read_screen(found.picture if has_new_tiles else bare, page, reads=True)
    tags = [each for each in screen.items if overlap(each.box, board) and words.names_a_price(each.text)]
    if len(tags) >= FEWEST_PRICE_TAGS:
        return Refusal(tags[0].text, True)
    # An advert or a button beside a board is no reason to leave the board alone.
    lines = [
        each
        for each in screen.messages
        if not board.contains(each.box.center) and not words.says(each.text, "advert")
    ]
    money = tuple(sign for sign in screen.money if not overlap(sign, board))
    reason = refusal(replace(screen, items=tuple(lines), money=money), None)
    if not has_new_tiles:
        return reason if reason and reason.is_certain and words.names_a_price(reason.sight) else None
    if reason:
        return reason._replace(is_certain=reason.is_certain or bool(reason.sight))
    is_next = page.level is not None and new_page.level == page.level + 1
    sentences = [
        each for each in lines if words.length(each.text) > words.LONGEST_LABEL and not each.is_about_the_game
    ]
    return Refusal("", False) if sentences and not is_next else None
