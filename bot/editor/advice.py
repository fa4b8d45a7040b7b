"""What the editor says of a draft: how it stands, and what to do next."""

from __future__ import annotations

from bot.editor import paint
from bot.editor.draft import Draft
from bot.language import Text
from bot.matcher.board import UNKNOWN


def hint(draft: Draft, chosen: int, boxing: bool) -> Text:
    if boxing:
        return Text("Drag a box around the game's button. Esc cancels.")
    if draft.grid is None:
        return Text("Set the rows and columns, then drag across the whole board.")
    if chosen:
        return Text("Selected: {count}. Esc clears.", count=chosen)
    if draft.forgotten:
        return Text("The skin was made on another grid. Saving replaces its tiles.")
    return Text("Click tiles to select them. Drag the grid or its corners to fit it.")


def verdict(draft: Draft) -> tuple[Text, str, str]:
    """Whether the counts pair up, and the colours in which to say so."""
    piles = draft.piles()
    if not draft.board.tile_count:
        return Text("No tiles are marked in this picture."), paint.DOUBT, paint.DOUBT_TINT
    if odd := sum(pile.odd for pile in piles):
        message = Text("Kinds with an odd count: {count}. They are at the top of the list.", count=odd)
        return message, paint.BAD, paint.BAD_TINT
    if any(pile.kind == UNKNOWN for pile in piles):
        return Text("The counts pair up, but some cells are unknown."), paint.DOUBT, paint.DOUBT_TINT
    tiles, kinds = draft.board.tile_count, len(draft.board.kinds())
    message = Text("The counts pair up. Tiles: {tiles}. Kinds: {kinds}.", tiles=tiles, kinds=kinds)
    return message, paint.GOOD, paint.GOOD_TINT
