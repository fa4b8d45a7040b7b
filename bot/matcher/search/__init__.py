"""Planning a whole board. See docs/planning.md."""

from bot.matcher.search.planner import Plan, Search, Status

__all__ = ["Plan", "Search", "Status"]
