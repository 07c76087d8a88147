"""What a round comes to: its score, the levels, and the price of leaving."""
