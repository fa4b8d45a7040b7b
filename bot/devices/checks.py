"""What `llk doctor` finds out about a device."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Check(NamedTuple):
    name: str
    status: Literal["ok", "warning", "failed", "skipped"]  # play works with a warning, but not with a failure
    message: str
