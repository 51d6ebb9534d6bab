"""Classes on the reals or the integers that a formula defines.

The checker shares `polynomials`, `conditions`, `parsing` and `definition`, so those import no engine.
"""

import lazy_loader

# Lazily, so that the checker does not load the engines along with those modules.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
