"""A round as one flat array of integers, and the heuristic that plays it.

`club` runs this code as it is, on a list. `master` has numba compile the very same functions for
its playouts, so they may use only numbers, loops and indexing, and allocate nothing.
The heuristic reads only what its seat could know. It ignores house rules, and is lenient about
runs, so the engine judges every real move.
"""
