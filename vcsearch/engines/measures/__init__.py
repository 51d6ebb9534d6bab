"""Searches for the Littlestone, teaching, no-clash, star and threshold dimensions of a finite system."""
