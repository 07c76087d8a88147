"""The console's pages about what is played, and the coins that it moves."""
