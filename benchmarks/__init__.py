"""Measurements of speed, memory and win rates. Their figures are in docs/benchmarks.md."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
