"""Tournaments of fixed pairs: entries, pairing, and standings."""
