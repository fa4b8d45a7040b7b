import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from bot.errors import BadInput
from bot.vision.image_io import decode_picture, load_picture, save_picture

PICTURE = cv2.resize(np.random.default_rng(0).integers(0, 256, (3, 4, 3), np.uint8), (160, 120))
SUFFIXES = [".png", ".jpg", ".bmp", ".webp"]
QUARTER_TURN = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)  # EXIF orientation 6


def encoded(suffix, picture=PICTURE):
    return cv2.imencode(suffix, picture)[1].tobytes()


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(width, height, colour_type, rows, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_under_a_chinese_name(tmp_path, suffix):
    path = tmp_path / f"棋盘{suffix}"
    save_picture(path, PICTURE)
    assert cv2.absdiff(load_picture(path), PICTURE).mean() < 3


def test_sixteen_bits_grey_and_a_palette():
    assert np.array_equal(decode_picture(encoded(".png", PICTURE.astype(np.uint16) * 257), "x"), PICTURE)
    for grey in (PICTURE[..., 0], PICTURE[..., 0].astype(np.uint16) * 257):
        assert np.array_equal(decode_picture(encoded(".png", grey), "x"), PICTURE[..., [0, 0, 0]])
    palette = png(2, 1, 3, b"\0\0\1", chunk(b"PLTE", bytes([255, 0, 0, 0, 0, 255])))
    assert decode_picture(palette, "x").tolist() == [[[0, 0, 255], [255, 0, 0]]]


def test_what_is_transparent_shows_white():
    data = png(2, 1, 6, bytes([0, 9, 9, 9, 0, 9, 9, 9, 255]))
    assert decode_picture(data, "x").tolist() == [[[255] * 3, [9] * 3]]


def test_an_alpha_of_zero_throughout_is_ignored():
    grabbed = np.dstack([PICTURE, np.zeros(PICTURE.shape[:2], np.uint8)])
    assert np.array_equal(decode_picture(encoded(".png", grabbed), "x"), PICTURE)


def test_exif_rotation():
    data, exif = encoded(".jpg"), b"Exif\0\0" + QUARTER_TURN
    turned = data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:]
    assert cv2.absdiff(decode_picture(turned, "x"), cv2.rotate(PICTURE, cv2.ROTATE_90_CLOCKWISE)).mean() < 3


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_cut_off_file_is_refused_quietly(suffix, capfd):
    data = encoded(suffix)
    with pytest.raises(BadInput, match="cut off"):
        decode_picture(data[: len(data) * 2 // 3], "x")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"1 2 a b\na b 1 2\n", "not a picture"),
        (png(16000, 16000, 0, b"\0"), "million pixels|damaged"),
    ],
    ids=["empty", "text", "vast"],
)
def test_other_bad_files(data, words):
    with pytest.raises(BadInput, match=words):
        decode_picture(data, "x")


def test_avif_is_read_and_heic_is_named(tmp_path):
    Image.new("RGB", (40, 30), (200, 0, 0)).save(tmp_path / "shot.avif")
    assert np.allclose(load_picture(tmp_path / "shot.avif"), (0, 0, 200), atol=4)
    (tmp_path / "shot.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99))
    with pytest.raises(BadInput, match=r"JPEG.*HEIC must be exported"):
        load_picture(tmp_path / "shot.heic")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_too_little_memory_is_named(tmp_path):
    for name in ("large.png", "large.webp"):
        Image.new("RGB", (4000, 4000)).save(tmp_path / name, compress_level=1, method=0)
    program = """
import pathlib, resource, sys
from PIL import Image
from bot.errors import BotError
from bot.vision.image_io import load_picture
Image.init()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 30_000_000, -1))
for name in sys.argv[1:]:
    try:
        load_picture(pathlib.Path(name))
    except BotError as error:
        print(error)
"""
    done = subprocess.run(
        [sys.executable, "-c", program, *tmp_path.glob("large.*")], capture_output=True, text=True
    )
    assert done.stdout.count("too little memory") == 2, done
