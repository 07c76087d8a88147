"""Computer players. Each is a pure function of one seat's view."""
