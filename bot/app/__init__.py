"""The windows: the app, the editor and the marks of a hint. They hold no game logic."""
