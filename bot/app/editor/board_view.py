"""The screenshot with its grid. A click picks a cell; a drag moves the grid, or boxes a button."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Collection

from bot.app import theme
from bot.app.editor import paint
from bot.app.theme import px
from bot.matcher.board import EMPTY, Cell
from bot.pixels import Box, Point, whole
from bot.skins.draft import Draft

HANDLE = 7  # half the side of a corner's handle, at 100% scaling
SLIP = 6  # a pointer that moves less than this has clicked, not dragged
MAX_ZOOM = 3.0
PADDING = 14


class BoardView(tk.Canvas):
    def __init__(
        self,
        parent: tk.Misc,
        draft: Draft,
        on_cell: Callable[[Cell | None], None],
        on_box: Callable[[Box], None],
    ) -> None:
        super().__init__(parent, background=theme.BACKDROP, highlightthickness=0, width=500, height=300)
        self.boxing = False  # whether a drag draws a button's box, and leaves the grid alone
        self.shape = (8, 12)  # rows and columns of a grid that is being dragged
        self._draft, self._on_cell, self._on_box = draft, on_cell, on_box
        self._chosen: Collection[Cell] = ()
        self._part = whole(draft.picture)
        self._zoom, self._origin = 1.0, (0.0, 0.0)
        self._press: Point = (0, 0)
        self._dragging = False
        self.bind("<Configure>", lambda _: self._draw_picture())
        self.bind("<Motion>", self._hover)
        self.bind("<ButtonPress-1>", self._pressed)
        self.bind("<B1-Motion>", self._dragged)
        self.bind("<ButtonRelease-1>", self._released)

    def show(self, draft: Draft, chosen: Collection[Cell]) -> None:
        self._draft, self._chosen = draft, chosen
        self._draw_marks()

    def look_at(self, part: Box) -> None:
        """Fill the view with this part of the picture."""
        self._part = part.within(whole(self._draft.picture))
        self._draw_picture()

    def to_view(self, x: float, y: float) -> Point:
        return round(self._origin[0] + x * self._zoom), round(self._origin[1] + y * self._zoom)

    def _to_picture(self, point: Point) -> Point:
        return round((point[0] - self._origin[0]) / self._zoom), round(
            (point[1] - self._origin[1]) / self._zoom
        )

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        return *self.to_view(box.left, box.top), *self.to_view(box.right, box.bottom)

    def _draw_picture(self) -> None:
        part, width, height = self._part, self.winfo_width(), self.winfo_height()
        room = max(1, width - 2 * PADDING), max(1, height - 2 * PADDING)
        self._zoom = min(room[0] / part.width, room[1] / part.height, MAX_ZOOM * px(self, 100) / 100)
        left, top = (width - part.width * self._zoom) // 2, (height - part.height * self._zoom) // 2
        self._origin = left - part.left * self._zoom, top - part.top * self._zoom
        self._photo = theme.photo(self, part.cut(self._draft.picture), self._zoom)
        self.delete("all")
        self.create_image(left, top, image=self._photo, anchor="nw")
        self._draw_marks()

    def _draw_marks(self) -> None:
        self.delete("mark")
        draft, grid = self._draft, self._draft.grid
        for box in draft.boxes.values():
            for colour, width in ((theme.INK, 5), (paint.BUTTON, 3)):
                self.create_rectangle(self._corners(box), outline=colour, width=px(self, width), tags="mark")
        if grid is None:
            return
        handle = px(self, HANDLE)
        self._draw_grid(grid.box, grid.rows, grid.cols)
        unpaired = draft.unpaired
        half_x, half_y = (size * self._zoom / 2 for size in grid.pitch)
        for cell, value in draft.board.items():
            x, y = self.to_view(*grid.center(cell))
            frame = x - half_x + 2, y - half_y + 2, x + half_x - 2, y + half_y - 2
            if cell in self._chosen:
                self.create_rectangle(frame, outline=theme.PAPER, width=px(self, 7), tags="mark")
                self.create_rectangle(frame, outline=theme.ACCENT, width=px(self, 4), tags="mark")
            elif cell in unpaired or cell in draft.doubted:
                self.create_rectangle(
                    frame, outline=theme.BAD if cell in unpaired else "orange", width=px(self, 3), tags="mark"
                )
            if value != EMPTY:
                self._draw_tag(frame[0], frame[1], value, max(8, min(px(self, 12), round(half_y / 2))))
        left, top, right, bottom = self._corners(grid.box)
        for x, y in ((left, top), (right, top), (left, bottom), (right, bottom)):
            self.create_oval(
                x - handle,
                y - handle,
                x + handle,
                y + handle,
                fill=paint.GRID,
                outline=theme.INK,
                tags="mark",
            )

    def _draw_tag(self, x: float, y: float, kind: int, size: int) -> None:
        font = ("TkDefaultFont", -size, "bold")
        text = self.create_text(
            x + 1, y, text=paint.kind_label(kind), anchor="nw", font=font, fill=theme.INK, tags="mark"
        )
        self.tag_lower(
            self.create_rectangle(self.bbox(text), fill=paint.kind_colour(kind), width=0, tags="mark"), text
        )

    def _draw_grid(self, box: Box, rows: int, cols: int) -> None:
        left, top, right, bottom = self._corners(box)
        for row in range(1, rows):
            y = top + (bottom - top) * row / rows
            self.create_line(left, y, right, y, fill=paint.GRID, tags="mark")
        for col in range(1, cols):
            x = left + (right - left) * col / cols
            self.create_line(x, top, x, bottom, fill=paint.GRID, tags="mark")
        self.create_rectangle(left, top, right, bottom, outline=paint.GRID, width=2, tags="mark")

    def _opposite_corner(self, point: Point) -> Point | None:
        """If the point is on one of the grid's handles, the corner across from it."""
        if self.boxing or self._draft.grid is None:
            return None
        box = self._draft.grid.box
        for x, far_x in ((box.left, box.right), (box.right, box.left)):
            for y, far_y in ((box.top, box.bottom), (box.bottom, box.top)):
                if math.dist(point, self.to_view(x, y)) <= px(self, 1.8 * HANDLE):
                    return far_x, far_y
        return None

    def _box_dragged_to(self, point: Point) -> Box:
        (x, y), start, grid = self._to_picture(point), self._to_picture(self._press), self._draft.grid
        anchor = self._opposite_corner(self._press)
        if not anchor and not self.boxing and grid and grid.box.contains(start):
            return grid.box.moved(x - start[0], y - start[1])
        far_x, far_y = anchor or start
        return Box(min(x, far_x), min(y, far_y), abs(x - far_x), abs(y - far_y)).within(
            whole(self._draft.picture)
        )

    def _cell_at(self, point: Point) -> Cell | None:
        (x, y), grid = self._to_picture(point), self._draft.grid
        if grid is None or not grid.box.contains((x, y)):
            return None
        return (y - grid.box.top) * grid.rows // grid.box.height, (
            x - grid.box.left
        ) * grid.cols // grid.box.width

    def _hover(self, event: tk.Event[tk.Canvas]) -> None:
        point = event.x, event.y
        on_cell = not self.boxing and self._cell_at(point)
        self.configure(
            cursor="fleur" if self._opposite_corner(point) else "hand2" if on_cell else "crosshair"
        )

    def _pressed(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        self._press, self._dragging = (event.x, event.y), False

    def _dragged(self, event: tk.Event[tk.Canvas]) -> None:
        point = event.x, event.y
        self._dragging |= math.dist(point, self._press) > (
            0 if self._opposite_corner(self._press) else px(self, SLIP)
        )
        if self._dragging:
            self.delete("mark")
            self._draw_grid(self._box_dragged_to(point), *((1, 1) if self.boxing else self.shape))

    def _released(self, event: tk.Event[tk.Canvas]) -> None:
        if self._dragging:
            self._on_box(self._box_dragged_to((event.x, event.y)))
        elif not self.boxing:
            self._on_cell(self._cell_at(self._press))
