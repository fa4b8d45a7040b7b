"""Boards, the link rule, shifts and search. Pure: no pixels, clock or files."""
