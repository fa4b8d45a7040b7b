"""Telling which stored skin a picture shows, at little cost to games that have none."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Picture
from bot.skins.check import checked, disagreement, merged_cells
from bot.skins.reader import in_skin_numbers, knows_most_of, outweighs, placed, read_with_skin, search
from bot.skins.skin import Skin
from bot.skins.store import list_skins
from bot.vision.reader import KnownReading, area_of, read_board, resemblance
from bot.vision.reading import Detection, Reading

FEW_TILES = 24  # below this, a doubtful reading may have the wrong pitch too
SMALLEST_SHIPPED = 0.85  # scale: everyone pays for a search for the shipped skins, and small scales cost most
RESEMBLES = 0.85  # the usual correlation of a few tiles with a skin's, from which it gets a closer look

Notify = Callable[[Text], object]
Attempt = tuple[Skin, KnownReading | None]


class SkinIndex:
    def __init__(
        self, own: Sequence[Skin] = (), shipped: Sequence[Skin] = (), names: Sequence[str] = (),
        notify: Notify | None = None,
    ) -> None:  # fmt: skip
        """`notify` is told of each skin that is passed over for a fault of its own."""
        self._own, self._shipped, self._notify = own, shipped, notify
        self.names = names or [skin.name for skin in (*own, *shipped)]  # broken skins have theirs too

    @classmethod
    def stored(cls, notify: Notify | None = None) -> SkinIndex:
        """The stored skins that can be loaded."""
        own: list[Skin] = []
        shipped: list[Skin] = []
        for stored in list_skins():
            try:
                (shipped if stored.shipped else own).append(stored.load())
            except BadInput as error:
                if notify:
                    notify(
                        Text("The skin {name!r} is not used. {cause}", name=stored.name, cause=error.message)
                    )
        return cls(own, shipped, [stored.name for stored in list_skins()], notify)

    def by_title(self, title: str | None) -> Skin | None:
        """Only a skin without templates goes by its title, as a game may have many tile sets."""
        bare = (skin for skin in (*self._own, *self._shipped) if not skin.art.kinds)
        return next(
            (s for s in bare if fits_title(s, title) and (s.window or (s.buttons and not title))), None
        )

    @property
    def with_buttons(self) -> list[Skin]:
        """The user's own skins that a dialog may be recognised by."""
        return [skin for skin in self._own if skin.buttons]

    def recognise(self, picture: Picture) -> tuple[Reading, Skin | None]:
        """The board, and the skin that fits it, if any does. Raises NoBoard."""
        try:
            plain = read_board(picture)
        except NoBoard:
            for skin, found in self._attempts(picture, None):
                if found and found.drawn and found.reading.sure and knows_most_of(found, found.reading):
                    return placed(picture, found.reading, skin), skin
            raise
        for skin, found in self._attempts(picture, plain):
            if not found or not knows_most_of(found, found.reading):
                continue
            if merged_cells(picture, found.reading, skin):
                if self._notify:
                    self._notify(disagreement(skin))
                return plain, None
            # A few of a skin's tiles beside another game's board are no reason to give that board up.
            if (better := outweighs(found, plain)) or knows_most_of(found, plain):
                reading = found.reading if better else in_skin_numbers(plain, skin, found)
                return placed(picture, reading, skin), skin
        return plain, None

    def _attempts(self, picture: Picture, plain: Reading | None) -> Iterator[Attempt]:
        """The cheapest first. A user's skins get more, as they may exist because the reader errs."""
        if plain:
            for skin in (*self._own, *self._shipped):
                if skin.art.kinds and resemblance(Detection(picture, plain), skin.art.templates) > RESEMBLES:
                    yield skin, search(picture, skin, plain.grid.pitch)
        yield from ((s, search(picture, s, s.pitch if plain and plain.sure else None)) for s in self._own)
        if plain is None or (not plain.sure and plain.board.tile_count < FEW_TILES):
            yield from ((skin, search(picture, skin, smallest=SMALLEST_SHIPPED)) for skin in self._shipped)


def fits_title(skin: Skin, title: str | None) -> bool:
    """A skin that names no window fits any."""
    return (skin.window or "").casefold() in (title or "").casefold()


def read_picture(
    picture: Picture, skin: Skin | None, region: Box | None = None, notify: Notify | None = None
) -> tuple[Reading, Skin | None]:
    """The board, read with this skin or else with any stored one that fits; and that skin."""
    if skin:
        return checked(picture, read_with_skin(picture, skin, region), skin), skin
    box = area_of(picture, region)
    reading, skin = SkinIndex.stored(notify).recognise(box.cut(picture))
    return reading.moved(box.left, box.top), skin
