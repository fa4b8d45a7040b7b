"""Where both programs of the Windows build start. To our child processes they stand in for python.exe."""

import multiprocessing
import runpy
import sys
from pathlib import Path

from bot.cli.main import launch_app, main

PRACTICE_GAME = "bot.practice.child"

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:] == ["-m", PRACTICE_GAME]:
        runpy.run_module(PRACTICE_GAME, run_name="__main__")
    elif Path(sys.executable).stem.lower() == "llk":
        main()
    else:
        launch_app()
