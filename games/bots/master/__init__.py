"""The search. Importing its `compiled` module, or any that does, imports numba."""
