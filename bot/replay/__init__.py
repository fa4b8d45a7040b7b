"""Recording a game, playing it again offline, and explaining it. See docs/replay.md."""
