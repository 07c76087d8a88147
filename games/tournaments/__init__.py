"""Tournaments for pairs or individuals: entries, draws and standings."""
