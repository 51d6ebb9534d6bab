"""The classes, laws, z3 encodings and claims of A. M. Thomas, arXiv:2208.06442."""
