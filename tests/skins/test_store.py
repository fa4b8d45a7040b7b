import contextlib
import errno
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from bot.errors import BadInput
from bot.skins import store
from bot.skins.reader import read_with_skin
from bot.skins.skin import Art, LevelRules, Skin
from bot.skins.store import list_skins, load_skin, save_skin
from bot.vision.image_io import load_picture
from tests.skins.games import button_at

FORMAT_1 = Path(__file__).resolve().parents[2] / "fixtures" / "skins" / "format-1"


def look(grey):
    return np.full((20, 20, 3), grey, np.uint8)


OLD = Skin("连连看", window="旧", art=Art({1: (look(1), look(2)), 2: (look(3),)}, empties=(look(4),)))
NEW = Skin(
    "连连看", window="新", buttons={"ok": ("dialog",)}, art=Art({1: (look(9),)}, buttons={"ok": look(8)})
)


def contents(skin):
    kinds = {kind: [int(look.max()) for look in looks] for kind, looks in skin.art.kinds.items()}
    return skin, kinds, len(skin.art.empties), list(skin.art.buttons)


def test_a_skin_is_stored_as_a_profile_and_one_png_a_kind(llk_home):
    save_skin(OLD)
    assert (llk_home / "calibration" / "连连看.toml").is_file()
    assert sorted(file.name for file in (llk_home / "templates" / "连连看").glob("*.png")) == [
        "1.png",
        "2.png",
    ]
    assert contents(load_skin("连连看")) == contents(OLD)


def test_saving_replaces_the_art_and_keeps_the_owners_files():
    notes = save_skin(OLD).templates / "notes.txt"
    notes.write_text("mine", encoding="utf-8")
    save_skin(NEW)
    assert contents(load_skin("连连看")) == contents(NEW)
    assert notes.read_text(encoding="utf-8") == "mine"


def test_a_skin_can_be_used_from_a_folder(tmp_path):
    stored = save_skin(NEW, tmp_path / "gift")
    assert (
        contents(load_skin(str(tmp_path / "gift")))
        == contents(load_skin(str(stored.profile)))
        == contents(NEW)
    )


def test_the_users_skin_hides_a_shipped_one_of_its_name():
    assert load_skin("QQ").rows == 11
    save_skin(Skin("qq", rows=5))
    assert load_skin("qq").rows == 5
    assert [stored.shipped for stored in list_skins() if stored.name == "qq"] == [False]


def test_the_shipped_profiles_state_only_what_never_varies():
    kshisen, qq = load_skin("kshisen"), load_skin("qq")
    assert (kshisen.rows, kshisen.rules_for(1), kshisen.art.kinds) == (None, LevelRules(None, True), {})
    assert (qq.rows, qq.cols, qq.rules_for(1), qq.art.kinds) == (11, 19, LevelRules("none", False), {})


@pytest.mark.parametrize(
    ("title", "encoding"), [("Pokémon", "cp1252"), ("水果", "gbk"), ("Ghép hình", "utf-8")]
)
def test_one_short_title_is_enough_to_tell_the_encoding(title, encoding):
    profile = save_skin(Skin("game", window=title)).profile
    profile.write_text(profile.read_text(encoding="utf-8"), encoding=encoding)
    assert load_skin("game").window == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_profile_may_be_saved_by_notepad(encoding, newline):
    profile = save_skin(OLD).profile
    profile.write_text(profile.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    assert load_skin("连连看") == OLD
    save_skin(NEW)
    assert load_skin("连连看") == NEW


def fail_from(monkeypatch, step, lasting):
    """Make the disk fail at its nth change, and if `lasting` at all later ones, as if we had been killed."""
    steps = count()

    def guarded(real):
        def change(*arguments, **options):
            now = next(steps)
            if now == step or (lasting and now > step):
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return change

    for name in ("write_bytes", "rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    monkeypatch.setattr(shutil, "rmtree", guarded(shutil.rmtree))


@pytest.mark.parametrize("lasting", [False, True])
def test_a_save_that_fails_at_any_step_leaves_the_old_skin_whole(llk_home, lasting):
    for step in count():
        save_skin(OLD)
        assert not list(llk_home.glob("*/.*"))
        with pytest.MonkeyPatch.context() as monkeypatch:
            fail_from(monkeypatch, step, lasting)
            try:
                save_skin(NEW)
            except BadInput as error:
                assert "No space left" in error.message
            else:
                break
        assert contents(load_skin("连连看")) == contents(OLD)
    assert step > 6
    assert contents(load_skin("连连看")) == contents(NEW)


def test_a_home_that_cannot_be_written_is_a_clear_error(llk_home):
    llk_home.write_bytes(b"a file")
    with pytest.raises(BadInput, match="Cannot write"):
        save_skin(OLD)


def test_a_profile_from_the_future_is_not_overwritten():
    profile = save_skin(OLD).profile
    profile.write_bytes(b"format = 3")
    with pytest.raises(BadInput, match="Upgrade"):
        save_skin(NEW)
    assert profile.read_bytes() == b"format = 3"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda png: b"", "not a PNG"),
        (lambda png: png[:60], "damaged"),
        (lambda png: png[:16] + b"\0\1\0\0" * 2 + png[24:], "too large"),
    ],
)
def test_a_damaged_picture_is_named(damage, cause):
    file = save_skin(OLD).templates / "2.png"
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(BadInput, match=rf"2\.png is .*{cause}"):
        load_skin("连连看")


def test_limits_are_refused():
    with pytest.raises(BadInput, match="999 kinds"):
        save_skin(replace(OLD, art=Art({1000: (look(1),)})))
    save_skin(OLD).profile.write_bytes(b"#" * (store.MAX_PROFILE_BYTES + 1))
    with pytest.raises(BadInput, match="limit"):
        load_skin("连连看")


def test_nothing_leads_outside_the_skins_folders(tmp_path):
    with pytest.raises(BadInput, match="cannot be a name"):
        save_skin(Skin("../outside"))
    file = save_skin(OLD).templates / "2.png"
    file.rename(tmp_path / "private.png")
    with contextlib.suppress(OSError):
        file.symlink_to(tmp_path / "private.png")
    if not file.is_symlink():  # Wine reports success, and makes nothing
        pytest.skip("links cannot be made here")
    with pytest.raises(BadInput, match="is a link"):
        load_skin("连连看")


def test_a_skin_of_format_1_works_for_ever():
    """Never remake this fixture."""
    skin, picture = load_skin(str(FORMAT_1)), load_picture(FORMAT_1 / "endgame.png")
    assert (skin.window, skin.rows, skin.cols, skin.pause, skin.hold) == ("练习", 4, 6, 0.05, 0.02)
    assert (skin.walls, skin.groups) == ({5}, ({1, 2},))
    assert [skin.rules_for(level) for level in (1, 2)] == [
        LevelRules("none", False),
        LevelRules("down", False),
    ]
    assert (len(skin.art.kinds[1]), len(skin.art.empties)) == (2, 1)
    reading = read_with_skin(picture, skin)
    assert reading.board.to_lists() == [[0] * 6, [0, 1, 0, -1, 0, 0], [0, 0, 3, 3, 2, 0], [0] * 6]
    assert reading.sure
    assert button_at(picture, skin, "dead-end") == pytest.approx((368, 28), abs=3)
