"""Hypothesis classes: the definitions, and their reductions to finite set systems."""
