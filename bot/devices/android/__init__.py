"""An Android phone or emulator, through the adb server."""
