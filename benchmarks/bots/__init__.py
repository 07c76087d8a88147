"""Measuring how well the bots play, and fitting their weights."""
