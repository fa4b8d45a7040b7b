"""Where skins are kept: calibration/NAME.toml and templates/NAME/, under a root folder."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bot.errors import BadInput
from bot.files import cannot_read, cannot_write, decode_text, read_bytes, rename, user_home
from bot.language import Text
from bot.language.problem import Problem
from bot.skins.art import art_files, is_art, read_art
from bot.skins.profile import parse_profile
from bot.skins.skin import Skin, check_name, is_name

MAX_PROFILE_BYTES = 64 * 1024
LOCK_SECONDS = 30.0  # another program may be learning from many pictures

_PACKAGE = Path(__file__).resolve().parents[1]
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent  # wheel, or checkout


@dataclass(frozen=True)
class StoredSkin:
    """A skin's place on disk.

    A save changes two things there, so it goes in steps: draft both, put the old pictures aside, move the
    new ones in, and last replace the profile. While the profile's draft exists, the old pictures count.
    """

    root: Path
    name: str

    @property
    def profile(self) -> Path:
        return self.root / "calibration" / f"{self.name}.toml"

    @property
    def preview(self) -> Path:
        return self.root / "calibration" / f"{self.name}.png"

    @property
    def templates(self) -> Path:
        return self.root / "templates" / self.name

    @property
    def shipped(self) -> bool:
        return self.root == SHIPPED

    def load(self, *, tiles: bool = True) -> Skin:
        """Without `tiles` it is the skin less its templates, whether or not those can be read."""
        skin = self.settings()
        folder = _aside(self.templates, "old") if self._half_saved() else self.templates
        if folder.is_symlink():
            raise BadInput(Text("{path} is a link. Put the folder itself there.", path=folder))
        try:
            skin = replace(skin, art=read_art(folder, skin.buttons, skin.steps, tiles=tiles))
        except OSError as error:
            raise cannot_read(folder, error) from error
        return skin if tiles else skin.without_tiles()

    def save(self, skin: Skin, layout: str | None = None) -> None:
        """Write all of the skin or none. The comments of `layout`, or else of its old profile, are kept."""
        check_name(self.name)
        with self._locked():
            self._save(skin, layout)

    def _save(self, skin: Skin, layout: str | None) -> None:
        from bot.skins.profile_writer import profile_text  # slow to import, and reading does without

        text, files = profile_text(skin, layout or self._valid_text()), art_files(skin.art)
        parse_profile(text, self.name)  # never store what could not be loaded
        try:
            self._settle()
            self._draft(text, files)
            self.templates.mkdir(exist_ok=True)
            rename(self.templates, _aside(self.templates, "old"))
            rename(_aside(self.templates, "new"), self.templates)
            rename(_aside(self.profile, "new"), self.profile)
        except OSError as error:
            raise cannot_write(self.profile, error) from error
        finally:
            with contextlib.suppress(OSError):
                self._settle()

    def copy_to(self, root: Path) -> StoredSkin:
        """A copy under another root, with the profile's comments. It replaces nothing."""
        copy = StoredSkin(root, self.name)
        if os.path.lexists(copy.profile):
            raise _taken(copy.profile)
        copy.save(self.load(), self._text())
        return copy

    def move_to(self, other: StoredSkin) -> None:
        """Move all of its files or none, whether or not they can be read. It replaces nothing."""
        moves = [(getattr(self, part), getattr(other, part)) for part in ("templates", "preview", "profile")]
        try:
            with self._locked(), other._locked(), contextlib.ExitStack() as undo:
                self._settle()
                for old, new in moves:
                    # Where letter case does not count, a name in another case is the same file.
                    if os.path.lexists(new) and not (old.exists() and old.samefile(new)):
                        raise _taken(new)
                    if os.path.lexists(old):
                        new.parent.mkdir(parents=True, exist_ok=True)
                        rename(old, new)
                        undo.callback(rename, new, old)
                undo.pop_all()
        except OSError as error:
            raise cannot_write(other.profile, error) from error

    def _locked(self) -> contextlib.AbstractContextManager[None]:
        """Only the user's own skins are shared between programs."""
        return skin_lock(self.name) if self.root == user_home() else contextlib.nullcontext()

    def settings(self) -> Skin:
        """The skin as its profile has it, with no pictures."""
        text = self._text()
        try:
            return parse_profile(text, self.name)
        except BadInput as error:
            raise BadInput(Text("{path}: {mistake}", path=self.profile, mistake=error.message)) from error

    def _text(self) -> str:
        if (text := decode_text(read_bytes(self.profile, MAX_PROFILE_BYTES))) is None:
            raise BadInput(Text("{path} is not readable text. Save it as UTF-8.", path=self.profile))
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _valid_text(self) -> str | None:
        """The profile that a save will replace. One that cannot be understood must not be lost."""
        if not os.path.lexists(self.profile):
            return None
        self.settings()
        return self._text()

    def _half_saved(self) -> bool:
        return os.path.lexists(_aside(self.profile, "new")) and os.path.lexists(_aside(self.templates, "old"))

    def _draft(self, text: str, files: dict[str, bytes]) -> None:
        draft = _aside(self.templates, "new")

        def replaced(folder: str, names: list[str]) -> list[str]:
            paths = {name: Path(folder, name).relative_to(self.templates).as_posix() for name in names}
            return [name for name, path in paths.items() if is_art(path) or path in files]

        if self.templates.is_dir():
            shutil.copytree(self.templates, draft, symlinks=True, ignore=replaced)
        draft.mkdir(parents=True, exist_ok=True)
        for file, data in files.items():
            path = draft / file
            if path.parent.is_symlink():
                path.parent.unlink()
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
        self.profile.parent.mkdir(exist_ok=True)
        _aside(self.profile, "new").write_bytes(text.encode())

    def _settle(self) -> None:
        """Take back a save that did not finish, and clear away what any save left."""
        if self._half_saved():
            _remove(self.templates)
            rename(_aside(self.templates, "old"), self.templates)
        for draft in (
            _aside(self.profile, "new"),
            _aside(self.templates, "new"),
            _aside(self.templates, "old"),
        ):
            _remove(draft)


