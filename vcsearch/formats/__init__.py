"""Reading set systems and graphs from files."""

from vcsearch.formats.reading import FORMATS, read, reread

__all__ = ["FORMATS", "read", "reread"]
