"""Zip files, renaming and deleting, through the command."""

import random
import zipfile

import numpy as np
import pytest

from bot.cli.main import run
from bot.errors import BadInput
from bot.skins.sharing import MAX_ZIP_BYTES, add_skin
from bot.skins.skin import Art, Skin
from bot.skins.store import load_skin, save_skin, skin_named

TILE = np.arange(16 * 16 * 3, dtype=np.uint8).reshape(16, 16, 3)
PROFILE = "format = 1\n"


def skins(*arguments):
    return run(["skins", *map(str, arguments)])


def files_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def mine():
    stored = save_skin(Skin("宠物", window="Pets", art=Art(kinds={1: (TILE,), 2: (TILE[::-1], TILE.T.T)})))
    stored.profile.write_bytes(b"# my note\n" + stored.profile.read_bytes())
    return stored


def test_a_zip_carries_the_whole_skin(mine, tmp_path, llk_home, monkeypatch, capsys):
    gift, before = tmp_path / "礼物.zip", files_under(llk_home)
    assert skins("--export", "宠物", gift) == skins("--export", "宠物", gift) == 0
    assert skins("--add", gift) == 2
    assert "there already" in capsys.readouterr().err
    monkeypatch.setenv("LLK_HOME", str(tmp_path / "friend"))
    assert skins("--add", gift) == 0
    assert files_under(tmp_path / "friend") == before


def test_an_export_replaces_no_other_zip(mine, tmp_path):
    photos = zipped(tmp_path / "photos.zip", {"cat.png": "miaow"})
    before = photos.read_bytes()
    assert skins("--export", "宠物", photos) == 2
    assert photos.read_bytes() == before


def test_a_folder_zipped_on_chinese_windows_is_taken(tmp_path):
    path = zipped(tmp_path / "gift.zip", {"gift/calibration/XXXX.toml": PROFILE, "gift/read me.txt": ""})
    path.write_bytes(path.read_bytes().replace(b"XXXX", "宠物".encode("gbk")))
    assert add_skin(str(path)).name == "宠物"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"templates/a/../../../x.png": ""}, "leads outside"),
        ({"templates\\a\\..\\..\\..\\x.png": ""}, "leads outside"),
        ({"/templates/a/1.png": ""}, "leads outside"),
        ({"C:/templates/a/1.png": ""}, "leads outside"),
        ({"calibration/b.toml": PROFILE}, "exactly one"),
        ({"templates/a/1.png": "not a picture"}, "damaged"),
        ({"templates/a/1.png": bytes(MAX_ZIP_BYTES)}, "over the limit"),
        ({f"templates/a/empty/{n}.png": "" for n in range(4000)}, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_leaves_nothing(tmp_path, files, cause):
    path = zipped(tmp_path / "bad.zip", {"calibration/a.toml": PROFILE} | files)
    with pytest.raises(BadInput, match=cause):
        add_skin(str(path))
    assert list(tmp_path.iterdir()) == [path]


def test_a_spoilt_zip_is_refused_or_gives_the_same_skin(mine, tmp_path, monkeypatch):
    path, dice, refused = tmp_path / "gift.zip", random.Random(1), 0
    skins("--export", "宠物", path)
    whole = path.read_bytes()
    for number in range(100):
        spoilt = bytearray(whole)
        spoilt[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
        path.write_bytes(spoilt)
        monkeypatch.setenv("LLK_HOME", str(tmp_path / str(number)))
        try:
            assert add_skin(str(path)).load().window == "Pets"
        except BadInput:
            refused += 1
    assert 0 < refused < 100


def test_renaming_moves_every_file(mine):
    (mine.templates / "notes.txt").write_text("mine")
    assert skins("--rename", "宠物", "Pets") == skins("--rename", "pets", "PETS") == 0
    assert skin_named("宠物") is None
    assert load_skin("PETS").tile_kinds == [1, 2]
    assert (skin_named("PETS").templates / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    "names", [("宠物", "OTHER"), ("宠物", "../x"), ("宠物", "stray"), ("qq", "x"), ("no", "x")]
)
def test_a_refused_renaming_changes_nothing(mine, llk_home, names):
    save_skin(Skin("other"))
    (llk_home / "calibration" / "stray.png").write_text("someone's picture")
    before = files_under(llk_home)
    assert skins("--rename", *names) == 2
    assert files_under(llk_home) == before


def test_deleting_can_be_undone_even_for_a_broken_skin(mine, llk_home, capsys):
    mine.profile.write_text("format = ")
    before = files_under(llk_home)
    assert skins("--remove", "宠物") == 0
    assert '--restore "宠物"' in capsys.readouterr().out
    assert skin_named("宠物") is None
    save_skin(Skin("宠物", window="Newer"))
    assert skins("--restore", "宠物") == 2
    assert skins("--remove", "宠物") == skins("--restore", "宠物") == skins("--rename", "宠物", "newer") == 0
    assert load_skin("newer").window == "Newer"
    assert skins("--restore", "宠物") == 0
    assert before.items() <= files_under(llk_home).items()
    assert skins("--restore", "宠物") == skins("--remove", "qq") == 2
