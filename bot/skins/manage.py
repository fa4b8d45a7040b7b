"""Renaming and deleting the user's skins. A deleted skin is moved to removed/N/, from where it can return."""

from __future__ import annotations

import contextlib
from pathlib import Path

from bot.errors import BadInput
from bot.files import user_home
from bot.language import Text
from bot.language.problem import Problem
from bot.skins.skin import Skin, Step, check_name
from bot.skins.store import StoredSkin, skin_lock, skin_named, skins_in


def rename_skin(old: str, new: str) -> StoredSkin:
    stored = _own(old)
    check_name(new)
    if skin_named(new) != stored:
        check_free(new)
    renamed = StoredSkin(stored.root, new)
    if renamed != stored:
        stored.move_to(renamed)
    return renamed


def remove_skin(name: str) -> StoredSkin:
    """Where the skin is kept from now on."""
    stored = _own(name)
    number = 1 + max((int(folder.name) for folder in _removals()), default=0)
    removed = StoredSkin(user_home() / "removed" / str(number), stored.name)
    stored.move_to(removed)
    return removed


def restore_skin(name: str) -> StoredSkin:
    """Undo the latest deletion of a skin with this name."""
    kept = (stored for folder in _removals() for stored in skins_in(folder))
    removed = next((stored for stored in kept if stored.name.casefold() == name.casefold()), None)
    if removed is None:
        raise BadInput(Text("No skin called {name!r} has been deleted.", name=name))
    check_free(removed.name)
    restored = StoredSkin(user_home(), removed.name)
    removed.move_to(restored)
    for folder in (removed.templates.parent, removed.profile.parent, removed.root):
        with contextlib.suppress(OSError):
            folder.rmdir()
    return restored


def forget_step(name: str, step: Step) -> Skin:
    """The skin as it is stored from now on. A run may have added steps since this one was listed."""
    with skin_lock(name):
        stored = _own(name)
        skin = stored.load()
        for number in [number for number, each in skin.steps.items() if each == step]:
            skin = skin.without_step(number)
        stored.save(skin)
    return skin


def check_free(name: str) -> None:
    """A shipped skin's name is free: the user's own then takes its place."""
    if (stored := skin_named(name)) and not stored.shipped:
        raise BadInput(
            Text("A skin called {name!r} is there already. Rename or delete it first.", name=stored.name)
        )


def _own(name: str) -> StoredSkin:
    stored = skin_named(name)
    if stored is None:
        raise BadInput(
            Problem(
                "bad-skin",
                Text("You have no skin called {name!r}.", name=name),
                Text("llk skins lists them."),
                in_app=Text("Choose one from the list."),
            )
        )
    if stored.shipped:
        raise BadInput(
            Text("{name!r} comes with llk-bot, and cannot be renamed or deleted.", name=stored.name)
        )
    return stored


def _removals() -> list[Path]:
    """The latest first."""
    numbered = (folder for folder in user_home().glob("removed/*") if folder.name.isdecimal())
    return sorted(numbered, key=lambda folder: -int(folder.name))
