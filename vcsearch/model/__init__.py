"""The types that everything uses: set systems, classes, bounds, results and the clock."""
