"""A screen-reading auto-player for LianLianKan."""

import os

MAX_PICTURE_PIXELS = 70_000_000  # two 8K screens side by side

# OpenCV reads this once, on import. Without it a 31 KB PNG can decode to 768 MB.
os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(MAX_PICTURE_PIXELS))
