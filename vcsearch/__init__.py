"""Exact VC-dimensions, with evidence for every answer.

>>> import vcsearch as vc
>>> vc.vc_dimension(vc.Hk(12)).dimension
3
"""

import lazy_loader

# The public names are listed in __init__.pyi, and load on first use so that commands start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
