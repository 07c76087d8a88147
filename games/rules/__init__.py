"""The rules engine. Pure: no Django, no clock and no random state."""
