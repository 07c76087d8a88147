"""Every change to a tournament. Each one is made under the tournament's lock."""
