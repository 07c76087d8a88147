"""The leaderboards: of all time, of a week and of a season."""
