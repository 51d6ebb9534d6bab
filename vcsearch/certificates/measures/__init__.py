"""The checker of the Littlestone, teaching, no-clash, star and threshold dimensions, in plain Python."""
