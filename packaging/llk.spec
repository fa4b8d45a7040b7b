# PyInstaller's recipe: one folder in which llk-app.exe and llk.exe share their libraries.
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from bot.app.icon import icon_image

sys.path.insert(0, SPECPATH)
from notices import FILE_NAME, notices

icon = str(Path(workpath, "llk.ico"))
icon_image().save(icon)

found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    # Both packages load modules by name, which the analysis cannot follow.
    hiddenimports=[*collect_submodules("bot"), "rapidocr.main", "rapidocr.inference_engine.onnxruntime"],
    datas=[*collect_data_files("bot"), *collect_data_files("rapidocr")],
    excludes=["mouseinfo", "pymsgbox", "pyscreeze", "pytest", "setuptools", "torch", "paddle", "openvino"],
)
code = PYZ(found.pure)
libraries = [each for each in found.binaries if "opencv_videoio" not in each[0]]  # no video is read
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in (("llk-app", False), ("llk", True))
]
folder = COLLECT(*programs, libraries, found.datas, name="llk-bot", upx=False)

bundled = [source for _, source, _ in (*found.scripts, *found.pure, *libraries, *found.datas) if source]
Path(folder.name, FILE_NAME).write_text(notices(bundled, metadata.distributions()), encoding="utf-8")
