"""A small program around igraph's bliss: a coloured graph in, and generators of its automorphisms out.

It runs as a process of its own because bliss can take very long, and cannot be interrupted.
"""

import io
import os
import sys

import numpy as np

MAX_GENERATORS = 200
MAX_SECONDS = 600


def main() -> None:
    if os.name == "posix":
        import signal

        signal.alarm(MAX_SECONDS)  # in case the search is killed, and cannot end this process
    sys.modules["matplotlib"] = None  # type: ignore[assignment]  # igraph would take long to load it
    import igraph

    given = np.load(io.BytesIO(sys.stdin.buffer.read()))
    colours, count = given["colours"].tolist(), int(given["point_count"])
    generators = igraph.Graph(len(colours), given["edges"].tolist()).automorphism_group(color=colours)
    # The last ones move the most.
    images = np.array([images[:count] for images in generators[-MAX_GENERATORS:]], np.int32)
    sys.stdout.buffer.write(images.tobytes())


if __name__ == "__main__":
    main()
