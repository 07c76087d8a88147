"""What has been played: rounds, profiles and leaderboards."""
