"""Decides whether some points are shattered, by six rules that are evidently sound.

A *cell* is a family of sets. The question is always whether some `wanted` of the *candidates* are shattered
by every cell. It starts with one cell, which holds all the sets, and with every point as a candidate.

Too few  With fewer than `wanted` candidates, the answer is no.
Merge    Within a cell, sets that agree on the candidates count once: they show the same patterns.
Balance  Drop a candidate if some cell has fewer than 2^(wanted - 1) sets with it, or without it. Half of the
         patterns hold it, and half do not.
Forget   If some of the cells shatter nothing, then all of them together do not.
Branch   Take a candidate x, split every cell by it, and ask for `wanted` - 1 of the others. Then drop x.
Orbit    Once x is dropped, drop its images under maps that preserve the cells and the candidates.

Which rule is used when affects only the time.
"""
