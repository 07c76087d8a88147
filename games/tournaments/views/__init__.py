"""The pages of tournaments, for players and for organisers."""
