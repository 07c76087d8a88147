"""Users and guests, their ratings and titles."""
