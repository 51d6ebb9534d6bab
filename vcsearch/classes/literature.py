"""The finite classes that certificates name. Their hashes depend on the order of points and sets."""

from vcsearch.classes.automata import automata
from vcsearch.classes.lattices import lattices
from vcsearch.classes.squares import squares
from vcsearch.model.families import Family

LITERATURE = (Family("automata", automata), Family("lattices", lattices), Family("squares", squares))
