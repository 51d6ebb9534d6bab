"""Finite classes from the literature.

Each module defines a function of its own name, from integer parameters to a `SetSystem` whose `origin`
repeats the name and parameters. The commands find it by that name.
"""
