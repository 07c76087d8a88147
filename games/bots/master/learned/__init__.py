"""What `master` has learned: a policy that plays from one seat's view, and a critic that sees all.

It is written as the kernel is, for numba to compile. Code here calls the board `s`, the heuristic's
weights `w`, the networks' weights `n`, and its own array of fractions `x`.
"""
