"""Classes that are not the paper's: kinds to build on, and some from the literature."""
