"""The rooms as the lobby lists them, and quick match."""
