"""One wait for a button: find the one that the moment calls for, press it, see what it did, or ask."""

from __future__ import annotations

import math
from dataclasses import dataclass

from bot.devices.protocol import Frame
from bot.language import Text
from bot.pixels import Box, Picture, whole
from bot.player import reasons
from bot.player.buttons.choice import Moment, candidates, is_harmless, is_safe
from bot.player.buttons.phrases import is_trap, role_of
from bot.player.buttons.screen import Screen, overlap
from bot.player.buttons.watch import NEW_SCENE, SAME, TextWatch
from bot.player.clicker import SafeClicker
from bot.player.events import ButtonWanted, Listener, Noticed
from bot.player.observer import Observer
from bot.skins.skin import Skin
from bot.vision.buttons import find_button
from bot.vision.controls import changed_share, is_dimmed, is_new, likeness, plate_around

REST = 2.5  # seconds that a press gets to take effect
LATE_BUTTON = 2.5  # "Next" may come in so much later than "Play again"
MOST_DUDS = 2  # presses that did nothing
MOST_PRESSES = 8  # dialog after dialog is getting nowhere too
UNCHANGED = 0.85  # correlation
SURE_ROLES = ("next", "continue", "shuffle")


@dataclass(frozen=True, eq=False)
class Target:
    name: str  # its label, or its name in the skin
    box: Box
    picture: Picture
    words: frozenset[str] = frozenset()  # of its dialog, if that was read


class Presser:
    def __init__(self, observer: Observer, clicker: SafeClicker, text: TextWatch, tell: Listener) -> None:
        self._observer, self._clicker, self._text, self._tell = observer, clicker, text, tell
        self.since = observer.now  # the start, or the last press
        self.asked_at = math.inf
        self.presses: list[Target] = []
        self._duds: set[Target] = set()
        self._barren: dict[tuple[object, ...], Picture] = {}  # in which a search last found nothing
        self._refused: tuple[Screen, bool] | None = None
        text.reset()

    @property
    def has_given_up(self) -> bool:
        return len(self._duds) >= MOST_DUDS or len(self.presses) >= MOST_PRESSES

    @property
    def is_resting(self) -> bool:
        return bool(self.presses) and self._observer.now < self.since + self._observer.limit(REST)

    def stored(
        self, frame: Frame, skin: Skin | None, moment: str, new_since: Picture | None
    ) -> Target | None:
        """One of the skin's buttons for this moment. With `new_since`, only one that this picture lacked."""
        picture, search = frame.picture, (moment, new_since is None)
        if not skin or (search in self._barren and changed_share(picture, self._barren[search]) < SAME):
            return None
        for name, moments in skin.buttons.items():
            box = find_button(picture, skin.art.buttons[name]) if moment in moments else None
            fresh = box and (new_since is None or is_new(picture, new_since, box))
            if box and fresh and not self.shows_trap(picture, box):
                return Target(name, box, picture)
        self._barren[search] = picture
        return None

    def labelled(self, frame: Frame, screen: Screen, moment: Moment, page_too: bool) -> Target | None:
        """The best button by its text. One that has done nothing gives way to any other."""
        if self._refused and self._refused[0] is screen and self._refused[1] == page_too:
            return None
        words = frozenset(filter(str.isalpha, "".join(each.text for each in screen.labels if each.is_new)))
        labels = candidates(screen, moment, page_too)
        labels.sort(key=lambda label: self._was_tried(Target(label.text, label.box, screen.picture, words)))
        for label in labels:
            if label.role not in SURE_ROLES and frame.time < self.since + LATE_BUTTON:
                return None
            if is_safe(label, screen, self._text.lines):
                return Target(label.text, label.box, screen.picture, words)
        self._refused = screen, page_too
        return None

    def shows_trap(self, picture: Picture, box: Box) -> bool:
        """Whether a button that is known only by its picture has a price or an advert on it."""
        around = box.grown(box.height // 3, box.height // 3).within(whole(picture))
        lines = self._text.lines(around.cut(picture))
        if any(is_trap(line.text) for line in lines):
            return True
        labels = ((role_of(text), place.moved(around.left, around.top)) for text, place in lines)
        return any(
            not is_harmless(
                picture, plate_around(picture, place) or box, place, self._text.lines, role == "shuffle"
            )
            for role, place in labels
            if role
        )

    def press(self, target: Target) -> bool:
        """True if it was pressed. Finding it may have taken seconds, so it must first be seen again."""
        # Whatever was pressed in a scene that is still here did nothing.
        self._duds |= {earlier for earlier in self.presses if _is_same_scene(earlier, target)}
        if self.has_given_up or not self._is_still_there(target) or not self._clicker.press(target.box):
            return False
        again = self._was_tried(target)
        self.presses.append(target)
        self.since = self._observer.now
        self._text.reset()
        if again:
            self._tell(Noticed(Text("That did nothing. Pressed {button!r} again.", button=target.name)))
        else:
            self._tell(Noticed(Text("Pressed {button!r}.", button=target.name)))
        return True

    def ask(self, request: Text) -> None:
        if self.asked_at == math.inf:
            self.asked_at = self._observer.now
            if self.has_given_up:
                self._tell(Noticed(reasons.buttons_failed(self.presses[-1].name)))
            self._tell(ButtonWanted(request))

    def _was_tried(self, target: Target) -> bool:
        return any(
            _is_same_scene(earlier, target) and overlap(earlier.box, target.box) for earlier in self.presses
        )

    def _is_still_there(self, target: Target) -> bool:
        """It may pulse, or have confetti over it, but nothing may have come in front of it."""
        box, earlier = target.box, target.picture
        around = box.grown(box.height, box.height).within(whole(earlier))
        for _ in range(3):
            picture = self._observer.grab().picture
            if picture.shape == earlier.shape and not is_dimmed(picture, earlier, around):
                found = likeness(picture, earlier, around) > UNCHANGED or find_button(
                    around.cut(picture), box.cut(earlier)
                )
                if found:
                    return True
            self._observer.wait(0.15)
        return False


def _is_same_scene(earlier: Target, later: Target) -> bool:
    """By its words where they were read, since the picture may never be still."""
    if earlier.words and later.words:
        return len(earlier.words ^ later.words) <= len(earlier.words | later.words) / 10
    return changed_share(earlier.picture, later.picture) < NEW_SCENE
