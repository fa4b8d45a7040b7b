import os

import pytest

from bot.errors import BadInput
from bot.files import write_bytes


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes among its files")
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    pipe = tmp_path / "out.png"
    os.mkfifo(pipe)
    with pytest.raises(BadInput, match="device or a pipe"):
        write_bytes(pipe, b"picture")
    assert pipe.is_fifo() and list(tmp_path.iterdir()) == [pipe]
