"""Series and their rounds, and the one place where a round is settled."""
