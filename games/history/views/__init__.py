"""The pages of rounds, replays, series, players and leaderboards."""