@contextlib.contextmanager
def skin_lock(name: str) -> Iterator[None]:
    """Hold this from loading one of the user's skins until saving it, or another program's change is lost."""
    from filelock import FileLock, Timeout  # slow to import

    check_name(name)
    # Not beside the skin, so that a command that fails leaves the user's folder as it was.
    skin = os.fsencode(Path(os.path.realpath(user_home()), name.casefold()))
    path = Path(tempfile.gettempdir(), f"llk-{hashlib.sha256(skin).hexdigest()[:20]}.lock")
    lock = FileLock(path, is_singleton=True)  # so that a thread may take it again
    try:
        lock.acquire(LOCK_SECONDS)
    except Timeout:
        raise BadInput(
            Problem(
                "bad-skin",
                Text("Another llk is changing the skin {name!r}.", name=name),
                Text("Close its editor, or wait, and try again."),
            )
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        yield
    finally:
        lock.release()


def _taken(path: Path) -> BadInput:
    return BadInput(Text("{path} is there already. Delete it first, or keep it.", path=path))


def _aside(path: Path, state: str) -> Path:
    return path.with_name(f".{path.name}.{state}")


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def skins_in(root: Path) -> list[StoredSkin]:
    try:
        files = sorted((root / "calibration").iterdir())
    except (OSError, ValueError):
        return []
    return [StoredSkin(root, file.stem) for file in files if file.suffix == ".toml" and is_name(file.stem)]


def list_skins() -> list[StoredSkin]:
    """The user's skins, then the shipped ones whose names the user has not taken. None is loaded yet."""
    own = skins_in(user_home())
    taken = {stored.name for stored in own}
    return own + [stored for stored in skins_in(SHIPPED) if stored.name not in taken]


def skin_named(name: str) -> StoredSkin | None:
    """Letter case counts only where it must, as names should mean the same on every system."""
    alike = [stored for stored in list_skins() if stored.name.casefold() == name.casefold()]
    return min(alike, key=lambda stored: (stored.shipped, stored.name != name), default=None)


def find_skin(name_or_folder: str) -> StoredSkin:
    """A stored skin by its name, the one skin in a folder, or a skin by the path of its profile."""
    if stored := skin_named(name_or_folder):
        return stored
    path = Path(name_or_folder).absolute()
    if path.suffix == ".toml" and path.parent.name == "calibration":
        check_name(path.stem)
        return StoredSkin(path.parents[1], path.stem)
    found = skins_in(path) if name_or_folder else []
    if len(found) > 1:
        raise BadInput(
            Text(
                "{path} holds several skins. Name one, such as {profile}.",
                path=path,
                profile=found[0].profile,
            )
        )
    if not found:
        raise BadInput(
            Text(
                "There is no skin {name!r}. Give one of {names}, or a folder with calibration/NAME.toml.",
                name=name_or_folder,
                names=", ".join(stored.name for stored in list_skins()),
            )
        )
    return found[0]


def load_skin(name_or_folder: str) -> Skin:
    return find_skin(name_or_folder).load()


def skin_to_change(name: str, *, tiles: bool = True) -> Skin:
    """The stored skin of this name, or else a new one."""
    stored = skin_named(name)
    return stored.load(tiles=tiles) if stored else Skin(name)


def save_skin(skin: Skin, folder: Path | None = None) -> StoredSkin:
    """Store the skin among the user's own, or in a folder from which `load_skin` can take it."""
    stored = StoredSkin(folder or user_home(), skin.name)
    stored.save(skin)
    return stored
