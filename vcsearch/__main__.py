"""`python -m vcsearch`."""

import sys

from vcsearch.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
