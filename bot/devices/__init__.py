"""Where frames come from and clicks go: the protocol, and a folder for each real device."""
