"""A recording on disk. docs/replay.md defines it, and every version that was released must go on opening."""

VERSION = 1

HEADER_FILE = "recording.json"
STEPS_FILE = "steps.jsonl"
PATCHES_FILE = "patches.bin"
LAST_VIEW_FILE = "last.png"
SKIN_FOLDER = "skin"
ALL_NAMES = (HEADER_FILE, STEPS_FILE, PATCHES_FILE, LAST_VIEW_FILE, SKIN_FOLDER)

# The writer stops where the reader would refuse.
MAX_STEPS_BYTES = 128 * 2**20  # about a million looks at the screen: hours of play
MAX_PATCHES_BYTES = 4096 * 2**20
