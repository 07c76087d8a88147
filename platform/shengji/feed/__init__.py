"""Telling open pages what has changed, so that none has to keep asking."""
