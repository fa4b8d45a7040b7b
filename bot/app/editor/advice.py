"""What the editor says of a draft: how it stands, and what to do next."""

from __future__ import annotations

from bot.app import theme
from bot.language import Text
from bot.matcher.board import UNKNOWN
from bot.skins.draft import Draft


def hint(draft: Draft, chosen: int, boxing: bool, no_board: bool) -> Text:
    """`no_board` is the person's word that the picture shows none."""
    if boxing:
        return Text("Drag a box around the game's button. Esc cancels.")
    if no_board and draft.boxes:
        return Text("Choose when the button is to be pressed, and save.")
    if no_board:
        return Text("Drag a box around the game's button.")
    if draft.grid is None:
        return Text("Set the rows and columns, then drag across the whole board.")
    if chosen:
        return Text("Selected: {count}. Esc clears.", count=chosen)
    if draft.forgotten:
        return Text("The skin was made on another grid. Saving replaces its tiles.")
    return Text("Click tiles to select them. Drag the grid or its corners to fit it.")


def verdict(draft: Draft, no_board: bool) -> tuple[Text, str, str]:
    """Whether the counts pair up, and the colours in which to say so."""
    piles = draft.piles()
    if draft.grid is None and draft.boxes:
        return (
            Text("Buttons boxed in this picture: {count}.", count=len(draft.boxes)),
            theme.GOOD,
            theme.GOOD_TINT,
        )
    if no_board:
        message = Text(
            "No board is marked. If the picture does show one, untick No board here, and draw its grid."
        )
        return message, theme.DOUBT, theme.DOUBT_TINT
    if not draft.board.tile_count:
        return Text("No tiles are marked in this picture."), theme.DOUBT, theme.DOUBT_TINT
    if odd := sum(pile.odd for pile in piles):
        message = Text("Kinds with an odd count: {count}. They are at the top of the list.", count=odd)
        return message, theme.BAD, theme.BAD_TINT
    if any(pile.kind == UNKNOWN for pile in piles):
        return Text("The counts pair up, but some cells are unknown."), theme.DOUBT, theme.DOUBT_TINT
    tiles, kinds = draft.board.tile_count, len(draft.board.kinds())
    message = Text("The counts pair up. Tiles: {tiles}. Kinds: {kinds}.", tiles=tiles, kinds=kinds)
    return message, theme.GOOD, theme.GOOD_TINT
