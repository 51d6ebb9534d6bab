"""`python -m vcsearch.verify`, the same as `vcsearch verify`."""

import sys

from vcsearch.cli.main import run_process

if __name__ == "__main__":
    run_process(["verify", *sys.argv[1:]])
