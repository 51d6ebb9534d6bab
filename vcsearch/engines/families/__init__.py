"""Searches over classes: `tabu` for a large family, and `orderly` for all small classes."""
