import os

import pytest

from bot import files
from bot.errors import BadInput
from bot.files import user_home, write_bytes


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes among its files")
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    pipe = tmp_path / "out.png"
    os.mkfifo(pipe)
    with pytest.raises(BadInput, match="device or a pipe"):
        write_bytes(pipe, b"picture")
    assert pipe.is_fifo() and list(tmp_path.iterdir()) == [pipe]


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege there")
def test_the_users_folder_goes_by_its_real_name(tmp_path, monkeypatch):
    (tmp_path / "张三").mkdir()
    (tmp_path / "ZHANG~1").symlink_to("张三")
    monkeypatch.delenv("LLK_HOME")
    monkeypatch.setattr(files, "user_data_dir", lambda *_, **__: str(tmp_path / "ZHANG~1" / "llk-bot"))
    assert user_home() == tmp_path / "张三" / "llk-bot"


def test_a_file_is_on_the_disk_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    (path := tmp_path / "app.json").write_bytes(b"old")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, path.read_bytes())))
    write_bytes(path, b"newer")
    assert synced == [(5, b"old")]
