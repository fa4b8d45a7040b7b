"""Every benchmark in turn: python -m benchmarks"""

import subprocess
import sys

for name in (
    "reading",
    "skins",
    "planning",
    "engines",
    "loop",
    "recording",
    "live",
    "screens",
    "trials",
):
    print(f"\n== {name}", flush=True)
    # A process each, so that one's memory and warm caches do not colour the next.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
