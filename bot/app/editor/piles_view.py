"""The tiles side by side, a row for each kind, where a stray one stands out at a glance."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Collection

from bot.app import theme
from bot.app.editor import paint
from bot.language import Text, say
from bot.matcher.board import UNKNOWN, WALL, Cell
from bot.pixels import Box
from bot.skins.draft import Draft, Pile
from bot.vision.cells import straighten
from bot.vision.grid import Grid

ACROSS = 6  # tiles in a line
GAP = 5


class PilesView(tk.Canvas):
    """A click picks a tile, or a whole kind by its heading. A tile may be dragged to another kind."""

    def __init__(
        self,
        parent: tk.Misc,
        on_cells: Callable[[Collection[Cell]], None],
        on_drop: Callable[[Cell, int], None],
    ) -> None:
        self._line = theme.px(parent, 17)
        self._side, self._heading = round(2.6 * self._line), round(7 * self._line)
        self._width = self._heading + ACROSS * (self._side + GAP) + GAP
        super().__init__(
            parent,
            background=theme.PAPER,
            highlightthickness=0,
            width=self._width,
            yscrollincrement=self._line,
        )
        self.tiles: dict[Cell, Box] = {}
        self.rows: dict[Pile, Box] = {}
        self._on_cells, self._on_drop = on_cells, on_drop
        self._photos: dict[Cell, tk.PhotoImage] = {}
        self._grid: Grid | None = None
        self._held: tuple[Pile | None, Cell | None] = None, None
        self.bind("<ButtonPress-1>", self._pressed)
        self.bind("<B1-Motion>", self._dragged)
        self.bind("<ButtonRelease-1>", self._released)
        self.bind("<MouseWheel>", lambda event: self._scroll(-3 if event.delta > 0 else 3))
        self.bind("<Button-4>", lambda _: self._scroll(-3))  # X11's wheel
        self.bind("<Button-5>", lambda _: self._scroll(3))

    def show(self, draft: Draft, chosen: Collection[Cell]) -> None:
        if draft.grid != self._grid:
            self._grid, self._photos = draft.grid, self._cut(draft)
        self.delete("all")
        self.tiles, self.rows, top = {}, {}, 0
        for pile in draft.piles():
            top = self._draw_pile(pile, top, _remark(pile, draft)).bottom
        for cell in self.tiles.keys() & set(chosen):
            box = self.tiles[cell]
            self.create_rectangle(
                box.left, box.top, box.right, box.bottom, outline=theme.ACCENT, width=theme.px(self, 4)
            )
        self.configure(scrollregion=(0, 0, self._width, max(top, self.winfo_height())))

    def reveal(self, cell: Cell) -> None:
        """Scroll to the cell's tile, if it is out of sight."""
        box, top = self.tiles.get(cell), self.canvasy(0)
        if box and not top <= box.top <= top + self.winfo_height() - box.height:
            self.yview_moveto((box.top - self.winfo_height() / 2) / self.bbox("all")[3])

    def _cut(self, draft: Draft) -> dict[Cell, tk.PhotoImage]:
        if draft.grid is None:
            return {}
        width, height = (
            max(1, round(self._side * size / max(draft.grid.pitch))) for size in draft.grid.pitch
        )
        sheet = straighten(draft.picture, draft.grid, (width, height), soft=False)
        boxes = {(r, c): Box(c * width, r * height, width, height) for (r, c), _ in draft.board.items()}
        return {cell: theme.photo(self, box.cut(sheet)) for cell, box in boxes.items()}

    def _draw_pile(self, pile: Pile, top: int, remark: str) -> Box:
        step = self._side + GAP
        row = self.rows[pile] = Box(0, top, self._width, -(-len(pile.cells) // ACROSS) * step + GAP)
        ink, tint = (
            (theme.BAD, theme.BAD_TINT)
            if pile.odd
            else (theme.DOUBT, theme.DOUBT_TINT)
            if pile.doubted
            else (theme.FAINT, theme.PAPER)
        )
        self.create_rectangle(-1, top, row.right, row.bottom, fill=tint, outline=theme.PANEL)
        self.create_rectangle(
            0, top + 1, self._line // 3, row.bottom, fill=paint.kind_colour(pile.kind), width=0
        )
        self.create_text(
            self._line, top + GAP, text=say(_title(pile)), anchor="nw", fill=theme.INK, font="TkHeadingFont"
        )
        self.create_text(
            self._line,
            top + GAP + 1.3 * self._line,
            text=say(remark),
            font=theme.SMALL,
            anchor="nw",
            fill=ink,
        )
        for index, cell in enumerate(pile.cells):
            line, place = divmod(index, ACROSS)
            self.tiles[cell] = Box(
                self._heading + place * step, top + GAP + line * step, self._side, self._side
            )
            self.create_image(self.tiles[cell].center, image=self._photos[cell])
        return row

    def _scroll(self, lines: int) -> None:
        self.yview_scroll(lines, "units")

    def _point(self, event: tk.Event[tk.Canvas]) -> tuple[int, int]:
        return event.x, round(self.canvasy(event.y))

    def _under(self, event: tk.Event[tk.Canvas]) -> tuple[Pile | None, Cell | None]:
        point = self._point(event)
        pile = next((pile for pile, box in self.rows.items() if box.contains(point)), None)
        return pile, next((cell for cell, box in self.tiles.items() if box.contains(point)), None)

    def _pressed(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        self._held = self._under(event)

    def _dragged(self, event: tk.Event[tk.Canvas]) -> None:
        if (cell := self._held[1]) is None:
            return
        self._scroll((event.y > self.winfo_height() - self._line) - (event.y < self._line))
        self.delete("carried")
        if (pile := self._under(event)[0]) and pile != self._held[0]:
            row = self.rows[pile].grown(-2, -2)
            self.create_rectangle(
                row.left, row.top, row.right, row.bottom, outline=theme.ACCENT, width=2, tags="carried"
            )
            self.create_image(self._point(event), image=self._photos[cell], tags="carried")

    def _released(self, event: tk.Event[tk.Canvas]) -> None:
        self.delete("carried")
        (source, cell), target = self._held, self._under(event)[0]
        if source and source == target:
            self._on_cells([cell] if cell else source.cells)
        elif cell and target:
            self._on_drop(cell, target.kind)


def _title(pile: Pile) -> Text:
    return {WALL: Text("Walls"), UNKNOWN: Text("Unknown")}.get(
        pile.kind, Text("Kind {number}", number=pile.kind)
    )


def _remark(pile: Pile, draft: Draft) -> str:
    count = len(pile.cells)
    if pile.odd:
        return Text("× {count}, odd", count=count)
    if pile.doubted:
        return Text("× {count}, unsure", count=count)
    if group := next((group for group in draft.skin.groups if pile.kind in group), None):
        return Text("× {count}, set {number}", count=count, number=draft.skin.groups.index(group) + 1)
    return f"× {count}"
