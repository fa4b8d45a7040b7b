"""The words that every stage uses for pictures and places in them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Picture: TypeAlias = "NDArray[Any]"  # height x width x 3, 8-bit, in OpenCV's order: blue, green, red
# Other arrays, named by what they hold.
Floats: TypeAlias = "NDArray[Any]"
Indices: TypeAlias = "NDArray[Any]"
Mask: TypeAlias = "NDArray[Any]"
Point: TypeAlias = tuple[int, int]  # x, y

MAX_PICTURE_PIXELS = 70_000_000  # two 8K screens side by side


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def center(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.left + dx, self.top + dy, self.width, self.height)

    def grown(self, dx: int, dy: int) -> Box:
        return Box(self.left - dx, self.top - dy, self.width + 2 * dx, self.height + 2 * dy)

    def within(self, other: Box) -> Box:
        """The part inside `other`, which has no width or no height if they do not meet."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    def cut(self, picture: Picture) -> Picture:
        return picture[self.top : self.bottom, self.left : self.right]


def whole(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])
