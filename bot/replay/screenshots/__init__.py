"""Replaying plain screenshots: what each shows, and what happened between one and the next."""
