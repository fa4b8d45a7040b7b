"""A window that may lie under others: its own pixels, and clicks that are sent to it as messages."""
