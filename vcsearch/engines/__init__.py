"""The methods that decide whether a set of a given size is shattered."""
