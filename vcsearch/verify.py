"""`python -m vcsearch.verify`, the same as `vcsearch verify`."""

import sys

from vcsearch.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["verify", *sys.argv[1:]]))
