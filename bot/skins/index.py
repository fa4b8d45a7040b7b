"""Telling which stored skin a picture shows, at little cost to games that have none."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Picture
from bot.skins.art import read_pictures, template_files
from bot.skins.check import checked, disagreement, merged_cells
from bot.skins.reader import in_skin_numbers, knows_most_of, outweighs, placed, read_with_skin, search
from bot.skins.samples import SAME_GAME, known_share
from bot.skins.shortlist import Palette
from bot.skins.skin import Skin
from bot.skins.store import StoredSkin, list_skins
from bot.vision.reader import KnownReading, area_of, read_board, resemblances
from bot.vision.reading import Detection, Reading

FEW_TILES = 24  # below this, a doubtful reading may have the wrong pitch too
SMALLEST_SHIPPED = 0.85  # scale: everyone pays for a search for the shipped skins, and small scales cost most
RESEMBLES = 0.85  # the usual correlation of a few tiles with a skin's, from which it gets a closer look
SHORTLIST, SAMPLE = 4, 4  # skins that are loaded whole, and the templates of each by which those are picked
SHOWS = 0.2  # the fit of a skin's colours, without which a search at every scale is not worth its cost

Notify = Callable[[Text], object]
Attempt = tuple[Skin, KnownReading | None]


class SkinIndex:
    """A skin is loaded only once a picture or a title speaks for it."""

    def __init__(self, stored: Sequence[StoredSkin] = (), notify: Notify | None = None) -> None:
        """`notify` is told of each skin that is passed over for a fault of its own."""
        self.names = [each.name for each in stored]
        self._stored, self._notify = stored, notify
        self._loaded: dict[StoredSkin, Skin | None] = {}
        self._samples: dict[StoredSkin, list[Picture]] = {}

    @classmethod
    def stored(cls, notify: Notify | None = None) -> SkinIndex:
        return cls(list_skins(), notify)

    def by_title(self, title: str | None, deal: Detection | None = None) -> Skin | None:
        """Only a skin without templates goes by its title, as a game may have many tile sets.

        Many games share a title, so steps count only if the deal has tiles of their own game.
        """
        unproved = None
        for stored in self._stored:
            if template_files(stored.templates):
                continue
            try:
                profile = stored.settings()
            except BadInput:
                self._load(stored)  # which tells of the fault
                continue
            named = profile.window or ((profile.buttons or profile.steps) and not title)
            if named and fits_title(profile, title) and (skin := self._load(stored)):
                if skin.steps and deal and known_share(skin.art.samples, deal) >= SAME_GAME:
                    return skin
                if skin.buttons or not skin.steps:
                    unproved = unproved or replace(skin, steps={})
        return unproved

    def with_buttons(self, picture: Picture) -> list[Skin]:
        """The user's own skins whose dialog this may be, the likeliest first."""
        own = [each for each in self._stored if not each.shipped and _pictures_of_dialogs(each)]
        if len(own) > SHORTLIST:
            palette = Palette(picture)
            own.sort(key=lambda each: -max((palette.fit([b]) for b in self._buttons(each)), default=0))
        return [skin for skin in map(self._load, own[:SHORTLIST]) if skin and (skin.buttons or skin.steps)]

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
        own = self._likeliest(picture)
        shipped = [s for each in self._stored if each.shipped and (s := self._load(each)) and s.art.kinds]
        if plain:
            for skin in (*own, *shipped):
                if median(resemblances(Detection(picture, plain), skin.art.templates)) > RESEMBLES:
                    yield skin, search(picture, skin, plain.grid.pitch)
        searched = own if len(own) < SHORTLIST else _in_colours_of(picture, own[:1])
        yield from ((s, search(picture, s, s.pitch if plain and plain.sure else None)) for s in searched)
        if plain is None or (not plain.sure and plain.board.tile_count < FEW_TILES):
            for skin in _in_colours_of(picture, shipped):
                yield skin, search(picture, skin, smallest=SMALLEST_SHIPPED)

    def _likeliest(self, picture: Picture) -> list[Skin]:
        """The user's skins with templates. Of many, those whose colours the picture has, the best first."""
        own = [each for each in self._stored if not each.shipped]
        if len(own) < SHORTLIST:
            return [skin for skin in map(self._load, own) if skin and skin.art.kinds]
        palette = Palette(picture)
        own = sorted(filter(self._sample, own), key=lambda each: -palette.fit(self._sample(each)))
        skins = [skin for skin in map(self._load, own[:SHORTLIST]) if skin and skin.art.kinds]
        return sorted(skins, key=lambda skin: -_fit(palette, skin))

    def _sample(self, stored: StoredSkin) -> list[Picture]:
        if stored not in self._samples:
            files = template_files(stored.templates)
            self._samples[stored] = self._read(stored, files[:: max(1, len(files) // SAMPLE)][:SAMPLE])
        return self._samples[stored]

    def _buttons(self, stored: StoredSkin) -> list[Picture]:
        return self._read(stored, _pictures_of_dialogs(stored))

    def _read(self, stored: StoredSkin, files: list[str]) -> list[Picture]:
        try:
            return list(read_pictures(stored.templates, files).values())
        except BadInput:
            self._load(stored)  # which tells of the fault
            return []

    def _load(self, stored: StoredSkin) -> Skin | None:
        if stored not in self._loaded:
            try:
                self._loaded[stored] = stored.load()
            except BadInput as error:
                self._loaded[stored] = None
                if self._notify:
                    cause = error.message
                    self._notify(
                        Text("The skin {name!r} is not used. {cause}", name=stored.name, cause=cause)
                    )
        return self._loaded[stored]


def _pictures_of_dialogs(stored: StoredSkin) -> list[str]:
    files = (*stored.templates.glob("buttons/*.png"), *stored.templates.glob("steps/[0-9]*.png"))
    return [f"{file.parent.name}/{file.name}" for file in files]


def _fit(palette: Palette, skin: Skin) -> float:
    return palette.fit(looks[0] for looks in skin.art.kinds.values())


def _in_colours_of(picture: Picture, skins: list[Skin]) -> list[Skin]:
    palette = Palette(picture)
    return [skin for skin in skins if _fit(palette, skin) >= SHOWS]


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
